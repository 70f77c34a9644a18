import Big from "big.js";
import { groupedBy } from "../../indexed.ts";
import type { Choice, Group, Option, Unit } from "../ruleset/model.ts";
import { type Foresight, foresee } from "./foresee.ts";
import { toNumber, ZERO } from "./price.ts";
import { optionsAround, yieldingTo } from "./recount.ts";
import type { SelectedItem, Way } from "./selection.ts";
import { Starter, startOf, trialNode } from "./starting.ts";
import {
  type Army,
  type ArmyNode,
  itemOf,
  type PricedNode,
  pricedAmong,
  timesUnder,
  unitOf,
  wayTo,
} from "./tree.ts";

interface CountRoom {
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

export interface OptionOffer extends CountRoom, Way {
  readonly kind: "option";
  readonly definition: Option;
  /** Its positions among the item's options. An army may list an option more than once. */
  readonly taken: readonly number[];
  /** One of it for a selection, with its compulsory options taken and its groups filled. */
  readonly start: SelectedItem;
  /** What one more, like the last taken or else like `start`, would add at the unit's size. Absent past a limit. */
  readonly points: number | undefined;
  /** By how much one more would change other prices in the army, through the changes that it sets off. */
  readonly knockOn: number;
  /** Whether one more would keep within its own count, its group's count and the cost of every group around it. In a full group that is limited per model, another gives way to it. */
  readonly fits: boolean;
  /** If it does not fit: "the 25 points of Charms". */
  readonly exceeded?: string;
  /** The rule that one more would break, as a sentence. In a group that takes only one, it would replace that. */
  readonly closed?: string;
}

export interface GroupOffer extends CountRoom {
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

export function offersOf(army: Army, node: ArmyNode): Offer[] {
  const unit = unitOf(node);
  if (!node.definition || !unit.definition) return [];
  const taken = pricedAmong(node.options);
  const lastTaken = new Map(taken.map((option) => [option.definition, option]));
  const starter = new Starter(unit);
  const listed = groupedBy(node.options, (option) => option.definition ?? option.option);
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
      const offers = offersIn(choice, [...groups, choice]);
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
    const holder = groups.at(-1);
    const yielding = holder?.maxPerModels && yieldingTo(node, choice);
    const exceeded = (): string | undefined => {
      const [each, freed] = [eachOf(choice), (yielding && eachOf(yielding)) || ZERO];
      if (each === undefined || room.countLeft === 0) return "its own limit";
      if (holder && holder.maxCount !== null && sumOf(holder).count >= holder.maxCount && !yielding)
        return `the limit of ${holder.maxCount} in ${holder.name || "its group"}`;
      const dear = groups.find(
        (group) =>
          group.maxCost !== null && toNumber(sumOf(group).points.plus(each).minus(freed)) > group.maxCost,
      );
      return dear && `the ${dear.maxCost} points of ${dear.name || "its group"}`;
    };
    const way = wayTo(groups, node.definition);
    const start = { uid, count: 1, ...way, options: starter.itemsUnder(choice) };
    const oneMore = (option: Option): PricedNode | undefined =>
      trialNode(option, { ...(lastTaken.get(option)?.selected ?? start), count: 1 }, node, groups);
    const trial = (): Foresight => {
      const only =
        holder?.maxCount === 1 ? taken.find((option) => option.groups.at(-1) === holder) : undefined;
      const added = army.rules.size > 0 || army.ruleset.changes ? oneMore(choice) : undefined;
      const replaced = added && (only ?? (yielding ? oneMore(yielding) : undefined));
      return foresee(army, added, replaced, () =>
        only || !yielding
          ? node.options.filter((option) => option !== only).map(itemOf)
          : optionsAround(node, choice, 1),
      );
    };
    let tried: Foresight | undefined;
    const outlook = (): Foresight => {
      tried ??= trial();
      return tried;
    };
    return {
      kind: "option",
      definition: choice,
      ...room,
      ...way,
      taken: listed.get(choice)?.map(({ position }) => position) ?? [],
      start,
      // These are worked out when they are read, since most of a long group is not shown.
      get points(): number | undefined {
        const each = outlook().points ?? eachOf(choice);
        return each === undefined ? undefined : toNumber(new Big(each).times(timesUnder(node)));
      },
      get knockOn(): number {
        return outlook().knockOn;
      },
      get fits(): boolean {
        return !exceeded();
      },
      get exceeded(): string | undefined {
        return exceeded();
      },
      get closed(): string | undefined {
        return outlook().closed;
      },
    };
  };
  const sumOf = (choice: Choice): { count: number; points: Big } =>
    node.tallies?.get(choice) ?? { count: 0, points: ZERO };
  const eachOf = (option: Option): Big | undefined => {
    const last = lastTaken.get(option);
    if (last) return new Big(last.points).div(last.count);
    const points = starter.priceOf(option);
    return points === undefined ? undefined : new Big(points);
  };
  const isTaken = (choice: Choice): boolean =>
    choice.kind === "group" ? choice.options.some(isTaken) : listed.has(choice);
  const offersIn = ({ options }: Unit | Choice, groups: readonly Group[]): Offer[] =>
    options
      .filter((choice) => !choice.isWithheld || isTaken(choice))
      .map((choice) => offerOf(choice, groups));
  return offersIn(node.definition, []);
}

/** A unit as an army would take it. */
export interface UnitOffer {
  /** As the army would have it, after changes. */
  readonly definition: Unit;
  /** What it would be added as. */
  readonly start: SelectedItem;
  /** Of that. Absent past a limit. */
  readonly points: number | undefined;
  /** By how much it would change the prices of other units. */
  readonly knockOn: number;
  /** The rule that one more would break, as a sentence. */
  readonly closed?: string;
}

export function unitOffer(army: Army, unit: Unit): UnitOffer {
  const start = startOf(army.adapt(unit));
  const definition = army.adapt(unit, start);
  const added = trialNode(definition, start, undefined, undefined, army.units.length);
  const { points = added?.points, ...rest } = foresee(army, added, undefined, () => army.selection.units);
  return { definition, start, points, ...rest };
}
