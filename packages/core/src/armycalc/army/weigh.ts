// What an army has of the things that a limit counts, and what the limit comes to in it.

import type { LimitRule } from "../ruleset/game-schema.ts";
import type { Ruleset } from "../ruleset/model.ts";
import { fieldsAfterChanges, profilesOf } from "../ruleset/profiles.ts";
import { LIMIT_RULES, limitAt, quantityOf, stepsIn, TOLERANCE } from "../ruleset/rules.ts";
import type { Ledger, LedgerLine } from "./ledger.ts";
import type { ArmyNode } from "./tree.ts";

export interface Weighing {
  readonly total: number;
  readonly limit: number;
  readonly isShort: boolean;
  readonly isOver: boolean;
  /** The lines from the one that goes past the limit. */
  readonly excess: readonly LedgerLine[];
}

/** An army as its rules see it. */
export interface Scales {
  readonly ledger: Ledger;
  readonly size: number;
  readonly ruleset: Ruleset;
}

export function weigh(
  rule: LimitRule,
  lines: readonly LedgerLine[],
  { ledger, size, ruleset }: Scales,
): Weighing {
  const [{ isFloor, isCap, inUnit }, { forEach }] = [LIMIT_RULES[rule.rule], rule];
  let limit = limitAt(rule, size);
  if (forEach) {
    const others = ledger(forEach.what).filter(({ unit }) => !inUnit || unit === lines[0]?.unit);
    const amount = amountsOf(others, forEach, ruleset).reduce((sum, each) => sum + each, 0);
    limit *= stepsIn(amount, forEach.number);
  }
  const amounts = amountsOf(lines, rule, ruleset);
  let total = 0;
  const excess = lines.filter((_, at) => {
    const amount = amounts[at] ?? 0;
    total += amount;
    return total > limit + TOLERANCE && amount > 0;
  });
  return {
    total,
    limit,
    excess,
    isShort: isFloor && total < limit - TOLERANCE,
    isOver: isCap && total > limit + TOLERANCE,
  };
}

function amountsOf(
  lines: readonly LedgerLine[],
  amount: Pick<LimitRule, "measure" | "number" | "stat">,
  ruleset: Ruleset,
): number[] {
  const quantity = quantityOf(amount);
  if (quantity === "stat") return lines.map((line) => line.times * statOf(line, amount.stat ?? "", ruleset));
  if (quantity !== "points" || lines.every(({ node }) => !node.parent))
    return lines.map((line) => line[quantity]);
  // An option's points are part of those of all that it stands under.
  const counted = new Set<ArmyNode>(lines.map(({ node }) => node));
  const isInside = ({ parent }: ArmyNode): boolean =>
    parent !== undefined && (counted.has(parent) || isInside(parent));
  return lines.map(({ node, points }) => (isInside(node) ? 0 : points));
}

/** Its own field, or else the first of its rows that has one. What is not a number counts as 0. */
function statOf({ node: { definition } }: LedgerLine, stat: string, ruleset: Ruleset): number {
  const own = fieldsAfterChanges(ruleset, definition).find(({ name }) => name === stat)?.value;
  const row = profilesOf(ruleset, [definition]).find(({ values }) => Object.hasOwn(values, stat));
  const usual =
    definition.kind === "unit" ? ruleset.displayFields.find(({ name }) => name === stat)?.default : "";
  return Number.parseFloat(own ?? row?.values[stat] ?? usual ?? "") || 0;
}
