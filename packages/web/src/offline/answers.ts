// The server's last answers about rules, for when it cannot be reached.

import { type Signal, signal } from "@preact/signals";
import { LIMITS } from "#core/browser.ts";
import { Failure } from "../failure.ts";
import { request } from "../request.ts";
import { ANSWERS, PATIENCE_MS, within } from "./caches.ts";

/** Once the network has failed, each further answer is not waited for as long again. */
const DOUBTING_MS: number = 300;

/** Whether what was last asked of the server had to be answered from this device. */
export const IS_OFFLINE: Signal<boolean> = signal(false);

/** Absent on a page that keeps nothing, and where the browser forbids it. */
let store: Promise<Cache | undefined> | undefined;
/** The paths that this page has used, each with whether the device holds it. */
const USED: Map<string, boolean> = new Map();

export function keepAnswers(): void {
  store = (async () => caches.open(ANSWERS))().catch(() => undefined);
}

async function keptAt(path: string): Promise<Response | undefined> {
  const kept = await (await store)?.match(path).catch(() => undefined);
  if (kept) USED.set(path, true);
  return kept;
}

export async function isKept(path: string): Promise<boolean> {
  return (await keptAt(path))?.ok === true;
}

export async function keptJson<Value>(path: string): Promise<Value | undefined> {
  return (await keptAt(path))?.json();
}

export async function keep(path: string, body: Blob, status = 200): Promise<void> {
  const headers = { "content-type": body.type, "content-length": String(body.size) };
  // A full disk must not fail what has just been loaded.
  await (await store)?.put(path, new Response(body, { status, headers })).then(
    () => USED.set(path, true),
    () => USED.set(path, USED.get(path) ?? false),
  );
}

/** The server's answer or its refusal; but if neither comes in time, the one that the device has. */
export async function freshOr<Value>(
  fresh: Promise<Value>,
  known: (() => Promise<Value>) | undefined,
): Promise<Value> {
  const isAnswered = fresh.then(
    () => true,
    (error) => error instanceof Failure && error.status === 404,
  );
  void isAnswered.then((is) => {
    if (is) IS_OFFLINE.value = false;
  });
  if (!known || (await within(IS_OFFLINE.peek() ? DOUBTING_MS : PATIENCE_MS, isAnswered))) return fresh;
  IS_OFFLINE.value = true;
  return known();
}

/** What is gone takes its units along, and is remembered as gone, so that the builder does offline as it did online. */
async function keepAbsence(path: string, { message }: Failure): Promise<void> {
  const cache = await store;
  const [gone, { pathname, search }] = [/\/outline$/, new URL(path, location.href)];
  const tournamentIn = (query: string): string | null => new URLSearchParams(query).get("tournament");
  for (const key of (gone.test(pathname) && (await cache?.keys())) || []) {
    const other = new URL(key.url);
    if (
      other.pathname.startsWith(pathname.replace(gone, "/")) &&
      tournamentIn(other.search) === tournamentIn(search)
    )
      await cache?.delete(key);
  }
  await keep(path, new Blob([message]), 404);
}

/** It takes no headers, so nothing that is asked for with a key or a token can be kept. */
export async function lastKnown(path: string): Promise<Blob> {
  if (!(await store)) return request(path);
  const kept = await keptAt(path);
  // The browser's own cache would pass for the server.
  const fresh = request(path, { cache: "no-cache" }).then(
    (body) => keep(path, body).then(() => body),
    async (error) => {
      if (error instanceof Failure && error.status === 404)
        await keepAbsence(path, error).catch(console.warn);
      throw error;
    },
  );
  const recall = async (known: Response): Promise<Blob> => {
    if (known.ok) return known.blob();
    throw new Failure(await known.text(), { status: known.status });
  };
  return freshOr(fresh, kept && (() => recall(kept)));
}

/** Drops what is past the limits: the oldest first, and what this page has used last. False if any of that is not held. */
export async function trimAnswers(): Promise<boolean> {
  const cache = await store;
  if (!cache) return false;
  const paths = (await cache.keys()).map(({ url }) => url.slice(location.origin.length)).reverse();
  let bytes = 0;
  for (const [at, path] of paths.sort((a, b) => Number(USED.has(b)) - Number(USED.has(a))).entries()) {
    bytes += Number((await cache.match(path))?.headers.get("content-length") ?? 0);
    if (bytes <= LIMITS.offlineBytes && at < LIMITS.offlineAnswers) continue;
    await cache.delete(path);
    if (USED.has(path)) USED.set(path, false);
  }
  return ![...USED.values()].includes(false);
}
