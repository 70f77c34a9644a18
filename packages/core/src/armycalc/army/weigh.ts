// What an army has of the things that a limit counts, and what the limit comes to in it.

import { groupedBy } from "../../indexed.ts";
import { nameKey } from "../../text/names.ts";
import type { LimitRule } from "../ruleset/game-schema.ts";
import type { Ruleset } from "../ruleset/model.ts";
import { numberOfStat, statText } from "../ruleset/profiles.ts";
import { LIMIT_RULES, limitAt, quantityOf, stepsIn, TOLERANCE } from "../ruleset/rules.ts";
import { type Ledger, type LedgerLine, scopeOf } from "./ledger.ts";
import type { Army, ArmyNode } from "./tree.ts";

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
  readonly units: Army["units"];
  readonly size: number;
  readonly ruleset: Ruleset;
}

/** The lines that a limit counts, in the sets that it holds for one by one. */
export function countedTogether(
  { rule, each }: LimitRule,
  lines: readonly LedgerLine[],
): (readonly LedgerLine[])[] {
  const { scope } = LIMIT_RULES[rule];
  if (!each && scope === "army") return [lines];
  return [
    ...groupedBy(lines, (line) => `${scopeOf(line, scope)} ${each && nameKey(line.node.name)}`).values(),
  ];
}

export function weigh(
  rule: LimitRule,
  lines: readonly LedgerLine[],
  { ledger, size, ruleset }: Scales,
): Weighing {
  const [{ isFloor, isCap, scope }, { forEach }] = [LIMIT_RULES[rule.rule], rule];
  let limit = limitAt(rule, size);
  if (forEach) {
    const here = lines[0] ? scopeOf(lines[0], scope) : 0;
    const others = ledger(forEach.what).filter((line) => scopeOf(line, scope) === here);
    const amount = amountsOf(others, forEach, ruleset).reduce((sum, each) => sum + each, 0);
    // A capacity binds only the units that have one.
    const isUnbound =
      scope !== "army" &&
      forEach.stat &&
      others.every((line) => statOf(line, forEach.stat ?? "", ruleset) === undefined);
    limit = isUnbound ? Number.POSITIVE_INFINITY : limit * stepsIn(amount, forEach.number);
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

/** Beside this line, the units that have the stat which the limit counts once for. */
export function settersOf(
  { rule, forEach }: LimitRule,
  line: LedgerLine,
  { ledger, ruleset }: Scales,
): LedgerLine[] {
  const [{ scope }, stat] = [LIMIT_RULES[rule], forEach?.stat];
  return forEach && stat
    ? ledger(forEach.what).filter(
        (other) =>
          !other.node.parent &&
          scopeOf(other, scope) === scopeOf(line, scope) &&
          statOf(other, stat, ruleset) !== undefined,
      )
    : [];
}

function amountsOf(
  lines: readonly LedgerLine[],
  amount: Pick<LimitRule, "measure" | "number" | "stat">,
  ruleset: Ruleset,
): number[] {
  const quantity = quantityOf(amount);
  if (quantity === "stat")
    return lines.map((line) => line.times * (statOf(line, amount.stat ?? "", ruleset) ?? 0));
  if (quantity !== "points" || lines.every(({ node }) => !node.parent))
    return lines.map((line) => line[quantity]);
  // An option's points are part of those of all that it stands under.
  const counted = new Set<ArmyNode>(lines.map(({ node }) => node));
  const isInside = ({ parent }: ArmyNode): boolean =>
    parent !== undefined && (counted.has(parent) || isInside(parent));
  return lines.map(({ node, points }) => (isInside(node) ? 0 : points));
}

function statOf({ node }: LedgerLine, stat: string, ruleset: Ruleset): number | undefined {
  return numberOfStat(statText(ruleset, node.definition, stat));
}
