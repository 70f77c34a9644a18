// Which control each choice gets. Whether what is chosen is legal is for the core to say.

import {
  type Choice,
  type GroupOffer,
  listed,
  type Offer,
  type OptionOffer,
  perModelsText,
  pointsText,
  type Unit,
} from "#core/browser.ts";
import { markOn } from "./marks.ts";

export type Control = "radio" | "tick" | "counter" | "fixed";

export function optionsOf({ offers }: GroupOffer): OptionOffer[] {
  return offers.filter((offer) => offer.kind === "option");
}

/** Looking through groups. */
export function optionsUnder(offer: Offer): OptionOffer[] {
  return offer.kind === "group" ? offer.offers.flatMap(optionsUnder) : [offer];
}

function ownCount(group: GroupOffer): number {
  return optionsOf(group).reduce((sum, { count }) => sum + count, 0);
}

/** Radio buttons cannot show two options taken, so a group that came like that has ticks until it is mended. */
export function isOneOf(group: GroupOffer): boolean {
  const [options, own] = [optionsOf(group), ownCount(group)];
  return (
    group.countLeft !== null &&
    own + group.countLeft - group.countOver === 1 &&
    own <= 1 &&
    options.length > 1 &&
    options.every(({ definition }) => definition.minCount === 0)
  );
}

/** Whether a one-of group may be left empty. */
export function allowsNone(group: GroupOffer): boolean {
  return group.definition.minCount <= group.count - ownCount(group);
}

export function controlOf(
  { definition: { minCount, maxCount, maxPerModels }, count }: OptionOffer,
  inOneOf: boolean,
): Control {
  if (inOneOf) return "radio";
  if (minCount > 0 && minCount === maxCount && count === minCount) return "fixed";
  // Its control must not change with the unit's size.
  if (maxPerModels) return "counter";
  return minCount === 0 && maxCount !== null && maxCount <= 1 && count <= 1 ? "tick" : "counter";
}

export function rangeText({
  minCount,
  maxCount,
  sizes,
}: Pick<Unit, "minCount" | "maxCount" | "sizes">): string {
  if (sizes) return listed(sizes, String, "or");
  if (maxCount === null) return minCount > 0 ? `${minCount} or more` : "any number";
  if (minCount === maxCount) return `exactly ${minCount}`;
  return minCount > 0 ? `${minCount} to ${maxCount}` : `up to ${maxCount}`;
}

/** Where a step of the counter leads a unit that comes only in certain sizes. */
export function sizeTowards({ sizes = [] }: Unit, from: number, to: number): number {
  return (to > from ? sizes.find((size) => size >= to) : sizes.findLast((size) => size <= to)) ?? to;
}

/** What follows a choice's range: where that comes from. */
export function basisText(choice: Choice): string {
  const basis = choice.maxPerModels ?? choice.minPerModels;
  const text =
    basis &&
    perModelsText(basis)
      .replace(/^models/, "1 per model")
      .replace(" - ", ", less ");
  return markOn(choice, "limits") || (text ? ` (${text})` : "");
}

/** What a choice lacks, or has too much of. */
export function faultsOf(offer: Offer): string[] {
  const { countShort, countOver } = offer;
  const { pointsShort = 0, pointsLeft = null } = offer.kind === "group" ? offer : {};
  return [
    countShort > 0 && `Take ${countShort} more`,
    countOver > 0 && `${countOver} too many`,
    pointsShort > 0 && `Spend ${pointsText(pointsShort)} more`,
    pointsLeft !== null && pointsLeft < 0 && `${pointsText(-pointsLeft)} too much`,
  ].filter((fault) => fault !== false);
}

/** A group's limits, with what is left of each. */
export function roomText(group: GroupOffer): string {
  const { definition, count, countLeft, pointsLeft } = group;
  const inner = count - ownCount(group);
  const own = {
    minCount: Math.max(0, definition.minCount - inner),
    maxCount: definition.maxCount === null ? null : Math.max(0, definition.maxCount - inner),
  };
  const hasCount = optionsOf(group).length > 0 && (own.minCount > 0 || own.maxCount !== null);
  const counted = isOneOf(group)
    ? `Choose ${allowsNone(group) ? "one or none" : "one"}${markOn(definition, "limits")}`
    : hasCount &&
      `Take ${rangeText(own)}${basisText(definition)}${countLeft === null || group.countOver > 0 ? "" : `: ${countLeft} left`}`;
  const mark = counted ? "" : markOn(definition, "limits");
  return [
    counted,
    definition.minCost > 0 && `Spend at least ${pointsText(definition.minCost)}`,
    pointsLeft !== null &&
      (pointsLeft < 0
        ? `Spend at most ${pointsText(definition.maxCost ?? 0)}`
        : `${pointsLeft} of ${pointsText(definition.maxCost ?? 0)} left`),
  ]
    .filter(Boolean)
    .join(" · ")
    .concat(mark);
}

/** What taking something would do to the prices of other things. */
export function knockOnText(points: number): string | false {
  return (
    points !== 0 && `${points > 0 ? "Raises" : "Lowers"} other prices by ${pointsText(Math.abs(points))}`
  );
}
