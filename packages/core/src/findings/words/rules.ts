// A ruleset's own rules as sentences: for an army that breaks one, and for an offer that one closes.

import { clip } from "../../text/wording.ts";
import type { Words } from "./phrases.ts";

interface Limited {
  /** Of what is counted together. None if that is the whole army. */
  readonly names: readonly string[];
  /** The one that it is counted in, for a rule on each unit by itself. */
  readonly unit?: string;
  /** With those that have joined it. */
  readonly isJoined?: boolean;
  readonly isExact?: boolean;
  readonly measure: "times" | "points" | "models" | "percent" | "stat";
  readonly stat?: string;
  readonly number: number;
  /** What the number counts once for. */
  readonly step?: string;
  /** Whether the army has too little, and not too much. */
  readonly isShort: boolean;
  /** What the number comes to in this army. */
  readonly limit: number;
  readonly total: number;
  /** The total is what an offer would make it. */
  readonly isOffer?: boolean;
}

interface Paired {
  readonly name: string;
  readonly other: string;
  readonly isWanted: boolean;
  readonly scope: "army" | "unit" | "joined";
}

const digits = (number: number): number => Number(number.toPrecision(12));

/** "Rare is 540 points; at most 500 (25%)." */
function figures(a: Limited): string {
  const { measure, isOffer } = a;
  const [total, name] = [digits(a.total), clip(a.names.join(" + "), 300)];
  const unit = a.unit && `${a.unit}${a.isJoined ? ", with those joined to it," : ""}`;
  const whole = name || (unit ? "the unit" : "The army");
  const counted = (noun: string): string => `${total} ${noun}${total === 1 ? "" : "s"}`;
  const [is, has] = isOffer ? ["would be", "would have"] : ["is", "has"];
  const states = {
    points: `${unit ? `In ${unit.replace(/,$/, "")}, ` : ""}${whole} ${is} ${counted("point")}`,
    models: `${unit ?? whole} ${has} ${counted("model")}${unit && name ? ` of ${name}` : ""}`,
    stat: `${unit ?? whole} ${has} ${total} ${a.stat}${unit && name ? ` of ${name}` : ""}`,
    times: `${unit ?? "The army"} ${has} ${name ? `${total} of ${name}` : counted("unit")}`,
  };
  const bound = a.isExact ? "it needs exactly" : a.isShort ? "it needs at least" : "at most";
  const basis =
    measure === "percent" ? `${digits(a.number)}%` : a.step && `${digits(a.number)} for each ${a.step}`;
  return `${states[measure === "percent" ? "points" : measure]}; ${bound} ${digits(a.limit)}${basis ? ` (${basis})` : ""}.`;
}

function pairing({ name, other, isWanted, scope }: Paired): string {
  if (scope === "joined")
    return isWanted ? `${name} must be joined with ${other}.` : `${name} cannot be joined with ${other}.`;
  return isWanted
    ? `${name} requires ${other} in the ${scope === "unit" ? "same unit" : "army"}.`
    : `${name} cannot be in the same ${scope} as ${other}.`;
}

/** `message` is the author's own. */
export type BrokenRule = { readonly rule: string; readonly message?: string } & (Limited | Paired);

/** `index` is the rule's position among the ruleset's, and `paths` point at what breaks it. */
export function brokenRule(a: BrokenRule & { index: number; paths: readonly string[] }): Words {
  if (!("limit" in a)) return [a.message ?? pairing(a), null];
  return a.message ? [a.message, figures(a)] : [figures(a), null];
}
