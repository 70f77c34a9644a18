import type { Choice, Group, Unit } from "./model.ts";

/** 1 seeks the highest cost, -1 the lowest. */
type Direction = 1 | -1;

/** Bounds on what a group can cost. They may be wider than the truth, but never narrower. */
export function costRange(group: Group, unit: Unit): { readonly least: number; readonly most: number } {
  return { least: -extreme(group, unit, -1), most: extreme(group, unit, 1) };
}

/** Multiplication in which nothing times no limit is nothing. */
function times(a: number, b: number): number {
  return a === 0 || b === 0 ? 0 : a * b;
}

function orUnbounded(count: number | null): number {
  return count ?? Number.POSITIVE_INFINITY;
}

/** The greatest value of direction × cost. */
function extreme(choice: Choice, unit: Unit, direction: Direction): number {
  if (choice.kind === "group") return extremeOfGroup(choice, unit, direction);
  const each = extremeOfOne(choice, unit, direction);
  return times(each, each > 0 ? orUnbounded(choice.maxCount) : choice.minCount);
}

function extremeOfOne(choice: Choice, unit: Unit, direction: Direction): number {
  if (choice.kind === "group") return extremeOfGroup(choice, unit, direction);
  const perModel = direction * choice.costPerUnit;
  const own =
    direction * choice.baseCost + times(perModel, perModel > 0 ? orUnbounded(unit.maxCount) : unit.minCount);
  return choice.options.reduce((sum, inner) => sum + extreme(inner, unit, direction), own);
}

/** Takes what is compulsory, then the best of the rest while it helps or the group's minimum demands it. */
function extremeOfGroup(group: Group, unit: Unit, direction: Direction): number {
  const offers = group.options.map((choice) => ({
    each: extremeOfOne(choice, unit, direction),
    ...countRange(choice),
  }));
  let count = offers.reduce((sum, offer) => sum + offer.least, 0);
  let total = offers.reduce((sum, offer) => sum + times(offer.each, offer.least), 0);
  for (const { each, least, most } of offers.sort((a, b) => b.each - a.each)) {
    const room = (each > 0 ? orUnbounded(group.maxCount) : group.minCount) - count;
    const taken = room > 0 ? Math.min(room, most - least) : 0;
    count += taken;
    total += times(each, taken);
  }
  return total;
}

/** What a choice can add to the count of the group that holds it. */
export function countRange(choice: Choice): { readonly least: number; readonly most: number } {
  return choice.kind === "group"
    ? { least: 1, most: 1 }
    : { least: choice.minCount, most: Math.max(choice.minCount, orUnbounded(choice.maxCount)) };
}
