import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Retry } from "./said.tsx";

/** What `load` gives for these causes, once it has; or why it failed, with a way to try again. */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  causes: readonly unknown[] = [],
): [value: Value | undefined, trouble: VNode | false] {
  // A late answer for earlier causes goes to a signal that nothing reads.
  const outcome = useMemo(() => signal<{ value?: Value; error?: unknown }>({}), causes);
  const ask = async (): Promise<void> => {
    outcome.value = {};
    outcome.value = await load().then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
  };
  useEffect(() => void ask(), [outcome]);
  const { value, error } = outcome.value;
  return [value, error !== undefined && <Retry error={error} retry={ask} />];
}
