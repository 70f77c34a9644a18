import type { PricedArmy, PricedItem } from "../army/priced.ts";
import type { Option, Unit } from "../ruleset/model.ts";
import type { ScriptMessage } from "./run.ts";

const PLAIN_NUMBER: RegExp = /^-?\d{1,15}(\.\d+)?$/;

/**
 * The army as a Lua chunk of literals, which the prelude turns into twArmy. One copy into WebAssembly is
 * far cheaper than a call for each value. Items are a flat list that names parents, so depth costs nothing.
 */
export function armyData(army: PricedArmy, messages: readonly ScriptMessage[] = []): Uint8Array {
  const definitions = new Map<Unit | Option, number>();
  const rows: string[] = [];
  const visit = (item: PricedItem, parent: number): void => {
    const index = definitions.get(item.definition) ?? definitions.size + 1;
    definitions.set(item.definition, index);
    const group = item.group ? `,${text(item.group.name || item.group.uid)},${text(item.group.uid)}` : "";
    const row = rows.push(`{${index},${parent},${item.count},${item.points}${group}}`);
    for (const option of item.options) visit(option, row);
  };
  for (const unit of army.units) visit(unit, 0);

  const { uid, name, revision } = army.ruleset;
  const ruleset = `{uid=${text(uid)},name=${text(name)},revision=${revision}}`;
  const lists = [
    [`name=${text(army.name)}`, `size=${army.size}`, `cost=${army.points}`, `ruleset=${ruleset}`],
    [...definitions.keys()].map(definitionRow),
    rows,
    ...["error", "warning", "notice"].map((severity) =>
      messages.filter((message) => message.severity === severity).map((message) => text(message.text)),
    ),
  ];
  return Buffer.from(`return ${lists.map((list) => `{${list.join()}}`).join()}`);
}

function definitionRow(definition: Unit | Option): string {
  const { uid, name, description, baseCost, costPerUnit, fields } = definition;
  const categories = definition.kind === "unit" ? definition.categories.map(text).join() : "";
  const thumbnail = definition.kind === "unit" && definition.thumbnail ? text(definition.thumbnail) : "nil";
  const extra = fields.map(
    ({ name, value }) => `[${text(name)}]=${PLAIN_NUMBER.test(value) ? Number(value) : text(value)}`,
  );
  return `{${text(uid)},${text(name)},${text(description)},${baseCost},${costPerUnit},{${categories}},{${extra.join()}},${thumbnail}}`;
}

/** A Lua string literal. Only these four characters can end or alter one. */
function text(value: string): string {
  if (!/["\\\n\r]/.test(value)) return `"${value}"`;
  return `"${value.replace(/["\\\n\r]/g, (character) => `\\0${character.charCodeAt(0).toString().padStart(2, "0")}`)}"`;
}
