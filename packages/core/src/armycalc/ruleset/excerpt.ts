// A ruleset in parts, for a reader that cannot wait for all of it.

import { indexed } from "../../indexed.ts";
import { folded } from "../../text/wording.ts";
import { categoryOrder, mainCategory, thumbnailsByName } from "./lookup.ts";
import type { Ruleset, Unit } from "./model.ts";

/** Some of a ruleset's units, with their pictures. */
export type Excerpt = Pick<Ruleset, "units" | "thumbnails">;

export interface Outline {
  /** Without units, pictures or display scripts. With an excerpt, it judges an army of that excerpt's units. */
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
  const categories = new Set([
    ...categoryOrder(ruleset).keys(),
    ...ruleset.units.flatMap((unit) => unit.categories),
  ]);
  return { ruleset: { ...ruleset, units: [], thumbnails: [], displays: [] }, categories: [...categories] };
}

export function excerptOf(ruleset: Ruleset, units: readonly Unit[]): Excerpt {
  const pictures = thumbnailsByName(ruleset);
  return { units, thumbnails: [...new Set(units.flatMap(({ thumbnail }) => pictures.get(thumbnail) ?? []))] };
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
