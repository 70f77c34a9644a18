// What is compared of a ruleset and of its parts, beside where they stand and what they cost.

import type { Voice } from "../../findings/words/phrases.ts";
import { indexed } from "../../indexed.ts";
import type { ChangeType } from "../../report/change-types.ts";
import type { Change, Property } from "../../report/changes.ts";
import { differences } from "../../report/changes.ts";
import { quote } from "../../text/wording.ts";
import { thumbnailsByName } from "../ruleset/lookup.ts";
import type { Choice, Field, Group, Option, Ruleset, Script, Unit } from "../ruleset/model.ts";
import { NO_LEAST_COST } from "../ruleset/model.ts";

const RULESET: readonly Property<Ruleset>[] = [
  ["name", ({ name }) => name],
  ["author", ({ author }) => author],
  ["description", ({ description }) => description, "unshown"],
  ["default army name", ({ defaultArmyName }) => defaultArmyName],
  ["default army size", ({ defaultArmySize }) => defaultArmySize],
  ["display fields", ({ displayFields }) => JSON.stringify(displayFields), "unshown"],
  ["default validator", ({ validators }) => validators[0]?.name],
  ["default display script", ({ displays }) => displays.find(({ isDefault }) => isDefault)?.name],
];

const propertiesIn = indexed((voice: Voice) => {
  const selectable: Property<Unit | Choice>[] = [
    ["name", ({ name }) => name],
    [voice.minCount, ({ minCount }) => minCount],
    [voice.maxCount, ({ maxCount }) => maxCount],
  ];
  const group: Property<Group>[] = [
    ...selectable,
    [voice.minCost, ({ minCost }) => (minCost === NO_LEAST_COST ? null : minCost)],
    [voice.maxCost, ({ maxCost }) => maxCost],
  ];
  const priced: Property<Unit | Option>[] = [
    ...selectable,
    ["description", ({ description }) => description, "unshown"],
    ["stat row's label", ({ display }) => display],
  ];
  return { group, priced };
});

export function rulesetDifferences(before: Ruleset, after: Ruleset, voice: Voice): string {
  return differences(before, after, [[voice.uid, ({ uid }) => uid], ...RULESET]);
}

/** The two are of one kind. */
export function partDifferences(
  old: Unit | Choice,
  next: Unit | Choice,
  before: Ruleset,
  after: Ruleset,
  voice: Voice,
): string {
  const { group, priced } = propertiesIn(voice);
  if (old.kind === "group" || next.kind === "group") return differences(old as Group, next as Group, group);
  const ofUnit: Property<Unit | Option>[] = [
    ["categories", (part) => (part.kind === "unit" ? part.categories.join(", ") : "")],
    [
      "picture",
      (part) =>
        part.kind === "unit" ? thumbnailsByName(part === old ? before : after).get(part.thumbnail)?.path : "",
      "unshown",
    ],
  ];
  return [differences(old, next, [...priced, ...ofUnit]), fieldDifferences(old.fields, next.fields)]
    .filter(Boolean)
    .join(", ");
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
  const change = (type: ChangeType, { name }: Script, what: string): Change => ({
    type,
    subject: "script",
    message: `The ${noun} ${quote(name)} ${what}.`,
    breaking: false,
  });
  const [earlier, later] = [before, after].map(
    (scripts) => new Map(scripts.toReversed().map((script) => [script.name, script])),
  );
  for (const script of later?.values() ?? []) {
    const old = earlier?.get(script.name);
    if (!old) yield change("added", script, "is added");
    else if (old.source !== script.source)
      yield change("changed", script, script.source === null ? "has lost its file" : "changes its code");
  }
  for (const script of earlier?.values() ?? [])
    if (!later?.has(script.name)) yield change("removed", script, "is removed");
}

/** Of the files that scripts require. One that comes or goes shows as a change in the script that requires it. */
export function* moduleChanges(before: Ruleset, after: Ruleset): Generator<Change> {
  const earlier = new Map(before.modules?.map(({ path, source }) => [path, source]));
  for (const { path } of [...after.validators, ...after.displays]) earlier.delete(path);
  for (const { path, source } of after.modules ?? [])
    if ((earlier.get(path) ?? source) !== source)
      yield {
        type: "changed",
        subject: "script",
        message: `The Lua file ${quote(path)} changes its code.`,
        breaking: false,
      };
}
