// Stands in for the server's pages, files and pictures. The API never passes through it: pages keep what they need of that.

import type { AppRelease } from "#functions/contract/release.ts";
import { ANSWERS, PATIENCE_MS, within } from "../offline/caches.ts";

declare const self: ServiceWorkerGlobalScope;
declare const RELEASE: AppRelease;

const PREFIX: string = "muster-release-";
const OWN: string = PREFIX + RELEASE.id;
const BUILDER_PATH: RegExp = /^\/build(\/[^/]+){0,2}\/?$/;
/** A function has 29 seconds to answer. */
const LONGEST_WAIT_MS: number = 35_000;

/** Not a network's sign-in page, a gateway's refusal or a failure. */
function isMusters({ headers, status }: Response): boolean {
  return headers.has("muster-version") && status < 500;
}

function standIn(page: keyof AppRelease["pages"], status: number): Response {
  return new Response(RELEASE.pages[page], { status, headers: RELEASE.pageHeaders });
}

function tried(request: Request): Promise<Response | undefined> {
  return fetch(request).catch(() => undefined);
}

/** All or nothing: a release that has not wholly come leaves the one before in charge. */
async function install(): Promise<void> {
  const copyOf = async (path: string): Promise<[string, Response]> => {
    const response = (await caches.match(path)) ?? (await fetch(path));
    if (!response.ok || !isMusters(response)) throw new Error(`${path} could not be loaded.`);
    const headers = [...response.headers].filter(([name]) => /^(content-type|muster-version)$/.test(name));
    return [path, new Response(await response.blob(), { headers })];
  };
  const copies = await Promise.all(RELEASE.assets.map(copyOf));
  const cache = await caches.open(OWN);
  await Promise.all(copies.map((copy) => cache.put(...copy)));
  // Open pages lose nothing by this: they ask for their own release's files by name, and those are kept.
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== OWN);
  await Promise.all(earlier.slice(0, 1 - RELEASE.mostKept).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The server's page comes first, since only it knows of a new release or revision. */
async function builderPage(request: Request): Promise<Response> {
  const response = await within(PATIENCE_MS, tried(request));
  return response && isMusters(response) ? response : standIn("builder", 200);
}

/** A sign-in page or a redirect is let through, so that the player can get past it. */
async function otherPage(request: Request): Promise<Response> {
  const response = await within(LONGEST_WAIT_MS, tried(request));
  const isAnswer = response && (response.status < 500 || response.headers.has("muster-version"));
  return isAnswer ? response : standIn("other", 503);
}

async function asset(request: Request, path: string): Promise<Response> {
  return (await caches.match(path).catch(() => undefined)) ?? fetch(request);
}

/** The server is asked first, since a picture can be purged. The bucket then answers 403. */
async function picture(request: Request): Promise<Response> {
  const known = await caches.match(request.url, { cacheName: ANSWERS }).catch(() => undefined);
  if (!known) return fetch(request);
  const response = await within(PATIENCE_MS, tried(request));
  const type = response?.headers.get("content-type") ?? "";
  return response && response.status < 500 && /^image\/|problem\+json|\/xml/.test(type) ? response : known;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", ({ source }) => source?.postMessage(RELEASE.id));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate")
    event.respondWith(BUILDER_PATH.test(pathname) ? builderPage(request) : otherPage(request));
  else if (pathname.startsWith("/assets/")) event.respondWith(asset(request, pathname));
  else if (pathname.startsWith("/media/") && request.destination === "image")
    event.respondWith(picture(request));
});
