// The army that is about to be handed in.

import { jsonOf } from "../builder/army.ts";
import { readStored, type Saved } from "../builder/saved.ts";
import { historyMemory, type Memory } from "../memory.ts";

export interface Chosen {
  readonly label: () => string;
  readonly bytes: () => Promise<Uint8Array>;
  /** Its id in My armies. */
  readonly id?: string;
}

/** An army as it was at a moment. */
interface Built {
  readonly json: string;
  readonly id: string | undefined;
  readonly at: number;
}

/** The army that the builder sent here. It stays with this entry of the tab's history. */
export const FROM_BUILDER: Memory<Built> = historyMemory("army-to-hand-in");

/** It follows what another tab saves to that army afterwards, and stays as last seen if that is deleted. */
export function chosenBuilt({ json, id, at }: Built): Chosen {
  let last = json;
  const stored = (): Saved | undefined => (id === undefined ? undefined : readStored(id)?.saved);
  const latest = (): string => {
    const saved = stored();
    if (saved && saved.savedAt > at) last = jsonOf(saved.army);
    return last;
  };
  const name = (): string =>
    /^\{"name":("(?:[^"\\]|\\.)*")/.exec(latest())?.[1] ?? "The army from the builder";
  return {
    id,
    label: () => (stored() ? name() : `${name()}, which is not in My armies,`),
    bytes: async () => new TextEncoder().encode(latest()),
  };
}
