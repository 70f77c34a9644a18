import { indexed } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import type { ScriptMessage } from "../../lua/job.ts";
import { luaString } from "../../lua/literal.ts";
import { wordsOf } from "../army/selection.ts";
import { type Army, type ArmyNode, pricedThrough } from "../army/tree.ts";
import type { Group, Option, Unit } from "../ruleset/model.ts";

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
    if (!seen.has(definition)) characters += charactersOf(definition);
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
export function armyData(army: Army, messages: readonly ScriptMessage[] = []): string {
  const definitions = new Map<Unit | Option, number>();
  const groups = new Map<Group, number>();
  const groupRows: string[] = [];
  const numbers = new Map<ArmyNode | undefined, number>();
  const rows = pricedThrough(army.units).map((node) => {
    const [index, innermost] = [numberIn(definitions, node.definition), node.groups.at(-1)];
    if (innermost && !groups.has(innermost)) groupRows.push(groupRow(innermost, node.groups));
    const group = innermost ? `,${numberIn(groups, innermost)}` : "";
    const { nickname, notes } = wordsOf(node.selected);
    const words = `${nickname ? `,nickname=${luaString(nickname)}` : ""}${notes ? `,notes=${luaString(notes)}` : ""}`;
    numberIn(numbers, node);
    return `{${index},${numbers.get(node.parent) ?? 0},${node.count},${node.points}${group}${words}}`;
  });

  const { uid, name, revision } = army.ruleset;
  const ruleset = `{uid=${luaString(uid)},name=${luaString(name)},revision=${revision}}`;
  const lists = [
    [`name=${luaString(army.name)}`, `size=${army.size}`, `cost=${army.points}`, `ruleset=${ruleset}`],
    [...definitions.keys()].map((definition) => definitionRow(definition)),
    groupRows,
    rows,
    ...["error", "warning", "notice"].map((severity) =>
      messages.filter((message) => message.severity === severity).map((message) => luaString(message.text)),
    ),
  ];
  return `return ${lists.map((list) => `{${list.join()}}`).join()}`;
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

const definitionRow = indexed((definition: Unit | Option): string => {
  const { uid, name, description, baseCost, costPerUnit, fields } = definition;
  const categories = definition.kind === "unit" ? definition.categories.map(luaString).join() : "";
  const thumbnail =
    definition.kind === "unit" && definition.thumbnail ? luaString(definition.thumbnail) : "nil";
  const extra = fields.map(
    ({ name, value }) =>
      `[${luaString(name)}]=${PLAIN_NUMBER.test(value) ? Number(value) : luaString(value)}`,
  );
  return `{${luaString(uid)},${luaString(name)},${luaString(description)},${baseCost},${costPerUnit},{${categories}},{${extra.join()}},${thumbnail}}`;
});
