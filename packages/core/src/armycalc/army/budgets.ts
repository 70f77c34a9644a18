// What a unit has used of a second currency, such as slots.

import { append, indexed } from "../../indexed.ts";
import type { Option, Ruleset } from "../ruleset/model.ts";
import { numberOfStat, statText } from "../ruleset/profiles.ts";
import { LIMIT_RULES } from "../ruleset/rules.ts";
import { ledgerOf } from "./ledger.ts";
import type { Army, ArmyNode } from "./tree.ts";
import { countedTogether, weigh } from "./weigh.ts";

const budgets = indexed(({ rules, units, size, ruleset }: Army) => {
  const [scales, lines] = [{ ledger: ledgerOf(units), units, size, ruleset }, new Map<ArmyNode, string[]>()];
  for (const rule of rules.values()) {
    if ("other" in rule || !rule.stat || rule.each || LIMIT_RULES[rule.rule].scope !== "unit") continue;
    for (const some of countedTogether(rule, scales.ledger(rule.what))) {
      const { total, limit } = weigh(rule, some, scales);
      if (some[0] && Number.isFinite(limit))
        append(lines, some[0].unit, `${rule.stat}: ${Number(total.toPrecision(12))} of ${limit}`);
    }
  }
  return lines;
});

/** "Slots: 2 of 3". None where the rules could not all be checked. */
export function budgetsOf(army: Army, unit: ArmyNode): readonly string[] {
  return army.rules.size === 0 || army.findings.summary().stopped ? [] : (budgets(army).get(unit) ?? []);
}

const currencies = indexed(({ rules = [] }: Ruleset) => [
  ...new Set(rules.flatMap((rule) => ("stat" in rule && rule.stat) || [])),
]);

/** "2 Slots": what an option has of each stat that a rule adds up. */
export function spendingOf(ruleset: Ruleset, option: Option): string[] {
  return currencies(ruleset).flatMap((stat) => {
    const amount = numberOfStat(statText(ruleset, option, stat));
    return amount === undefined ? [] : `${amount} ${stat}`;
  });
}
