import Big from "big.js";
import { append } from "../../indexed.ts";
import { categoryOrder, mainCategory } from "../ruleset/lookup.ts";
import type { Unit } from "../ruleset/model.ts";
import { toNumber } from "./price.ts";
import type { PricedArmy, PricedItem } from "./priced.ts";

export interface Section<Member> {
  readonly category: string;
  readonly points: number;
  readonly units: readonly Member[];
}

/** An army's units by their main category, in the ruleset's order. */
export function sectionsOf<Member>(
  { units, ruleset }: PricedArmy,
  memberOf: (unit: PricedItem<Unit>) => Member,
): Section<Member>[] {
  const byCategory = new Map<string, PricedItem<Unit>[]>();
  for (const unit of units) {
    const category = mainCategory(unit.definition);
    append(byCategory, category, unit);
  }
  const order = categoryOrder(ruleset);
  return [...byCategory]
    .sort(([a], [b]) => (order.get(a) ?? 0) - (order.get(b) ?? 0))
    .map(([category, members]) => ({
      category,
      points: toNumber(members.reduce((sum, unit) => sum.plus(unit.points), new Big(0))),
      units: members.map(memberOf),
    }));
}
