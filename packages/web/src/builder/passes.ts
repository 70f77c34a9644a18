// The tokens of the tournament entries that this browser holds, where the tournaments' pages keep them.

import type { Pass } from "../api.ts";
import { storedMemory } from "../memory.ts";
import { writeKey } from "./saved.ts";

export function passFor(tournament: string): Pass | undefined {
  return storedMemory<Pass>("localStorage", `muster.entry.${tournament}`).recall();
}

export function writePass(tournament: string, { id, token }: Pass): boolean {
  return writeKey(`muster.entry.${tournament}`, JSON.stringify({ id, token }));
}

/** The id of the army that an entry was handed in from, or is edited in. */
export function armyOfEntry({ id }: Pass): string | undefined {
  return storedMemory<{ army: string }>("localStorage", `muster.working-copy.${id}`).recall()?.army;
}
