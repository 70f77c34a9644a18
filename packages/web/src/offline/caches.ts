// What the pages and the service worker agree on.

/** The cache of rules and pictures. It is of no release, so it outlasts them all. */
export const ANSWERS: string = "muster-answers";

/** How long the network is waited for, when the device has something to show in its place. */
export const PATIENCE_MS: number = 3000;

/** Nothing if it takes longer. It goes on all the same. */
export function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  return Promise.race([promise, new Promise<undefined>((resolve) => setTimeout(resolve, ms))]);
}
