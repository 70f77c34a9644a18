// An army as the builder holds it, and every edit to it. Each gives a new army, so undoing is only remembering.

import {
  type ItemReport,
  newUnit,
  priceArmy,
  type Ruleset,
  type SelectedItem,
  type Selection,
  type Unit,
} from "#core/browser.ts";

/** It keeps its name, to be shown if a later revision lacks it. */
export interface Item extends SelectedItem {
  readonly name: string;
  readonly count: number;
  readonly options: readonly Item[];
}

export interface Entry {
  /** Stays with a unit wherever that is moved. */
  readonly key: number;
  readonly item: Item;
}

export interface Army {
  readonly name: string;
  readonly size: number;
  /** "" is the ruleset's default. */
  readonly validator: string;
  readonly ruleset: { readonly uid: string; readonly revision: number; readonly name: string };
  readonly units: readonly Entry[];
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
export interface Address {
  readonly key: number;
  readonly path: readonly number[];
}

export function selectionFor({ name, size, ruleset, units }: Army): Selection {
  return { name, size, ruleset, units: units.map(({ item }) => item) };
}

export function armyFrom({ name, size, units }: Selection, ruleset: Ruleset, validator = ""): Army {
  const { uid, revision, defaultArmyName, defaultArmySize } = ruleset;
  return {
    name: name ?? defaultArmyName,
    size: size ?? defaultArmySize,
    validator,
    ruleset: { uid, revision, name: ruleset.name },
    units: units.map((item, index) => ({ key: index + 1, item: settled(item, ruleset) })),
  };
}

type Given = SelectedItem & { readonly name?: string };

/** A unit just as its report lists it, so that a position means the same in the army, its pricing and a finding. */
export function settled(unit: Given, ruleset: Ruleset): Item {
  const names = new Map<string, string>();
  const plain = ({ uid, name, count = 1, group, within, options = [] }: Given): Item => {
    if (name) names.set(uid, name);
    return { uid, name: name ?? uid, count, group, within, options: options.map(plain) };
  };
  const listed = ({ uid, name, count, group, within, options, unknown }: ItemReport): Item => ({
    uid,
    name: (unknown && names.get(uid)) || name,
    count,
    group,
    within,
    options: options.map(listed),
  });
  const given = plain(unit);
  const [report] = priceArmy({ units: [unit] }, ruleset).units;
  return { ...(report ? listed(report) : given), nickname: unit.nickname, notes: unit.notes };
}

function withEntry(army: Army, item: Item, position: number): Army {
  const key = Math.max(0, ...army.units.map((entry) => entry.key)) + 1;
  return { ...army, units: army.units.toSpliced(position, 0, { key, item }) };
}

export function addUnit(army: Army, unit: Unit, ruleset: Ruleset): Army {
  return withEntry(army, settled({ ...newUnit(unit), name: unit.name }, ruleset), army.units.length);
}

export function positionOf({ units }: Army, key: number): number {
  return units.findIndex((entry) => entry.key === key);
}

export function duplicateUnit(army: Army, key: number): Army {
  const position = positionOf(army, key);
  const entry = army.units[position];
  return entry ? withEntry(army, entry.item, position + 1) : army;
}

export function removeUnit(army: Army, key: number): Army {
  return { ...army, units: army.units.filter((entry) => entry.key !== key) };
}

export function swapUnits(army: Army, key: number, otherKey: number): Army {
  const [from, to] = [positionOf(army, key), positionOf(army, otherKey)];
  const [one, other] = [army.units[from], army.units[to]];
  return one && other ? { ...army, units: army.units.with(from, other).with(to, one) } : army;
}

export type Change = (item: Item) => Given;

export function changeItem(army: Army, { key, path }: Address, change: Change, ruleset: Ruleset): Army {
  const changed = (item: Item, [position, ...rest]: readonly number[]): Given =>
    position === undefined
      ? change(item)
      : {
          ...item,
          options: item.options.map((option, index) => (index === position ? changed(option, rest) : option)),
        };
  const units = army.units.map((entry) =>
    entry.key === key ? { key, item: settled(changed(entry.item, path), ruleset) } : entry,
  );
  return { ...army, units };
}

export function setting(values: Partial<Pick<Item, "count" | "nickname" | "notes">>): Change {
  return (item) => ({ ...item, ...values });
}

/** Drops the options at these positions, and takes another. */
export function replacing(positions: readonly number[], taken?: SelectedItem): Change {
  return (item) => ({
    ...item,
    options: [...item.options.filter((_, index) => !positions.includes(index)), ...(taken ? [taken] : [])],
  });
}
