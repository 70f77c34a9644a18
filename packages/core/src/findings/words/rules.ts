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
  /** Whether the army has too little, and not too much. */
  readonly isShort: boolean;
  /** What the number comes to in this army. */
  readonly limit: number;
  /** What the army has. Absent for an offer. */
  readonly total?: number;
}

interface Paired {
  readonly name: string;
  readonly other?: string;
  readonly isWanted: boolean;
  readonly inUnit: boolean;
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

function sentence(a: Limited | Paired): string {
  if ("limit" in a) return `The army ${a.isShort ? "needs at least" : "may have at most"} ${amount(a)}.`;
  return a.isWanted
    ? `${a.name} requires ${a.other} in the ${a.inUnit ? "same unit" : "army"}.`
    : `${a.name} cannot be in the same ${a.inUnit ? "unit" : "army"} as ${a.other}.`;
}

/** `message` is the author's own. */
export type BrokenRule = { readonly rule: string; readonly message?: string } & (Limited | Paired);

/** `index` is the rule's position among the ruleset's, and `paths` point at what breaks it. */
export function brokenRule(a: BrokenRule & { index: number; paths: readonly string[] }): Words {
  return [a.message ?? sentence(a), null];
}
