import { useEffect, useState } from "preact/hooks";
import { onStoredChange } from "../saved.ts";

/** Draws a component again whenever storage may have changed, and gives a number that changes then. */
export function useStored(): number {
  const [changes, setChanges] = useState(0);
  useEffect(() => onStoredChange(() => setChanges((count) => count + 1)), []);
  return changes;
}
