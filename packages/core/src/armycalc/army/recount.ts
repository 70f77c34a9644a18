// How the other options follow when a player changes a count. This only proposes: check-items.ts says what is legal.

import { unitsByUid } from "../ruleset/lookup.ts";
import { type Choice, type Group, innerGroups, type Option, type Part, type Unit } from "../ruleset/model.ts";
import type { SelectedItem } from "./selection.ts";
import { Starter } from "./starting.ts";
import { type Army, type ArmyNode, itemOf, type PricedNode, unitOf, wayTo } from "./tree.ts";

/** One of a holder's own options, with the count that it is to have. */
interface Share {
  readonly option: Option;
  /** The same at the unit's coming size. */
  readonly next: Option;
  readonly groups: readonly Group[];
  readonly had: number;
  count: number;
}

/** A unit's options at another size. Only a limit that the size moves changes a count. */
export function optionsAtSize(army: Army, unit: ArmyNode, count: number): SelectedItem[] {
  const listed = unitsByUid(army.ruleset).get(unit.uid);
  return listed && unit.definition
    ? resized(unit, army.adapt(listed, { ...itemOf(unit), count }, unit.position))
    : unit.options.map(itemOf);
}

/** An item's options, in their places, once the others have made up for `more` of one. That one is left as it is. */
export function optionsAround(owner: ArmyNode, option: Option, more: number): SelectedItem[] {
  if (!owner.definition) return owner.options.map(itemOf);
  const { others, room } = swapIn(owner, option);
  if (more > 0) spread(others, -Math.max(0, more - Math.max(0, room)));
  else if (room <= 0 && !option.isDefault)
    spread(others.filter(({ next, had }) => next.isDefault || had > 0).slice(0, 1), Math.max(0, room - more));
  return itemsOf(owner, others);
}

/** In a full group that is limited per model, the option that gives way to one more of this. */
export function yieldingTo(owner: PricedNode, option: Option): Option | undefined {
  const { others, room } = swapIn(owner, option);
  return room === 0 ? others.find(({ had, next }) => had > next.minCount)?.option : undefined;
}

function swapIn(owner: PricedNode, option: Option): { others: Share[]; room: number } {
  for (const [group, { count, groups }] of owner.tallies ?? [])
    if (group.kind === "group" && group.maxPerModels && group.options.includes(option)) {
      const shares = sharesIn(owner, group, group, [...groups, group]);
      return {
        others: shares.filter((share) => share.option !== option),
        room: (group.maxCount ?? 0) - count,
      };
    }
  return { others: [], room: Number.POSITIVE_INFINITY };
}

function resized(owner: PricedNode, next: Unit | Option): SelectedItem[] {
  const all: Share[] = [];
  const follow = (holder: Part, coming: Part, groups: readonly Group[]): void => {
    const shares = sharesIn(owner, holder, coming, groups);
    for (const share of shares) {
      all.push(share);
      if (isMoved(share.option, share.next))
        share.count = within(
          share.next,
          share.had,
          share.next.isDefault && share.had === share.option.maxCount,
        );
    }
    if (
      holder.kind === "group" &&
      (isMoved(holder, coming) || shares.some(({ had, count }) => had !== count))
    ) {
      const had = owner.tallies?.get(holder)?.count ?? 0;
      const has = shares.reduce((sum, { count }) => sum + count, innerGroups(holder));
      const isFilled =
        had === holder.maxCount && shares.some((share) => share.next.isDefault && share.had > 0);
      spread(shares, within(coming, has, isFilled) - has);
    }
    for (const [at, choice] of holder.options.entries())
      if (choice.kind === "group") follow(choice, coming.options[at] ?? choice, [...groups, choice]);
  };
  follow(owner.definition, next, []);
  return itemsOf(owner, all, resized);
}

function isMoved(part: Part, next: Part): boolean {
  return part.minCount !== next.minCount || part.maxCount !== next.maxCount;
}

/** What was filled to its limit by a default stays so. */
function within({ minCount, maxCount }: Part, count: number, isFilled = false): number {
  const most = maxCount ?? Math.max(count, minCount);
  return isFilled && count > 0 ? most : Math.max(minCount, Math.min(most, count));
}

function rowsOf(owner: PricedNode, option: Choice): ArmyNode[] {
  return owner.options.filter((node) => (node.definition ?? node.option) === option);
}

/** In the order that they take up a difference: the default, and then the most taken. */
function sharesIn(owner: PricedNode, holder: Part, coming: Part, groups: readonly Group[]): Share[] {
  return holder.options
    .flatMap((option, at): Share | [] => {
      const next = coming.options[at];
      if (option.kind !== "option" || next?.kind !== "option") return [];
      const had = owner.tallies?.get(option)?.count ?? 0;
      return option.isWithheld && had === 0 ? [] : { option, next, groups, had, count: had };
    })
    .sort((a, b) => Number(b.next.isDefault ?? 0) - Number(a.next.isDefault ?? 0) || b.had - a.had);
}

/** Each in turn takes as much of a difference as its own limits allow. */
function spread(shares: readonly Share[], difference: number): void {
  let left = difference;
  for (const share of shares) {
    const { count, next } = share;
    const step =
      left < 0
        ? Math.max(left, Math.min(0, next.minCount - count))
        : Math.min(left, Math.max(0, (next.maxCount ?? Number.POSITIVE_INFINITY) - count));
    share.count += step;
    left -= step;
  }
}

/** Of an option that is listed more than once, the last rows lose first. What is newly taken comes last. */
function itemsOf(owner: PricedNode, shares: readonly Share[], under?: typeof resized): SelectedItem[] {
  const items = owner.options.map(itemOf);
  for (const { option, next, groups, had, count } of shares) {
    const rows = had + count > 0 ? rowsOf(owner, option) : [];
    let left = count;
    for (const row of rows) {
      const own = row === rows.at(-1) ? left : Math.min(left, row.count);
      left -= own;
      items[row.position] = {
        ...itemOf(row),
        count: own,
        ...(under && row.definition && { options: under(row, next) }),
      };
    }
    if (left === 0) continue;
    const options = new Starter(unitOf(owner) as PricedNode).itemsUnder(next);
    items.push({ uid: option.uid, count: left, ...wayTo(groups, owner.definition), options });
  }
  return items;
}
