import { indexed } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import type { ScriptMessage } from "../../lua/job.ts";
import { luaString } from "../../lua/literal.ts";
import { hostOf } from "../army/joins.ts";
import { wordsOf } from "../army/selection.ts";
import { type Army, type ArmyNode, pricedThrough } from "../army/tree.ts";
import { lineageOf } from "../ruleset/factions.ts";
import type { Group, Option, Ruleset, Unit } from "../ruleset/model.ts";
import { fieldsAfterChanges, profilesOf } from "../ruleset/profiles.ts";

const PLAIN_NUMBER: RegExp = /^-?\d{1,15}(\.\d+)?$/;

/** What Lua takes, in bytes, for an item's tables, for a field or a category in them, and for a character. */
const WEIGHTS = { item: 800, field: 48, character: 3 } as const;

/** Whether twArmy would be within its limit on memory, which is apart from the script's own. */
export function fitsInLua(army: Army): boolean {
  const seen = new Set<Unit | Option | Group>();
  let characters = army.name.length + army.ruleset.name.length;
  let bytes = 0;
  for (const { definition, groups } of pricedThrough(army.units)) {
    const group = groups.at(-1);
    const categories = definition.kind === "unit" ? definition.categories : [];
    bytes += WEIGHTS.item + WEIGHTS.field * (definition.fields.length + categories.length);
    if (!seen.has(definition))
      characters += charactersOf(definition) + charactersOfTraits(army.ruleset, definition);
    if (group && !seen.has(group))
      characters += groups.reduce((sum, { uid }) => sum + uid.length, group.name.length + group.uid.length);
    seen.add(definition).add(group ?? definition);
  }
  return bytes + WEIGHTS.character * characters <= LIMITS.scriptArmyBytes;
}

function charactersOf(definition: Unit | Option): number {
  const { uid, name, description, fields } = definition;
  let characters = uid.length + name.length + description.length;
  for (const field of fields) characters += field.name.length + field.value.length;
  if (definition.kind === "option") return characters;
  return definition.categories.reduce(
    (sum, { length }) => sum + length,
    characters + definition.thumbnail.length,
  );
}

/**
 * The army as a Lua chunk of literals, which interface.lua turns into twArmy. One copy into WebAssembly is
 * far cheaper than a call for each value. Items are a flat list that names parents, so depth costs nothing.
 */
export function armyData(
  army: Army,
  messages: readonly ScriptMessage[] = [],
  rowOf: (definition: Unit | Option) => string = keptRows(army.ruleset),
): string {
  const definitions = new Map<Unit | Option, number>();
  const groups = new Map<Group, number>();
  const groupRows: string[] = [];
  const joined: [ArmyNode, ArmyNode][] = [];
  const numbers = new Map<ArmyNode | undefined, number>();
  const rows = pricedThrough(army.units).map((node) => {
    const [index, innermost] = [numberIn(definitions, node.definition), node.groups.at(-1)];
    if (innermost && !groups.has(innermost)) groupRows.push(groupRow(innermost, node.groups));
    const group = innermost ? `,${numberIn(groups, innermost)}` : "";
    const { nickname, notes } = wordsOf(node.selected);
    const joins = node.parent ? undefined : hostOf(army, node);
    if (joins?.definition) joined.push([node, joins]);
    const words = `${nickname ? `,nickname=${luaString(nickname)}` : ""}${notes ? `,notes=${luaString(notes)}` : ""}`;
    numberIn(numbers, node);
    return `{${index},${numbers.get(node.parent) ?? 0},${node.count},${node.points}${group}${words}}`;
  });

  const { uid, name, revision } = army.ruleset;
  const ruleset = `{uid=${luaString(uid)},name=${luaString(name)},revision=${revision}}`;
  const lists = [
    [
      `name=${luaString(army.name)}`,
      `size=${army.size}`,
      `cost=${army.points}`,
      `ruleset=${ruleset}`,
      ...factionRow(army),
    ],
    Array.from(definitions.keys(), rowOf),
    groupRows,
    rows,
    joined.map(([guest, host]) => `[${numbers.get(guest)}]=${numbers.get(host)}`),
    ...["error", "warning", "notice"].map((severity) =>
      messages.filter((message) => message.severity === severity).map((message) => luaString(message.text)),
    ),
  ];
  return `return ${lists.map((cells) => `{${cells.join()}}`).join()}`;
}

/** Numbers things from 1, in the order that they come up. */
function numberIn<T>(numbers: Map<T, number>, thing: T): number {
  const number = numbers.get(thing) ?? numbers.size + 1;
  numbers.set(thing, number);
  return number;
}

/** The path is left out where it is only the group's own uid. */
function groupRow({ name, uid }: Group, way: readonly Group[]): string {
  const path = way.length > 1 ? `,${luaString(way.map((group) => group.uid).join("/"))}` : "";
  return `{${luaString(name || uid)},${luaString(uid)}${path}}`;
}

/** In a game with factions, an army whose own cannot be told has one with no name. */
function factionRow({ ruleset, faction }: Army): string[] {
  if (!ruleset.factions) return [];
  const lineage = faction ? [...lineageOf(ruleset, faction)].slice(1) : [];
  return [
    `faction={uid=${luaString(faction?.id ?? "")},name=${luaString(faction?.name ?? "")},basedOn=${list(lineage)}}`,
  ];
}

function charactersOfTraits(ruleset: Ruleset, definition: Unit | Option): number {
  const { tags = [], terms = [], profiles } = definition;
  const rows = profiles ? profilesOf(ruleset, [definition]) : [];
  const texts = [...tags, ...terms, ...rows.flatMap(({ values }) => Object.entries(values).flat())];
  return texts.reduce((sum, { length }) => sum + length + WEIGHTS.field / WEIGHTS.character, 0);
}

function list(texts: readonly string[] = []): string {
  return `{${texts.map(luaString).join()}}`;
}

function statsRow(stats: readonly (readonly [name: string, value: string])[]): string {
  return `{${stats.map(([name, value]) => `[${luaString(name)}]=${PLAIN_NUMBER.test(value) ? Number(value) : luaString(value)}`).join()}}`;
}

export function definitionRow(ruleset: Ruleset, definition: Unit | Option): string {
  const { uid, name, description, baseCost, costPerUnit, tags, terms, isAllied } = definition;
  const unit = definition.kind === "unit" ? definition : undefined;
  const profiles = (definition.profiles ? profilesOf(ruleset, [definition]) : [])
    .filter(({ columns }) => columns !== ruleset.displayFields)
    .map(
      ({ table, label, values, terms: own }) =>
        `{table=${luaString(table)},name=${luaString(label)},stats=${statsRow(Object.entries(values))},terms=${list(own)}}`,
    );
  const cells = [
    luaString(uid),
    luaString(name),
    luaString(description),
    baseCost,
    costPerUnit,
    list(unit?.categories),
    statsRow(fieldsAfterChanges(ruleset, definition).map(({ name, value }) => [name, value])),
    unit?.thumbnail ? luaString(unit.thumbnail) : "nil",
  ];
  if (tags) cells.push(`tags=${list(tags)}`);
  if (terms) cells.push(`terms=${list(terms)}`);
  if (profiles.length > 0) cells.push(`profiles={${profiles.join()}}`);
  if (isAllied) cells.push("allied=true");
  return `{${cells.join()}}`;
}

const keptRows = indexed((ruleset: Ruleset) =>
  indexed((definition: Unit | Option) => definitionRow(ruleset, definition)),
);
