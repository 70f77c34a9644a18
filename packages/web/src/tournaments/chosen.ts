// The army that is about to be handed in.

import { LIMITS } from "#core/browser.ts";
import { selectionFor } from "../builder/army.ts";
import { readStored, type Saved } from "../builder/saved.ts";
import { bytesOf } from "../files/given.ts";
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

export function chosenFile(file: File): Chosen {
  return { label: () => file.name, bytes: () => bytesOf(file.slice(0, LIMITS.armyBytes + 1)) };
}

/** It follows what another tab saves to that army afterwards. */
export function chosenBuilt({ json, id, at }: Built): Chosen {
  const latest = (): string => {
    const saved = id === undefined ? undefined : readStored(id)?.saved;
    return saved && saved.savedAt > at ? jsonOf(saved) : json;
  };
  return {
    id,
    label: () => /^\{"name":("(?:[^"\\]|\\.)*")/.exec(latest())?.[1] ?? "The army from the builder",
    bytes: async () => new TextEncoder().encode(latest()),
  };
}

export function chosenSaved(id: string, saved: Saved): Chosen {
  return chosenBuilt({ json: jsonOf(saved), id, at: saved.savedAt });
}

function jsonOf({ army }: Saved): string {
  return JSON.stringify(selectionFor(army));
}
