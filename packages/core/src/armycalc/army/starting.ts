// What a unit or an option holds when it is first taken. This only proposes: check-items.ts says what is legal.

import { Halt } from "../../findings/words.ts";
import { type Choice, type Group, innerGroups, type Option, type Unit } from "../ruleset/model.ts";
import { Grower } from "./grow.ts";
import { price } from "./price.ts";
import { type SelectedItem, wayThrough } from "./selection.ts";
import { type PricedNode, unitOf } from "./tree.ts";

/** A group is given up after this many changes, and only so many of its cheapest and dearest options are tried. */
const MOST_STEPS: number = 50;
const MOST_TRIED: number = 40;
/** A missing option weighs more than any points. */
const COUNT_WEIGHT: number = 1e6;

/** An option, with the groups around it, outermost first. */
interface GroupedOption {
  readonly option: Option;
  readonly groups: readonly Group[];
}

type Counts = ReadonlyMap<GroupedOption, number>;

/** The least size of a unit, with its compulsory and default options, and its groups filled as cheaply as was found. */
export function startOf(unit: Unit): SelectedItem {
  const bare = new Grower().node({ ...unit, options: [] }, undefined, undefined, 0);
  return { uid: unit.uid, count: bare.count, options: new Starter(bare).itemsUnder(unit) };
}

/** An item as it would be priced under `parent`, which does not get it. Nothing if that is past a limit. */
export function trialNode(
  definition: Unit | Option,
  item: SelectedItem,
  parent?: PricedNode,
  groups?: readonly Group[],
  position = 0,
): PricedNode | undefined {
  try {
    const node = new Grower().node(definition, item, parent, position, groups);
    price(node, unitOf(node) as PricedNode);
    return node;
  } catch (error) {
    if (error instanceof Halt) return undefined;
    throw error;
  }
}

/** Fills the groups in one unit. */
export class Starter {
  readonly #unit: PricedNode;
  readonly #items: Map<Unit | Option, readonly SelectedItem[]> = new Map();
  readonly #prices: Map<Option, number | undefined> = new Map();

  constructor(unit: PricedNode) {
    this.#unit = unit;
  }

