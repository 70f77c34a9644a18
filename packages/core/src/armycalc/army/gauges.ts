// Each category's limits beside what the army has of it, for a player who is still building.

import { categoryOrder } from "../ruleset/lookup.ts";
import { LIMIT_RULES, quantityOf } from "../ruleset/rules.ts";
import { ledgerOf } from "./ledger.ts";
import { sectionsOf } from "./sections.ts";
import type { Army } from "./tree.ts";
import { weigh } from "./weigh.ts";

export interface Gauge {
  readonly category: string;
  /** "points", "models", "times" for units, or a stat's heading. */
  readonly quantity: string;
  readonly total: number;
  readonly least?: number;
  readonly most?: number;
  readonly isBroken: boolean;
}

/** In the order of the categories. One that no rule limits has a gauge of its points, if the army has any of it. */
export function gaugesOf(army: Army): Gauge[] {
  const { ruleset, units, rules, size } = army;
  const scales = { ledger: ledgerOf(units), units, size, ruleset };
  const order = categoryOrder(ruleset);
  const shown = new Set([...order.keys(), ...ruleset.units.flatMap(({ categories }) => categories)]);
  const gauges = new Map<string, Gauge>();
  for (const rule of rules.values()) {
    const { categories: [category = "", second] = [], units: named, options } = rule.what;
    if ("other" in rule || second || named || options || rule.each || !shown.has(category)) continue;
    const { isFloor, isCap, scope } = LIMIT_RULES[rule.rule];
    if (scope !== "army") continue;
    const quantity = rule.stat ?? quantityOf(rule);
    const { total, limit, isShort, isOver } = weigh(rule, scales.ledger(rule.what), scales);
    const key = `${quantity} ${category}`;
    const { least, most, isBroken } = gauges.get(key) ?? {};
    gauges.set(key, {
      category,
      quantity,
      total: rounded(total),
      least: isFloor ? Math.max(rounded(limit), least ?? 0) : least,
      most: isCap ? Math.min(rounded(limit), most ?? rounded(limit)) : most,
      isBroken: isBroken || isShort || isOver,
    });
  }
  const limited = new Set([...gauges.values()].map(({ category }) => category));
  const free = sectionsOf(army, () => 0).flatMap(({ category, points }) =>
    limited.has(category) ? [] : { category, quantity: "points", total: points, isBroken: false },
  );
  const rank = ({ category }: Gauge): number => order.get(category) ?? order.size;
  return [...gauges.values(), ...free].sort((a, b) => rank(a) - rank(b));
}

function rounded(amount: number): number {
  return Number(amount.toPrecision(12));
}
