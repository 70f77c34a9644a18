import Big from "big.js";
import { append } from "../../indexed.ts";
import type { Choice, Group, Option, Unit } from "../ruleset/model.ts";
import { leftoversOf, wayTo } from "./army-report.ts";
import { toNumber } from "./price.ts";
import type { PricedItem } from "./priced.ts";
import { itemsOf, type SelectedItem } from "./selection.ts";
import { Starter } from "./starting.ts";

interface Room {
  readonly uid: string;
  readonly name: string;
  /** How many are taken. For a group, its options' counts and one for each group inside it. */
  readonly count: number;
  /** How many more its own count allows; null is any number. */
  readonly countLeft: number | null;
  /** By how many it is under its least count, and over its most. */
  readonly countShort: number;
  readonly countOver: number;
}

export interface OptionOffer extends Room {
  readonly kind: "option";
  readonly definition: Option;
  /** Its positions among the item's options. An army may list an option more than once. */
  readonly taken: readonly number[];
  /** One of it for a selection, with its compulsory options taken and its groups filled. */
  readonly start: SelectedItem;
  /** What a selection must say of the option's groups to take it. */
  readonly group?: string;
  readonly within?: readonly string[];
  /** What one more, like the last taken or else like `start`, would add at the unit's size. Absent past a limit. */
  readonly points: number | undefined;
  /** Whether one more would keep within its own count, its group's count and the cost of every group around it. */
  readonly fits: boolean;
}

export interface GroupOffer extends Room {
  readonly kind: "group";
  readonly definition: Group;
  readonly points: number;
  /** null is any number. Below 0 if it costs too much. */
  readonly pointsLeft: number | null;
  readonly pointsShort: number;
  readonly offers: readonly Offer[];
}

/** One of an item's choices, and what could still be taken of it. */
export type Offer = OptionOffer | GroupOffer;

/** `times` is how often the item is paid for: its own count and that of each option around it, multiplied. */
export function offersOf(item: PricedItem, unit: PricedItem<Unit>, times: number): Offer[] {
  const tallies = new Map(item.tallies.map((tally) => [tally.choice, tally]));
  const lastTaken = new Map(item.options.map((option) => [option.definition, option]));
  const starter = new Starter(unit.definition, unit.count);
  const positions = new Map<Option | undefined, number[]>();
  const listed = [
    ...item.options.map(({ definition }) => definition),
    ...leftoversOf(item).map(({ option }) => option),
  ];
  for (const [position, option] of listed.entries()) append(positions, option, position);
  const offerOf = (choice: Choice, groups: readonly Group[]): Offer => {
    const { uid, name, minCount, maxCount } = choice;
    const { count, points } = sumOf(choice);
    const room = {
      uid,
      name,
      count,
      countLeft: maxCount === null ? null : Math.max(0, maxCount - count),
      countShort: Math.max(0, minCount - count),
      countOver: Math.max(0, count - (maxCount ?? count)),
    };
    if (choice.kind === "group") {
      const pointsLeft = choice.maxCost === null ? null : toNumber(new Big(choice.maxCost).minus(points));
      const offers = choice.options.map((inner) => offerOf(inner, [...groups, choice]));
      const pointsShort = Math.max(0, toNumber(new Big(choice.minCost).minus(points)));
      return {
        kind: "group",
        definition: choice,
        ...room,
        points: toNumber(points),
        pointsLeft,
        pointsShort,
        offers,
      };
    }
    const each = eachOf(choice);
    const holder = groups.at(-1);
    const fits =
      each !== undefined &&
      room.countLeft !== 0 &&
      (!holder || holder.maxCount === null || sumOf(holder).count < holder.maxCount) &&
      groups.every((group) => group.maxCost === null || sumOf(group).points.plus(each).lte(group.maxCost));
    const way = wayTo(groups, item.definition);
    return {
      kind: "option",
      definition: choice,
      ...room,
      ...way,
      taken: positions.get(choice) ?? [],
      start: { uid, count: 1, ...way, options: itemsOf(starter.picksUnder(choice)) },
      points: each && toNumber(each.times(times)),
      fits,
    };
  };
  const sumOf = (choice: Choice): { count: number; points: Big } =>
    tallies.get(choice) ?? { count: 0, points: new Big(0) };
  const eachOf = (option: Option): Big | undefined => {
    const taken = lastTaken.get(option);
    if (taken) return new Big(taken.points).div(taken.count);
    const points = starter.priceOf(option);
    return points === undefined ? undefined : new Big(points);
  };
  return item.definition.options.map((choice) => offerOf(choice, []));
}
