// The one army in this browser that an entry is edited in.

import type { ShownEntry } from "../api.ts";
import { jsonOf } from "../builder/army.ts";
import { allStored, newId, readStored } from "../builder/saved.ts";
import { type Memory, storedMemory } from "../memory.ts";

interface WorkingCopy {
  /** Its id in My armies, where it is once it has been changed. */
  readonly army: string;
  /** Of the list that it was handed in as, or copied from. */
  readonly handedInAt?: string;
  /** What it held when it was handed in. */
  readonly json?: string;
}

export function workingCopy(entry: string): Memory<WorkingCopy> {
  return storedMemory("localStorage", `muster.working-copy.${entry}`);
}

/** Nothing if the list has been replaced from elsewhere since. */
function currentCopy({ id, handedInAt }: ShownEntry): WorkingCopy | undefined {
  const copy = workingCopy(id).recall();
  return (copy?.handedInAt ?? handedInAt) === handedInAt ? copy : undefined;
}

export function workingCopyId(entry: ShownEntry): string {
  const copy = currentCopy(entry) ?? { army: newId(), handedInAt: entry.handedInAt };
  workingCopy(entry.id).keep(copy);
  return copy.army;
}

/** The army that has changes which are not handed in: the working copy, or else one begun for the tournament since. */
export function unsentArmyId(tournament: string, entry: ShownEntry): string | undefined {
  const copy = currentCopy(entry);
  const saved = copy && readStored(copy.army)?.saved;
  if (saved && jsonOf(saved.army) !== copy.json) return copy.army;
  return allStored()?.find(
    ({ id, saved: other }) =>
      id !== copy?.army &&
      other?.army.tournament?.id === tournament &&
      other.savedAt > Date.parse(entry.handedInAt ?? ""),
  )?.id;
}
