// Installs the service worker, and hears from it of a newer release.

import { type Signal, signal } from "@preact/signals";

/** For a page that is never put away. */
const ASKING_MS: number = 15 * 60_000;

export type Installing = "begun" | "done" | "failed";

export const INSTALLING: Signal<Installing> = signal("begun");
export const HAS_NEW_RELEASE: Signal<boolean> = signal(false);

/** `own` is the id of the page's release. */
export function followReleases(own: string | undefined): void {
  const ask = (): Promise<void> =>
    askForRelease().catch(() => {
      INSTALLING.value = navigator.serviceWorker?.controller ? "done" : "failed";
    });
  void ask();
  // Absent without HTTPS.
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker.onmessage = ({ data }) => {
    HAS_NEW_RELEASE.value = data !== own;
  };
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    INSTALLING.value = "done";
    navigator.serviceWorker.controller?.postMessage("release");
  });
  for (const event of ["online", "visibilitychange"]) addEventListener(event, () => document.hidden || ask());
  setInterval(ask, ASKING_MS);
}

async function askForRelease(): Promise<void> {
  const registration = await navigator.serviceWorker.register("/sw.js");
  if (registration.active) INSTALLING.value = "done";
  if (!registration.installing) await registration.update();
  const coming = registration.installing ?? registration.waiting;
  // Only once none is coming is the worker in charge known to be the newest, and not older than the page.
  if (!coming) return registration.active?.postMessage("release");
  coming.addEventListener("statechange", () => {
    if (coming.state === "redundant" && !registration.active) INSTALLING.value = "failed";
  });
}
