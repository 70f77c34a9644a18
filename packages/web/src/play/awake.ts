import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

/** Keeps the screen on while its component is shown, and tells whether it is doing so. */
export function useAwake(): ReadonlySignal<boolean> {
  const isAwake = useSignal(false);
  useEffect(() => {
    const shown = new AbortController();
    let lock: WakeLockSentinel | undefined;
    let isAsking = false;
    const take = async (): Promise<void> => {
      if (isAsking || isAwake.peek() || document.hidden) return;
      isAsking = true;
      // A browser may lack it, and refuses it to save a low battery.
      lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
      isAsking = false;
      if (shown.signal.aborted) return lock?.release();
      isAwake.value = lock?.released === false;
      lock?.addEventListener("release", () => {
        isAwake.value = false;
      });
    };
    // A hidden page loses its lock, and Safari may give one only at a tap.
    for (const event of ["visibilitychange", "click"]) addEventListener(event, take, shown);
    take();
    return () => {
      shown.abort();
      lock?.release();
    };
  }, []);
  return isAwake;
}
