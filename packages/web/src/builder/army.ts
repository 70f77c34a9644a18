// An army as the builder holds it, and every edit to it. Each gives a new army, so undoing is only remembering.

import {
  type Army,
  type ArmyNode,
  evaluate,
  type OptionOffer,
  optionsAround,
  optionsAtSize,
  type Ruleset,
  type SelectedItem,
  type Selection,
  unitOf,
  wayOf,
} from "#core/browser.ts";

export interface BuiltItem extends SelectedItem {
  readonly name: string;
  readonly count: number;
  readonly options: readonly BuiltItem[];
}

export interface KeyedUnit {
  /** Stays with a unit wherever that is moved. */
  readonly key: number;
  /** Tells it from a removed unit that had its key. Those that an army began with have none. */
  readonly addedAt?: number;
  readonly item: BuiltItem;
  /** The key of the unit that it has joined. */
  readonly joins?: number;
}

export interface BuiltArmy {
  readonly name: string;
  readonly size: number;
  /** "" is the ruleset's default. */
  readonly validator: string;
  readonly ruleset: { readonly uid: string; readonly revision: number; readonly name: string };
  /** Present just if its revision has factions. */
  readonly faction?: { readonly id: string; readonly name: string };
  readonly units: readonly KeyedUnit[];
  /** The tournament that it is built for, whose terms it follows. */
  readonly tournament?: {
    readonly id: string;
    readonly name: string;
    readonly closesAt?: string;
    /** As the tournament names it. */
    readonly validator?: string;
    /** The ids of the only ones that it allows. */
    readonly factions?: readonly string[];
    readonly isRevealed?: true;
  };
}

/** A unit by its key, and then an option at each depth by its position. */
export interface ItemAddress {
  readonly key: number;
  readonly path: readonly number[];
}

export function selectionFor(army: BuiltArmy): Selection {
  const { name, size, ruleset, faction } = army;
  const units = army.units.map(({ item, joins }) =>
    joins === undefined ? item : { ...item, joins: positionOf(army, joins) },
  );
  return { name, size, ruleset, faction: faction?.id, units };
}

export function jsonOf(army: BuiltArmy): string {
  return JSON.stringify(selectionFor(army));
}

export function armyFrom(selection: Selection, ruleset: Ruleset, validator = ""): BuiltArmy {
  const { uid, revision, defaultArmyName, defaultArmySize } = ruleset;
  const tree = evaluate(selection, ruleset);
  return {
    name: selection.name ?? defaultArmyName,
    size: selection.size ?? defaultArmySize,
    validator,
    ruleset: { uid, revision, name: ruleset.name },
    faction: factionOf(tree),
    units: tree.units.map((node) => {
      const host = tree.units[node.selected?.joins ?? -1];
      return { key: node.position + 1, item: itemOf(node), joins: host && host.position + 1 };
    }),
  };
}

export function factionOf({ faction }: Army): BuiltArmy["faction"] {
  return faction && { id: faction.id, name: faction.name };
}

export function itemOf(
  node: ArmyNode,
  options: readonly BuiltItem[] = node.options.map((option) => itemOf(option)),
): BuiltItem {
  const { uid, name, count, selected } = node;
  return { uid, name, count, ...wayOf(node), options, nickname: selected?.nickname, notes: selected?.notes };
}

/** With its units just as its tree has them, so that a position means the same in both. */
export function settled(army: BuiltArmy, { units }: Army): BuiltArmy {
  return {
    ...army,
    units: units.map((node) => ({ key: 0, ...army.units[node.position], item: itemOf(node) })),
  };
}

export function addressOf({ units }: BuiltArmy, node: ArmyNode): ItemAddress {
  const pathTo = ({ parent, position }: ArmyNode): number[] => (parent ? [...pathTo(parent), position] : []);
  return { key: units[unitOf(node).position]?.key ?? 0, path: pathTo(node) };
}

function itemFrom({ options = [], name, count = 1, ...item }: SelectedItem): BuiltItem {
  return { ...item, name: name ?? item.uid, count, options: options.map(itemFrom) };
}

function withEntry(army: BuiltArmy, item: BuiltItem, position: number): BuiltArmy {
  const key = Math.max(0, ...army.units.map((entry) => entry.key)) + 1;
  return { ...army, units: army.units.toSpliced(position, 0, { key, addedAt: Date.now(), item }) };
}

export function addUnit(army: BuiltArmy, start: SelectedItem): BuiltArmy {
  return withEntry(army, itemFrom(start), army.units.length);
}

export function positionOf({ units }: BuiltArmy, key: number): number {
  return units.findIndex((entry) => entry.key === key);
}

/** The copy has joined nothing, and nothing has joined it. */
export function duplicateUnit(army: BuiltArmy, key: number): BuiltArmy {
  const position = positionOf(army, key);
  const entry = army.units[position];
  return entry ? withEntry(army, entry.item, position + 1) : army;
}

export function removeUnit(army: BuiltArmy, key: number): BuiltArmy {
  const units = army.units
    .filter((entry) => entry.key !== key)
    .map((entry) => (entry.joins === key ? { ...entry, joins: undefined } : entry));
  return { ...army, units };
}

/** With no `host`, it leaves the unit that it had joined. */
export function joinUnit(army: BuiltArmy, key: number, host: number | undefined): BuiltArmy {
  return {
    ...army,
    units: army.units.map((entry) => (entry.key === key ? { ...entry, joins: host } : entry)),
  };
}

export function swapUnits(army: BuiltArmy, key: number, otherKey: number): BuiltArmy {
  const [from, to] = [positionOf(army, key), positionOf(army, otherKey)];
  const [one, other] = [army.units[from], army.units[to]];
  return one && other ? { ...army, units: army.units.with(from, other).with(to, one) } : army;
}

export type ItemChange = (item: BuiltItem) => BuiltItem;

export function changeItem(army: BuiltArmy, { key, path }: ItemAddress, change: ItemChange): BuiltArmy {
  const changed = (item: BuiltItem, [position, ...rest]: readonly number[]): BuiltItem =>
    position === undefined
      ? change(item)
      : {
          ...item,
          options: item.options.map((option, index) => (index === position ? changed(option, rest) : option)),
        };
  const units = army.units.map((entry) =>
    entry.key === key ? { ...entry, item: changed(entry.item, path) } : entry,
  );
  return { ...army, units };
}

export function setting(values: Partial<Pick<BuiltItem, "count" | "nickname" | "notes">>): ItemChange {
  return (item) => ({ ...item, ...values });
}

/** Gives a unit another size, which its options follow. */
export function resizing(tree: Army, unit: ArmyNode, count: number): ItemChange {
  return (item) => ({ ...item, count, options: optionsAtSize(tree, unit, count).map(itemFrom) });
}

/** Sets the count of an option at its position, or takes it if it has none. Others in its group may make up for that. */
export function counting(owner: ArmyNode, offer: OptionOffer, position: number, count: number): ItemChange {
  const more = count - (owner.options[position]?.count ?? 0);
  const options = optionsAround(owner, offer.definition, more).map(itemFrom);
  const own = options[position];
  return (item) => ({
    ...item,
    options: own
      ? options.with(position, { ...own, count })
      : [...options, itemFrom({ ...offer.start, count })],
  });
}

/** Drops the options at these positions, and takes another. */
export function replacing(positions: readonly number[], taken?: SelectedItem): ItemChange {
  return (item) => ({
    ...item,
    options: [
      ...item.options.filter((_, index) => !positions.includes(index)),
      ...(taken ? [itemFrom(taken)] : []),
    ],
  });
}
