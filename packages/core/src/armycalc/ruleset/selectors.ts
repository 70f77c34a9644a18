// How the game file names units, options and groups. A selector names a part if the two have a key in common.

import { append, indexed } from "../../indexed.ts";
import { listed } from "../../text/wording.ts";
import type { Selector } from "./game-schema.ts";
import type { Part, Unit } from "./model.ts";

export const keysOfSelector: (selector: Selector) => ReadonlySet<string> = indexed(
  ({ army, categories = [], units = [], options = [], groups = [], factions = [] }: Selector) =>
    new Set([
      ...(army ? ["army"] : []),
      ...categories.map((name) => `category ${name}`),
      ...units.map((uid) => `unit ${uid}`),
      ...options.map((key) => `option ${key}`),
      ...groups.map((key) => `group ${key}`),
      ...factions.map((id) => `faction ${id}`),
    ]),
);

/** The ways to name a choice, from the widest to the narrowest. `path` has a slash before each uid. */
export function waysToName(uid: string, path: string, unit: string): string[] {
  return [uid, path, unit + path];
}

export function keysOfPart(part: Part, path: string, unit: string): string[] {
  const { kind, uid, tags = [] } = part;
  const categories = (kind === "unit" ? [...part.categories, ...tags] : tags).map(
    (name) => `category ${name}`,
  );
  return kind === "unit"
    ? ["army", `unit ${uid}`, ...categories]
    : [...waysToName(uid, path, unit).map((key) => `${kind} ${key}`), ...categories];
}

/** Visits a unit and all under it, each after what it holds. */
export function eachPart(unit: Unit, visit: (part: Part, keys: readonly string[]) => void): void {
  const walk = (part: Part, path: string): void => {
    for (const choice of part.options) walk(choice, `${path}/${choice.uid}`);
    visit(part, keysOfPart(part, path, unit.uid));
  };
  walk(unit, "");
}

export function isNamedBy(selector: Selector, keys: readonly string[]): boolean {
  return keys.some((key) => keysOfSelector(selector).has(key));
}

/** Finds those of some entries whose selectors name a part, in their order. */
export function finderIn<Entry>(
  entries: readonly Entry[],
  selectorOf: (entry: Entry) => Selector,
): (keys: readonly string[]) => Entry[] {
  const byKey = new Map<string, number[]>();
  for (const [index, entry] of entries.entries())
    for (const key of keysOfSelector(selectorOf(entry))) append(byKey, key, index);
  return (keys) =>
    [...new Set(keys.flatMap((key) => byKey.get(key) ?? []))]
      .sort((a, b) => a - b)
      .flatMap((index) => entries[index] ?? []);
}

/** What messages call the things that a selector names. None if that is the whole army. */
export function namesOf({
  name,
  categories = [],
  units = [],
  options = [],
  groups = [],
  factions = [],
}: Selector): readonly string[] {
  return name === undefined ? [...factions, ...categories, ...units, ...options, ...groups] : [name].flat();
}

/** "Knights, Trolls or Ogres". */
export function anyOf(selector: Selector): string {
  return listed(namesOf(selector), String, "or") || "any unit";
}
