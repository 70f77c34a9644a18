// An army as the builder holds it, and every edit to it. Each gives a new army, so undoing is only remembering.

import {
  type Army,
  type ArmyNode,
  evaluate,
  newUnit,
  type Ruleset,
  type SelectedItem,
  type Selection,
  type Unit,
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
  readonly item: BuiltItem;
}

export interface BuiltArmy {
  readonly name: string;
  readonly size: number;
  /** "" is the ruleset's default. */
  readonly validator: string;
  readonly ruleset: { readonly uid: string; readonly revision: number; readonly name: string };
  readonly units: readonly KeyedUnit[];
  /** The tournament that it is built for, whose terms it follows. */
  readonly tournament?: {
    readonly id: string;
    readonly name: string;
    readonly closesAt?: string;
    /** As the tournament names it. */
    readonly validator?: string;
    readonly isRevealed?: true;
  };
}

/** A unit by its key, and then an option at each depth by its position. */
export interface ItemAddress {
  readonly key: number;
  readonly path: readonly number[];
}

export function selectionFor({ name, size, ruleset, units }: BuiltArmy): Selection {
  return { name, size, ruleset, units: units.map(({ item }) => item) };
}

export function jsonOf(army: BuiltArmy): string {
  return JSON.stringify(selectionFor(army));
}

export function armyFrom({ name, size, units }: Selection, ruleset: Ruleset, validator = ""): BuiltArmy {
  const { uid, revision, defaultArmyName, defaultArmySize } = ruleset;
  return {
    name: name ?? defaultArmyName,
    size: size ?? defaultArmySize,
    validator,
    ruleset: { uid, revision, name: ruleset.name },
    units: evaluate({ units }, ruleset).units.map((node, index) => ({ key: index + 1, item: itemOf(node) })),
  };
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
    units: units.map((node) => ({ key: army.units[node.position]?.key ?? 0, item: itemOf(node) })),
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
  return { ...army, units: army.units.toSpliced(position, 0, { key, item }) };
}

export function addUnit(army: BuiltArmy, unit: Unit): BuiltArmy {
  return withEntry(army, itemFrom(newUnit(unit)), army.units.length);
}

export function positionOf({ units }: BuiltArmy, key: number): number {
  return units.findIndex((entry) => entry.key === key);
}

export function duplicateUnit(army: BuiltArmy, key: number): BuiltArmy {
  const position = positionOf(army, key);
  const entry = army.units[position];
  return entry ? withEntry(army, entry.item, position + 1) : army;
}

export function removeUnit(army: BuiltArmy, key: number): BuiltArmy {
  return { ...army, units: army.units.filter((entry) => entry.key !== key) };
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
    entry.key === key ? { key, item: changed(entry.item, path) } : entry,
  );
  return { ...army, units };
}

export function setting(values: Partial<Pick<BuiltItem, "count" | "nickname" | "notes">>): ItemChange {
  return (item) => ({ ...item, ...values });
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
