// A ruleset in parts, for a reader that cannot wait for all of it.

import { append, indexed } from "../../indexed.ts";
import { folded } from "../../text/wording.ts";
import { termsGiven, variablesOf } from "./changes.ts";
import { footingOf, isFor, type Lineage, lineageOf, rulesFor } from "./factions.ts";
import type { Faction, GameChange } from "./game-schema.ts";
import { categoryOrder, mainCategory, thumbnailsByName } from "./lookup.ts";
import { eachChoice, type Part, type Ruleset, type Unit } from "./model.ts";
import { findTerm } from "./terms.ts";

/** Some of a ruleset's units, with their pictures, profiles and terms. */
export type Excerpt = Pick<Ruleset, "units" | "thumbnails" | "tables" | "glossary">;

export interface Outline {
  /** Without what an excerpt holds, display scripts, or the rules and changes of any one faction. */
  readonly ruleset: Ruleset;
  /** Main categories first, in their order. */
  readonly categories: readonly string[];
}

export interface UnitQuery {
  /** Words that must all stand in a unit's name or categories, in any case and with any accents. */
  readonly search?: string;
  readonly category?: string;
}

export function outlineOf(ruleset: Ruleset): Outline {
  return { ruleset: partOf(ruleset, []), categories: categoriesOf(ruleset) };
}

/** Those that its units have, the main ones first. */
export function categoriesOf(ruleset: Ruleset): string[] {
  const mains = new Set(ruleset.units.map(mainCategory));
  const ordered = [...categoryOrder(ruleset).keys()].filter((category) => mains.has(category));
  return [...new Set([...ordered, ...ruleset.units.flatMap((unit) => unit.categories)])];
}

/** All that an army of one faction needs: its units and its allies', and the rules and changes that can hold for it. */
export function forFaction(ruleset: Ruleset, faction: Faction): Ruleset {
  const units = ruleset.units.filter((unit) => footingOf(ruleset, faction, unit));
  return partOf(ruleset, units, faction);
}

export function mayHold({ when = {} }: GameChange, lineage: Lineage): boolean {
  return (
    isFor(when, lineage) ||
    Boolean(when.army ?? when.categories ?? when.units ?? when.options ?? when.joined ?? when.models)
  );
}

function partOf(ruleset: Ruleset, units: readonly Unit[], faction?: Faction): Ruleset {
  const lineage: Lineage = faction ? lineageOf(ruleset, faction) : new Set();
  const rules = rulesFor(ruleset, faction);
  return {
    ...ruleset,
    ...excerptOf(ruleset, units),
    displays: [],
    lists: undefined,
    ...(ruleset.rules && { rules: [...rules.values()], rulePositions: [...rules.keys()] }),
    changes: ruleset.changes?.filter((change) => mayHold(change, lineage)),
    categories: [...categoryOrder(ruleset).keys()],
  };
}

export function excerptOf(ruleset: Ruleset, units: readonly Unit[]): Excerpt {
  const pictures = thumbnailsByName(ruleset);
  const thumbnails = [...new Set(units.flatMap(({ thumbnail }) => pictures.get(thumbnail) ?? []))];
  if (!ruleset.tables && !ruleset.glossary) return { units, thumbnails };
  const [named, terms] = [new Map<string, string[]>(), new Set<string>()];
  const take = ({ profiles = [], terms: own = [] }: Part): void => {
    for (const { table, name } of profiles) append(named, table, name);
    for (const text of own) terms.add(text);
  };
  for (const unit of units) {
    take(unit);
    eachChoice(unit.options, take);
    for (const change of variablesOf(ruleset, unit).changes)
      for (const text of termsGiven(change)) terms.add(text);
  }
  const tables = ruleset.tables?.map((table) => {
    const names = new Set(named.get(table.name));
    return { ...table, rows: table.rows.filter(({ name }) => names.has(name)) };
  });
  for (const text of tables?.flatMap(({ rows }) => rows.flatMap((row) => row.terms ?? [])) ?? [])
    terms.add(text);
  const used = new Set([...terms].map((text) => findTerm(ruleset, text)));
  return { units, thumbnails, tables, glossary: ruleset.glossary?.filter((entry) => used.has(entry)) };
}

/** A ruleset in part, with the units of an excerpt that it lacks. */
export function withExcerpt(ruleset: Ruleset, excerpt: Excerpt): Ruleset {
  const joined = <Item>(
    own: readonly Item[] = [],
    more: readonly Item[] = [],
    keyOf: (item: Item) => string,
  ): Item[] => [...new Map([...own, ...more, ...own].map((item) => [keyOf(item), item])).values()];
  return {
    ...ruleset,
    units: joined(ruleset.units, excerpt.units, ({ uid }) => uid),
    thumbnails: joined(ruleset.thumbnails, excerpt.thumbnails, ({ name }) => name),
    glossary: ruleset.glossary && joined(ruleset.glossary, excerpt.glossary, ({ term }) => term),
    tables: ruleset.tables?.map((table, at) => ({
      ...table,
      rows: joined(table.rows, excerpt.tables?.[at]?.rows, ({ name }) => name),
    })),
  };
}

const searchable = indexed((ruleset: Ruleset) => {
  const order = categoryOrder(ruleset);
  return ruleset.units
    .map((unit) => ({
      unit,
      rank: order.get(mainCategory(unit)) ?? 0,
      text: folded(`${unit.name} ${unit.categories.join(" ")}`),
    }))
    .sort((a, b) => a.rank - b.rank);
});

/** By main category, and then in the ruleset's order. */
export function findUnits(ruleset: Ruleset, { search = "", category }: UnitQuery): Unit[] {
  const words = folded(search).split(/\s+/);
  return searchable(ruleset)
    .filter(
      ({ unit, text }) =>
        (!category || mainCategory(unit) === category || unit.categories.includes(category)) &&
        words.every((word) => text.includes(word)),
    )
    .map(({ unit }) => unit);
}
