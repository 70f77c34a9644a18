// Each category's limits beside what the army has of it, for a player who is still building.

import { categoryOrder, hasPoints } from "../ruleset/lookup.ts";
import { LIMIT_RULES, quantityOf } from "../ruleset/rules.ts";
import { ledgerOf } from "./ledger.ts";
import { sectionsOf } from "./sections.ts";
import type { Army } from "./tree.ts";
import { weigh } from "./weigh.ts";

export interface Gauge {
  /** Those that one rule counts together have "+" between them. */
  readonly category: string;
  /** "points", "models", "times" for units, or a stat's heading. */
  readonly quantity: string;
  readonly total: number;
  readonly least?: number;
  readonly most?: number;
  readonly isBroken: boolean;
}

/** Of the categories that the army has or must have, in their order. One that no rule limits has a gauge of its points. */
export function gaugesOf(army: Army): Gauge[] {
  const { ruleset, units, rules, size } = army;
  const scales = { ledger: ledgerOf(units), units, size, ruleset };
  const order = categoryOrder(ruleset);
  const shown = new Set([...order.keys(), ...ruleset.units.flatMap(({ categories }) => categories)]);
  const gauges = new Map<string, Gauge>();
  const ranks = new Map(order);
  const wanted = new Set<string>();
  for (const rule of rules.values()) {
    const { categories = [], units: named, options } = rule.what;
    const [first] = categories;
    if ("other" in rule || !first || named || options || rule.each) continue;
    if (!categories.every((name) => shown.has(name))) continue;
    const category = categories.join(" + ");
    ranks.set(category, order.get(first) ?? order.size);
    const { isFloor, isCap, scope } = LIMIT_RULES[rule.rule];
    if (scope !== "army") continue;
    const quantity = rule.stat ?? quantityOf(rule);
    const lines = scales.ledger(rule.what);
    const { total, limit, isShort, isOver } = weigh(rule, lines, scales);
    if (lines.length > 0 || isShort) wanted.add(category);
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
  const free = sectionsOf(army, () => 0).flatMap(({ category, points }) =>
    wanted.has(category) || !hasPoints(ruleset, points)
      ? []
      : { category, quantity: "points", total: points, isBroken: false },
  );
  const rank = ({ category }: Gauge): number => ranks.get(category) ?? order.size;
  const limited = [...gauges.values()].filter(({ category }) => wanted.has(category));
  return [...limited, ...free].sort((a, b) => rank(a) - rank(b));
}

function rounded(amount: number): number {
  return Number(amount.toPrecision(12));
}
