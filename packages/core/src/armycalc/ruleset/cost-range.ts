import { type Choice, type Group, NO_LEAST_COST, type Part, type Unit } from "./model.ts";

/** 1 seeks the highest cost, -1 the lowest. */
type Direction = 1 | -1;

export interface Range {
  readonly least: number;
  readonly most: number;
}

/** Bounds on what each of a unit's groups can cost. They may be wider than the truth, but never narrower. */
export function costRanges(unit: Unit): (group: Group) => Range {
  const [lowest, highest] = [extremes(unit, -1), extremes(unit, 1)];
  return (group) => ({ least: -lowest(group), most: highest(group) });
}

/** No legal unit of the least size costs less. Nothing if a discount has no limit. */
export function leastCost(unit: Unit): number | undefined {
  const least = -extremes({ ...unit, maxCount: unit.minCount }, -1, true)(unit);
  return Number.isFinite(least) ? Number(least.toFixed(6)) + 0 : undefined;
}

/** What a choice can add to the count of the group that holds it. */
export function countRange(choice: Choice): Range {
  return choice.kind === "group"
    ? { least: 1, most: 1 }
    : {
        least: choice.factions ? 0 : choice.minCount,
        most: Math.max(choice.minCount, orUnbounded(choice.maxCount)),
      };
}

/** Multiplication in which nothing times no limit is nothing. */
function times(a: number, b: number): number {
  return a === 0 || b === 0 ? 0 : a * b;
}

function orUnbounded(count: number | null): number {
  return count ?? Number.POSITIVE_INFINITY;
}

/** Gives the greatest value of direction × cost, for one of any part of a unit. */
function extremes(unit: Unit, direction: Direction, mindsMinCost = false): (part: Part) => number {
  /** Without these, a group would be worked out again for each group around it. */
  const known = new Map<Group, number>();

  function ofOne(part: Part): number {
    if (part.kind === "group")
      return mindsMinCost && part.minCost !== NO_LEAST_COST
        ? Math.min(ofGroup(part), -part.minCost)
        : ofGroup(part);
    const perModel = direction * part.costPerUnit;
    const models = perModel > 0 ? orUnbounded(unit.maxCount) : unit.minCount;
    const own = direction * part.baseCost + times(perModel, models);
    return part.options.reduce((sum, inner) => sum + ofAll(inner), own);
  }

  function ofAll(choice: Choice): number {
    const each = ofOne(choice);
    const { least, most } = countRange(choice);
    return times(each, each > 0 ? most : least);
  }

  /** Takes what is compulsory, then the best of the rest while it helps or the group's minimum demands it. */
  function ofGroup(group: Group): number {
    const earlier = group.options.length === 0 ? 0 : known.get(group);
    if (earlier !== undefined) return earlier;
    const offers = group.options.map((choice) => ({ each: ofOne(choice), ...countRange(choice) }));
    let count = offers.reduce((sum, offer) => sum + offer.least, 0);
    let total = offers.reduce((sum, offer) => sum + times(offer.each, offer.least), 0);
    for (const { each, least, most } of offers.sort((a, b) => b.each - a.each)) {
      const room = (each > 0 ? orUnbounded(group.maxCount) : group.minCount) - count;
      const taken = room > 0 ? Math.min(room, most - least) : 0;
      count += taken;
      total += times(each, taken);
    }
    known.set(group, total);
    return total;
  }

  return ofOne;
}

/** Whether a unit has one price, whatever is chosen. */
export function hasFixedCost({ options, costPerUnit, minCount, maxCount }: Unit): boolean {
  return options.length === 0 && (costPerUnit === 0 || minCount === maxCount);
}
