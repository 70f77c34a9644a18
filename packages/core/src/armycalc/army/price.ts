// Adds up a tree that is fully grown, in exact decimals.

import Big from "big.js";
import { Halt } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import { partOf } from "../ruleset/naming.ts";
import { type ArmyNode, type PricedNode, timesUnder } from "./tree.ts";

export const ZERO: Big = new Big(0);

/** Most costs are absent, and adding their nothing would be most of the work. */
export function plus(a: Big, b: Big): Big {
  return b === ZERO ? a : a === ZERO ? b : a.plus(b);
}

/** A spreadsheet stores a third to 15 digits, and three of those are one. */
function settled(points: Big): Big {
  const decimals = points.c.length - points.e - 1;
  return decimals > 9 && points.minus(points.round(6)).abs().lt("1e-9") ? points.round(6) : points;
}

export function toNumber(points: Big): number {
  // Adding 0 turns -0 into 0.
  return points === ZERO ? 0 : settled(points).toNumber() + 0;
}

/** Sets the points of a node and of all under it: baseCost + models × costPerUnit + its options, for each of an option. */
export function price(node: PricedNode, unit: PricedNode): Big {
  const { baseCost, costPerUnit } = node.definition;
  let each = plus(
    baseCost ? new Big(baseCost) : ZERO,
    costPerUnit ? new Big(costPerUnit).times(unit.count) : ZERO,
  );
  for (const option of node.options) {
    if (!option.definition) continue;
    const points = price(option, unit);
    each = plus(each, points);
    for (const group of option.groups) {
      const tally = node.tallies?.get(group);
      if (tally) tally.points = plus(tally.points, points);
    }
  }
  if (each.e >= LIMITS.pointsDigits)
    throw new Halt("army.too-large", { cause: "points", unit: partOf(unit.definition) });
  const points = node === unit || node.count === 1 ? each : each.times(node.count);
  node.points = toNumber(points);
  return points;
}

/** What a node adds to its unit, less what its options do. So a unit's lines add up to its total. */
export function ownPoints({ points, count, parent, options }: ArmyNode): number {
  if (options.length === 0 && timesUnder(parent) === 1) return points;
  const inner = options.reduce((sum, option) => sum.plus(option.points), ZERO);
  return toNumber(new Big(points).minus(parent ? inner.times(count) : inner).times(timesUnder(parent)));
}
