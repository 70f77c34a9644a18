import { groupedBy } from "../../indexed.ts";
import { categoryOrder, mainCategory } from "../ruleset/lookup.ts";
import type { Unit } from "../ruleset/model.ts";
import { toNumber, ZERO } from "./price.ts";
import { type Army, type PricedNode, pricedAmong } from "./tree.ts";

export interface Section<Member> {
  readonly category: string;
  readonly points: number;
  readonly units: readonly Member[];
}

/** An army's units by their main category, in the ruleset's order. */
export function sectionsOf<Member>(
  { units, ruleset }: Army,
  memberOf: (unit: PricedNode<Unit>) => Member,
): Section<Member>[] {
  const byCategory = groupedBy(pricedAmong(units), ({ definition }) => mainCategory(definition));
  const order = categoryOrder(ruleset);
  return [...byCategory]
    .sort(([a], [b]) => (order.get(a) ?? order.size) - (order.get(b) ?? order.size))
    .map(([category, members]) => ({
      category,
      points: toNumber(members.reduce((sum, unit) => sum.plus(unit.points), ZERO)),
      units: members.map(memberOf),
    }));
}
