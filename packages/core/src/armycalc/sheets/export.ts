// A ruleset as a workbook, which converts back to the same units.

import Big from "big.js";
import { type Value, type WrittenSheet, writeWorkbook } from "../../sheet/write.ts";
import {
  eachChoice,
  NO_LEAST_COST,
  type Part,
  type Ruleset,
  type Script,
  type Unit,
} from "../ruleset/model.ts";
import { ASIDE, seemsToMean } from "./check-columns.ts";
import {
  GAME_COLUMNS,
  NO_ID,
  NO_NAME,
  PRIVATE_MARK,
  RULE_COLUMNS,
  STAT_PREFIX,
  UNIT_COLUMNS,
  type UnitColumn,
  unitColumn,
} from "./headings.ts";
import { idOf } from "./ids.ts";
import { NO_VALUE } from "./info-xml.ts";
import { namesText } from "./names-in-cell.ts";
import { Namesakes } from "./namesakes.ts";
import { NUMBER_COLUMNS, TOTAL } from "./parts.ts";
import { SETTINGS } from "./settings.ts";

interface PartRow {
  readonly cells: Partial<Record<UnitColumn, Value>>;
  readonly stats: ReadonlyMap<string, string>;
}

/** Present even when empty, since nearly every game comes to need them. */
const USUAL: readonly UnitColumn[] = [
  "unit",
  "group",
  "option",
  "category",
  "points",
  "perModel",
  "min",
  "max",
];
const AFTER_STATS: readonly UnitColumn[] = ["description", "picture", "statRow", "id"];

export function workbookOf(ruleset: Ruleset): Promise<Uint8Array> {
  const shown = ruleset.displayFields.map(({ name }) => name);
  const rows = ruleset.units.flatMap(rowsOf);
  const stats = new Set(shown);
  for (const row of rows) for (const name of row.stats.keys()) stats.add(name);
  return writeWorkbook([
    unitsSheet(rows, [...stats]),
    { name: "Rules", rows: [Object.values(RULE_COLUMNS)] },
    gameSheet(ruleset, [...stats].slice(shown.length)),
  ]);
}

function unitsSheet(rows: readonly PartRow[], stats: readonly string[]): WrittenSheet {
  const used = (Object.keys(UNIT_COLUMNS) as UnitColumn[]).filter(
    (name) => USUAL.includes(name) || rows.some(({ cells }) => (cells[name] ?? "") !== ""),
  );
  const before = used.filter((name) => !AFTER_STATS.includes(name));
  const after = used.filter((name) => AFTER_STATS.includes(name));
  const headingOf = (stat: string): string =>
    unitColumn(stat) ||
    seemsToMean(stat, Object.values(UNIT_COLUMNS)) ||
    ASIDE.test(stat) ||
    STAT_PREFIX.test(stat) ||
    stat.startsWith(PRIVATE_MARK)
      ? `Stat: ${stat}`
      : stat;
  const header = [
    ...before.map((name) => UNIT_COLUMNS[name]),
    ...stats.map(headingOf),
    ...after.map((name) => UNIT_COLUMNS[name]),
  ];
  const body = rows.map((row) => [
    ...before.map((name) => row.cells[name]),
    ...stats.map((name) => row.stats.get(name)),
    ...after.map((name) => row.cells[name]),
  ]);
  const numeric = before.flatMap((name, column) => (NUMBER_COLUMNS.includes(name) ? column : []));
  return { name: "Units", numeric, rows: [header, ...body] };
}

/** A workbook's numbers have 15 digits, so a longer one goes as text. */
function exact(number: number): Value {
  return Number(number.toPrecision(15)) === number ? number : new Big(number).toFixed();
}

function rowsOf(unit: Unit): PartRow[] {
  const rows: PartRow[] = [
    rowOf(unit, { unit: unit.name, category: namesText(unit.categories), picture: unit.thumbnail }),
  ];
  const above = new Namesakes<Part>();
  const referenceTo = (part: Part): string | undefined => {
    if (part === unit) return undefined;
    const namesakes = above.all(labelOf(part));
    const turn = namesakes.length - namesakes.lastIndexOf(part);
    return turn === 1 ? labelOf(part) : `${labelOf(part)} (${turn})`;
  };
  const visit = (holder: Part, outer: Part | undefined): void => {
    for (const choice of holder.options) {
      const isMember = choice.kind === "option" && holder.kind === "group" && outer;
      const group = choice.kind === "group" ? choice : isMember ? holder : undefined;
      rows.push(
        rowOf(choice, {
          group: group && labelOf(group),
          option: choice.kind === "option" ? choice.name : undefined,
          under: referenceTo(isMember ? outer : holder),
        }),
      );
      above.add(choice, labelOf(choice));
      visit(choice, holder);
    }
  };
  visit(unit, undefined);
  return rows;
}

function labelOf({ name }: Part): string {
  return name || NO_NAME;
}

function rowOf(part: Part, placing: PartRow["cells"]): PartRow {
  const { uid, minCount, maxCount } = part;
  const id = uid === idOf(labelOf(part)) && !TOTAL.test(part.name) ? undefined : uid || NO_ID;
  if (part.kind === "group") {
    const { minCost, maxCost } = part;
    let unlimited = 0;
    eachChoice(part.options, (choice) => {
      if (choice.kind === "option" && Math.min(choice.baseCost, choice.costPerUnit) < 0)
        unlimited = NO_LEAST_COST;
    });
    const limits = {
      min: minCount || undefined,
      max: maxCount ?? undefined,
      minPoints: minCost === unlimited ? undefined : exact(minCost),
      maxPoints: maxCost === null ? undefined : exact(maxCost),
    };
    return { cells: { ...placing, ...limits, id }, stats: new Map() };
  }
  const isUnit = part.kind === "unit";
  const cells = {
    ...placing,
    id,
    points: exact(part.baseCost) || (isUnit ? 0 : undefined),
    perModel: exact(part.costPerUnit) || undefined,
    min: isUnit || minCount > 0 ? minCount : undefined,
    max: !isUnit && maxCount === 1 && minCount === 0 ? undefined : (maxCount ?? "any"),
    description: part.description,
    statRow: part.display,
  };
  return { cells, stats: new Map(part.fields.map(({ name, value }) => [name, value])) };
}

function gameSheet(ruleset: Ruleset, hidden: readonly string[]): WrittenSheet {
  const script = (setting: string, { path, name }: Script): Value[] => [setting, path, name];
  const rows = [
    Object.values(GAME_COLUMNS),
    [SETTINGS.name, ruleset.name],
    [SETTINGS.id, ruleset.uid],
    [SETTINGS.revision, ruleset.revision],
    [SETTINGS.author, ruleset.author],
    [SETTINGS.description, ruleset.description],
    [SETTINGS.armyName, ruleset.defaultArmyName],
    [SETTINGS.armySize, exact(ruleset.defaultArmySize)],
    ...ruleset.displayFields.flatMap(({ name, default: value }) =>
      value === NO_VALUE ? [] : [[SETTINGS.statDefault, name, value]],
    ),
    ...hidden.map((name) => [SETTINGS.hiddenStat, name]),
    ...ruleset.validators.map((each) => script(SETTINGS.validator, each)),
    ...ruleset.displays.map((each, index) =>
      script(each.isDefault && index === 0 ? SETTINGS.defaultDisplay : SETTINGS.display, each),
    ),
  ];
  return { name: "Game", rows };
}
