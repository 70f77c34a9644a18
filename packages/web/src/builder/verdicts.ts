// What each saved army was last judged to be.

import { type Army, VERSION, verdictNote } from "#core/browser.ts";
import type { BuiltArmy } from "./army.ts";
import { digestOf } from "./digest.ts";
import type { Judgement } from "./judgement.ts";
import { partMemory } from "./saved.ts";

export interface KeptVerdict {
  /** It holds for just this army, and this release. */
  readonly of: string;
  /** `outdated` if its tournament has other terms by now. */
  readonly status: "valid" | "invalid" | "outdated";
  readonly note?: string;
  readonly points?: number;
}

const SUBJECTS: WeakMap<BuiltArmy, string> = new WeakMap();

function subjectOf(army: BuiltArmy): string {
  const subject = SUBJECTS.get(army) ?? digestOf([VERSION, army]);
  SUBJECTS.set(army, subject);
  return subject;
}

export function recallVerdict(id: string, army: BuiltArmy): KeptVerdict | undefined {
  const kept = partMemory<KeptVerdict>("verdict", id).recall();
  return kept?.of === subjectOf(army) ? kept : undefined;
}

/** A validator that could not run to its end has said nothing, and is tried again. */
export function keepVerdict(id: string, { army, checked, lacksLua }: Judgement, tree: Army): void {
  const { valid, army: standing } = checked.report;
  if ((lacksLua || standing?.validatorFailed) && !tree.findings.hasErrors) return;
  partMemory<KeptVerdict>("verdict", id).keep({
    of: subjectOf(army),
    status: valid ? "valid" : "invalid",
    note: valid ? verdictNote(standing ?? {}) : undefined,
    points: tree.isPriced ? tree.points : undefined,
  });
}

export function outdateVerdict(id: string, army: BuiltArmy): void {
  partMemory<KeptVerdict>("verdict", id).keep({ of: subjectOf(army), status: "outdated" });
}
