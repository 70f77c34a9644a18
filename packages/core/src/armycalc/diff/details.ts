// What is compared of a ruleset and of its parts, beside where they stand and what they cost.

import type { Voice } from "../../findings/words/phrases.ts";
import type { ChangeType } from "../../report/change-types.ts";
import { type Change, differences, harmless, type Property } from "../../report/changes.ts";
import { quote } from "../../text/wording.ts";
import { thumbnailsByName } from "../ruleset/lookup.ts";
import {
  type Field,
  type Group,
  NO_LEAST_COST,
  type Option,
  type Part,
  type Ruleset,
  type Script,
  type Unit,
} from "../ruleset/model.ts";
import { keysOfSelector } from "../ruleset/selectors.ts";
import { perModelsText } from "../ruleset/sentences.ts";

export function rulesetDifferences(before: Ruleset, after: Ruleset, voice: Voice): string {
  return differences(before, after, [
    [voice.uid, ({ uid }) => uid],
    ["name", ({ name }) => name],
    ["author", ({ author }) => author],
    ["description", ({ description }) => description, "unshown"],
    ["default army name", ({ defaultArmyName }) => defaultArmyName],
    ["default army size", ({ defaultArmySize }) => defaultArmySize],
    ["display fields", ({ displayFields }) => JSON.stringify(displayFields), "unshown"],
    ["default validator", ({ validators }) => validators[0]?.name],
    ["default display script", ({ displays }) => displays.find(({ isDefault }) => isDefault)?.name],
  ]);
}

/** Tells how a part of `before` differs from one of its kind in `after`. */
export function partComparer(
  before: Ruleset,
  after: Ruleset,
  voice: Voice,
): (old: Part, next: Part) => string {
  const selectable: Property<Part>[] = [
    ["name", ({ name }) => name],
    [voice.minCount, ({ minCount, minPerModels }) => (minPerModels ? perModelsText(minPerModels) : minCount)],
    [voice.maxCount, ({ maxCount, maxPerModels }) => (maxPerModels ? perModelsText(maxPerModels) : maxCount)],
    ["factions", ({ factions }) => factions?.join(", ")],
    ["being secret", ({ isSecret }) => (isSecret ? "yes" : "no")],
  ];
  const ofGroup: Property<Group>[] = [
    ...selectable,
    [voice.minCost, ({ minCost }) => (minCost === NO_LEAST_COST ? null : minCost)],
    [voice.maxCost, ({ maxCost }) => maxCost],
  ];
  const priced: Property<Unit | Option>[] = [
    ...selectable,
    ["description", ({ description }) => description, "unshown"],
    ["stat row's label", ({ display }) => display],
    ["sizes", ({ sizes }) => sizes?.join(", ")],
    ["tags", ({ tags }) => tags?.join(", ")],
    ["profiles", ({ profiles }) => profiles?.map(({ table, name }) => `${table} > ${name}`).join(", ")],
    ["special rules", ({ terms }) => terms?.join(", ")],
    ["being a default", ({ isDefault }) => (isDefault ? "yes" : "no")],
    ["units to join", ({ joins }) => joins && [...keysOfSelector(joins)].sort().join(", ")],
  ];
  const ofUnit = (old: Unit): Property<Unit>[] => [
    ...priced,
    ["categories", ({ categories }) => categories.join(", ")],
    [
      "picture",
      (unit) => thumbnailsByName(unit === old ? before : after).get(unit.thumbnail)?.path,
      "unshown",
    ],
  ];
  return (old, next) => {
    if (old.kind === "group" || next.kind === "group")
      return differences(old as Group, next as Group, ofGroup);
    const own =
      old.kind === "unit" ? differences(old, next as Unit, ofUnit(old)) : differences(old, next, priced);
    return [own, fieldDifferences(old.fields, next.fields)].filter(Boolean).join(", ");
  };
}

function fieldDifferences(old: readonly Field[], next: readonly Field[]): string {
  if (old.length + next.length === 0) return "";
  const valuesOf = (fields: readonly Field[]): Map<string, string> =>
    new Map(fields.map(({ name, value }) => [name, value]));
  const names = [...valuesOf([...old, ...next]).keys()];
  return differences(
    valuesOf(old),
    valuesOf(next),
    names.map((name) => [`field ${quote(name)}`, (values) => values.get(name)]),
  );
}

export function* scriptChanges(
  noun: string,
  before: readonly Script[],
  after: readonly Script[],
): Generator<Change> {
  const change = (type: ChangeType, name: string, what: string): Change =>
    harmless(type, "script", `The ${noun} ${quote(name)} ${what}.`);
  const sourcesOf = (scripts: readonly Script[]): Map<string, Script["source"]> =>
    new Map(scripts.toReversed().map(({ name, source }) => [name, source]));
  const [earlier, later] = [sourcesOf(before), sourcesOf(after)];
  for (const [name, source] of later) {
    if (!earlier.has(name)) yield change("added", name, "is added");
    else if (earlier.get(name) !== source)
      yield change("changed", name, source === null ? "has lost its file" : "changes its code");
  }
  for (const name of earlier.keys()) if (!later.has(name)) yield change("removed", name, "is removed");
}

/** Of the files that scripts require. One that comes or goes shows as a change in the script that requires it. */
export function* moduleChanges(before: Ruleset, after: Ruleset): Generator<Change> {
  const earlier = new Map(before.modules?.map(({ path, source }) => [path, source]));
  for (const { path } of [...after.validators, ...after.displays]) earlier.delete(path);
  for (const { path, source } of after.modules ?? [])
    if ((earlier.get(path) ?? source) !== source)
      yield harmless("changed", "script", `The Lua file ${quote(path)} changes its code.`);
}