  /** Of one, with what it starts with. Nothing if that is past a limit. */
  priceOf(option: Option): number | undefined {
    if (!this.#prices.has(option))
      this.#prices.set(
        option,
        trialNode(option, { uid: option.uid, count: 1, options: this.itemsUnder(option) }, this.#unit)
          ?.points,
      );
    return this.#prices.get(option);
  }

  itemsUnder(owner: Unit | Option): readonly SelectedItem[] {
    const items =
      this.#items.get(owner) ??
      [...this.#filled(owner.options, []).counts].map(([{ option, groups }, count]) => ({
        uid: option.uid,
        count,
        ...wayThrough(groups.map(({ uid }) => uid).filter(Boolean)),
        options: this.itemsUnder(option),
      }));
    this.#items.set(owner, items);
    return items;
  }

  /** Inner groups are filled before the group around them. */
  #filled(choices: readonly Choice[], groups: readonly Group[]): { slots: GroupedOption[]; counts: Counts } {
    const slots: GroupedOption[] = [];
    const counts = new Map<GroupedOption, number>();
    for (const choice of choices) {
      if (choice.isWithheld) continue;
      if (choice.kind === "option") {
        const slot = { option: choice, groups };
        slots.push(slot);
        if (startingCount(choice) > 0) counts.set(slot, startingCount(choice));
        continue;
      }
      const inner = this.#filled(choice.options, [...groups, choice]);
      for (const slot of inner.slots) slots.push(slot);
      for (const [slot, count] of this.#mended(choice, inner.slots, inner.counts)) counts.set(slot, count);
    }
    return { slots, counts };
  }

  /** Makes the change that brings a group nearest to its limits, for as long as one helps. */
  #mended(group: Group, slots: readonly GroupedOption[], start: Counts): Counts {
    let best = this.#weighed(group, start);
    if (best.distance === 0) return start;
    const byPrice = slots.toSorted((a, b) => Math.abs(this.#each(a)) - Math.abs(this.#each(b)));
    const defaults = slots.filter(({ option }) => option.isDefault);
    const tried = [...new Set([...defaults, ...byPrice.slice(0, MOST_TRIED), ...byPrice.slice(-MOST_TRIED)])];
    for (let step = 0; step < MOST_STEPS && best.distance > 0; step++) {
      const before = best;
      for (const counts of this.#changes(group, tried, before.counts)) {
        const next = this.#weighed(group, counts);
        if (next.distance < best.distance) best = next;
      }
      if (best === before) break;
    }
    return best.counts;
  }

  /** Fewer of a default, or more of an option, alone or in place of another; defaults first, and then the cheapest. */
  *#changes(group: Group, slots: readonly GroupedOption[], counts: Counts): Generator<Counts> {
    const { count, points } = this.#sums(counts).get(group) ?? { count: innerGroups(group), points: 0 };
    const spare = [...counts].filter(([{ option }, taken]) => taken > option.minCount);
    const over = count - (group.maxCount ?? count);
    for (const [slot, had] of over > 0 ? spare : []) {
      const fewer = new Map(counts).set(slot, Math.max(slot.option.minCount, had - over));
      if (fewer.get(slot) === 0) fewer.delete(slot);
      yield fewer;
    }
    for (const slot of slots) {
      const taken = counts.get(slot) ?? 0;
      const room = (slot.option.maxCount ?? Number.POSITIVE_INFINITY) - taken;
      if (room < 1) continue;
      const forCost = Math.ceil((group.minCost - points) / this.#each(slot));
      for (const more of [1, group.minCount - count, forCost])
        if (more > 0 && Number.isFinite(more)) yield new Map(counts).set(slot, taken + Math.min(more, room));
      for (const [other, had] of spare) {
        if (other === slot) continue;
        const swapped = new Map(counts).set(slot, taken + 1).set(other, had - 1);
        if (had === 1) swapped.delete(other);
        yield swapped;
      }
    }
  }

  /** How far a group, and those inside it that hold anything, are from their limits. */
  #weighed(group: Group, counts: Counts): { counts: Counts; distance: number } {
    const sums = this.#sums(counts, group);
    if (!sums.has(group)) sums.set(group, { count: innerGroups(group), points: 0 });
    let distance = 0;
    for (const [{ minCount, maxCount, minCost, maxCost }, { count, points }] of sums)
      distance += COUNT_WEIGHT * outside(count, minCount, maxCount) + outside(points, minCost, maxCost);
    return { counts, distance };
  }

  #sums(counts: Counts, outermost?: Group): Map<Group, { count: number; points: number }> {
    const sums = new Map<Group, { count: number; points: number }>();
    for (const [slot, count] of counts)
      for (const group of slot.groups.slice(outermost ? slot.groups.indexOf(outermost) : 0)) {
        const sum = sums.get(group) ?? { count: innerGroups(group), points: 0 };
        sums.set(group, {
          count: sum.count + (group === slot.groups.at(-1) ? count : 0),
          points: sum.points + count * this.#each(slot),
        });
      }
    return sums;
  }

  #each({ option }: GroupedOption): number {
    return this.priceOf(option) ?? Number.MAX_SAFE_INTEGER;
  }
}

function outside(value: number, least: number, most: number | null): number {
  return Math.max(0, least - value, value - (most ?? value));
}

/** A default that is limited per model is taken as often as it may be. */
function startingCount({ isDefault, minCount, maxCount, maxPerModels }: Option): number {
  return Math.max(
    minCount,
    isDefault ? Math.min(maxCount ?? 1, maxPerModels ? Number.POSITIVE_INFINITY : 1) : 0,
  );
}
