// Looks each selected item up in the ruleset, and adds what is compulsory. Nothing is priced or judged yet.

import { Halt } from "../../findings/words.ts";
import { append, indexed, SHORT_LIST } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import { findChoice } from "../ruleset/find-choice.ts";
import type { Choice, Group, Option, Unit } from "../ruleset/model.ts";
import { ZERO } from "./price.ts";
import { flattened, nestedUnder, type SelectedItem, wayThrough } from "./selection.ts";
import type { ArmyNode, PricedNode, Stray, UnpricedNode } from "./tree.ts";

const NONE: readonly never[] = [];

/** Selected items, by what holds their choice and by its position there. */
type Matches = Map<Unit | Choice, Map<number, SelectedItem[]>>;

/** The positions of the choices that count whether or not they are selected. */
function alwaysCounted(choices: readonly Choice[]): number[] {
  const positions: number[] = [];
  choices.forEach(({ kind, minCount }, position) => {
    if (kind === "group" || minCount) positions.push(position);
  });
  return positions;
}

const alwaysCountedOfMany = indexed(alwaysCounted);

export function unpricedNode(
  selected: SelectedItem,
  parent: ArmyNode | undefined,
  position: number,
  groups: readonly string[] = NONE,
  option?: Option,
): UnpricedNode {
  const { uid, count = 1 } = selected;
  const name = option?.name ?? selected.name ?? uid;
  const node: UnpricedNode = {
    definition: undefined,
    uid,
    name,
    count,
    points: 0,
    selected,
    parent,
    position,
    options: [],
    way: wayThrough(groups),
    option,
  };
  for (const [inner, way] of flattened(nestedUnder(selected)))
    node.options.push(unpricedNode(inner, node, node.options.length, way));
  return node;
}

/** Grows nodes within the limits on one army. Past them, it throws a Halt. */
export class Grower {
  #items = 0;
  #characters = 0;

  node<Definition extends Unit | Option>(
    definition: Definition,
    selected: SelectedItem | undefined,
    parent: PricedNode | undefined,
    position: number,
    groups: readonly Group[] = NONE,
  ): PricedNode<Definition> {
    const { uid, name, profiles = NONE, terms = NONE, tags = NONE } = definition;
    this.#items += profiles.length + terms.length + tags.length;
    this.#spend(groups.reduce((sum, group) => sum + group.uid.length, uid.length + name.length));
    const count = selected?.count ?? Math.max(1, definition.minCount);
    const node: PricedNode<Definition> = {
      definition,
      uid,
      name,
      count,
      points: 0,
      selected,
      parent,
      position,
      options: [],
      groups,
      tallies: undefined,
      strays: [],
    };
    if (definition.options.length === 0 && !selected?.options?.length) return node;
    const matches: Matches = new Map();
    if (selected) match(nestedUnder(selected), definition, definition, matches, node.strays);
    node.tallies = new Map();
    this.#choices(node, definition, NONE, matches);
    keepUnpriced(node);
    return node;
  }

  /** Gives the count of a holder's choices. Options that are not taken are not even visited. */
  #choices(node: PricedNode, holder: Unit | Choice, groups: readonly Group[], matches: Matches): number {
    if (holder.options.length === 0) return 0;
    const matched = matches.get(holder);
    const always = (holder.options.length > SHORT_LIST ? alwaysCountedOfMany : alwaysCounted)(holder.options);
    let total = 0;
    for (const position of matched
      ? [...new Set([...always, ...matched.keys()])].sort((a, b) => a - b)
      : always) {
      const [choice, selected = NONE] = [holder.options[position], matched?.get(position)];
      if (!choice) continue;
      if (choice.kind === "group") this.#spend(0);
      const count =
        choice.kind === "group"
          ? this.#choices(node, choice, [...groups, choice], matches)
          : this.#option(node, choice, selected, groups);
      node.tallies?.set(choice, { count, points: ZERO, groups, selected });
      total += choice.kind === "group" ? 1 : count;
    }
    return total;
  }

  /** An army may list an option more than once, or omit one that is compulsory. */
  #option(
    parent: PricedNode,
    option: Option,
    items: readonly SelectedItem[],
    groups: readonly Group[],
  ): number {
    let total = 0;
    for (const selected of items.length > 0 || option.isNeverAdded ? items : [undefined]) {
      if (selected?.count === 0) continue;
      const node = this.node(option, selected, parent, parent.options.length, groups);
      parent.options.push(node);
      total += node.count;
    }
    return total;
  }

  #spend(characters: number): void {
    this.#characters += characters;
    if (this.#characters > LIMITS.armyCharacters) throw new Halt("army.too-large", { cause: "characters" });
    if (++this.#items > LIMITS.armyItems) throw new Halt("army.too-large", { cause: "items" });
  }
}

function keepUnpriced(node: PricedNode): void {
  const { options, strays, tallies = [] } = node;
  for (const stray of strays)
    for (const [selected, groups] of stray.fault === "unknown"
      ? flattened([stray.selected], stray.groups)
      : NONE)
      options.push(unpricedNode(selected, node, options.length, groups));
  for (const [choice, { count, selected, groups }] of tallies) {
    const last = selected.at(-1);
    if (last && choice.kind === "option" && count === 0 && choice.minCount > 0)
      options.push(
        unpricedNode(last, node, options.length, groups.map(({ uid }) => uid).filter(Boolean), choice),
      );
  }
}

/** Finds the choice that each item names, and notes those that name none or several. */
function match(
  items: readonly SelectedItem[],
  owner: Unit | Option,
  holder: Unit | Choice,
  matches: Matches,
  strays: Stray[],
  groups: readonly string[] = NONE,
): void {
  for (const selected of items) {
    if (selected.isGroup && !selected.uid) {
      match(nestedUnder(selected), owner, holder, matches, strays, groups);
      continue;
    }
    const found = choiceFor(selected, owner, holder);
    if (!found || (selected.isGroup && found.choice.kind === "option")) {
      strays.push({ fault: "unknown", selected, holder, groups });
      continue;
    }
    if (found.ambiguous) strays.push({ fault: "ambiguous", selected, holder, groups });
    const beside = matches.get(found.holder) ?? new Map<number, SelectedItem[]>();
    matches.set(found.holder, beside);
    append(beside, found.position, selected);
    if (found.choice.kind === "group")
      match(nestedUnder(selected), owner, found.choice, matches, strays, [...groups, selected.uid]);
  }
}

/** A group can be written as an option that holds others. One that holds none means its namesake inside, and cannot be counted. */
function choiceFor(
  { uid, isGroup, options, count }: SelectedItem,
  owner: Unit | Option,
  holder: Unit | Choice,
): ReturnType<typeof findChoice> {
  const found = findChoice(owner, holder, uid);
  if (found?.choice.kind !== "group" || isGroup || options?.length || count === 0) return found;
  const inner = findChoice(owner, found.choice, uid);
  if (inner?.choice.kind === "option") return inner;
  return count === undefined ? found : undefined;
}
