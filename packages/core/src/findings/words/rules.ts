// A ruleset's own rules as sentences: for an army that breaks one, and for an offer that one closes.

import type { Words } from "./phrases.ts";

interface Limited {
  /** Of what is counted. Absent if that is the whole army. */
  readonly name?: string;
  /** Whether they go by a category's name, and not by their own. */
  readonly areUnits: boolean;
  readonly measure: "times" | "points" | "models" | "percent";
  readonly number: number;
  readonly per?: number;
  /** What the number comes to in this army. */
  readonly limit: number;
  /** What the army has. Absent for an offer. */
  readonly total?: number;
}

interface Paired {
  readonly name: string;
  readonly other?: string;
}

const digits = (number: number): number => Number(number.toPrecision(12));

/** "2 units of Core (1 for each 500 points of its size), but has 3" */
function amount({ name, areUnits, measure, number, per, limit, total }: Limited): string {
  const noun = { points: "point", percent: "point", models: "model", times: areUnits && "unit" }[measure];
  const counted = noun ? `${digits(limit)} ${noun}${limit === 1 ? "" : "s"}` : digits(limit);
  const share =
    measure === "percent" ? `${digits(number)}%` : per && `${digits(number)} for each ${digits(per)} points`;
  return `${counted}${name ? ` of ${name}` : ""}${share ? ` (${share} of its size)` : ""}${total === undefined ? "" : `, but has ${digits(total)}`}`;
}

const SENTENCES = {
  "at least": (a: Limited) => `The army needs at least ${amount(a)}.`,
  "at most": (a: Limited) => `The army may have at most ${amount(a)}.`,
  requires: (a: Paired) => `${a.name} requires ${a.other} in the army.`,
  excludes: (a: Paired) => `${a.name} cannot be in the same army as ${a.other}.`,
  "requires in the same unit": (a: Paired) => `${a.name} requires ${a.other} in the same unit.`,
  "excludes in the same unit": (a: Paired) => `${a.name} cannot be in the same unit as ${a.other}.`,
};

/** `message` is the author's own. */
export type BrokenRule = { readonly rule: keyof typeof SENTENCES; readonly message?: string } & (
  | Limited
  | Paired
);

/** `index` is the rule's position among the ruleset's, and `paths` point at what breaks it. */
export function brokenRule(a: BrokenRule & { index: number; paths: readonly string[] }): Words {
  return [a.message ?? SENTENCES[a.rule](a as Limited & Paired), null];
}
