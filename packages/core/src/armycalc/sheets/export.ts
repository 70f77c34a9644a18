// A ruleset as a workbook, which converts back to the same units.

import { exact, type Value, type WrittenSheet, writeWorkbook } from "../../sheet/write.ts";
import { optionsOfLists, ownChoices } from "../ruleset/lookup.ts";
import {
  type Choice,
  eachChoice,
  NO_LEAST_COST,
  type Part,
  type Ruleset,
  type Script,
} from "../ruleset/model.ts";
import { perModelsText } from "../ruleset/sentences.ts";
import { CellWriter, gameSheets, statHeading } from "./export-game.ts";
import { GAME_COLUMNS, NO_ID, NO_NAME, UNIT_COLUMNS, type UnitColumn } from "./headings.ts";
import { idOf } from "./ids.ts";
import { NO_VALUE } from "./info-xml.ts";
import { entriesText, namesText } from "./names-in-cell.ts";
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
const AFTER_STATS: readonly UnitColumn[] = [
  "profiles",
  "terms",
  "joins",
  "description",
  "picture",
  "statRow",
  "id",
];

export function workbookOf(ruleset: Ruleset): Promise<Uint8Array> {
  const shown = ruleset.displayFields.map(({ name }) => name);
  const cells = new CellWriter(ruleset);
  const rows = rowsOf(ruleset, cells);
  const stats = new Set(shown);
  for (const row of rows) for (const name of row.stats.keys()) stats.add(name);
  return writeWorkbook([
    unitsSheet(rows, [...stats]),
    ...gameSheets(ruleset, cells),
    gameSheet(ruleset, [...stats].slice(shown.length)),
  ]);
}

function unitsSheet(rows: readonly PartRow[], stats: readonly string[]): WrittenSheet {
  const used = (Object.keys(UNIT_COLUMNS) as UnitColumn[]).filter(
    (name) => USUAL.includes(name) || rows.some(({ cells }) => (cells[name] ?? "") !== ""),
  );
  const before = used.filter((name) => !AFTER_STATS.includes(name));
  const after = used.filter((name) => AFTER_STATS.includes(name));
  const header = [
    ...before.map((name) => UNIT_COLUMNS[name]),
    ...stats.map((stat) => statHeading(stat, UNIT_COLUMNS)),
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

/** The units, and then each shared list once, from its first copy. */
function rowsOf(ruleset: Ruleset, cells: CellWriter): PartRow[] {
  const lists = new Map(ruleset.lists?.map(({ name, takesFrom }) => [name, takesFrom]));
  const listed = optionsOfLists(ruleset);
  /** Only what a Takes from would bring back is left out of a unit. */
  const rowsUnder = (root: readonly Choice[]): PartRow[] => {
    const rows: PartRow[] = [];
    const above = new Namesakes<Part>();
    const referenceTo = (part: Part | undefined): string | undefined => {
      if (!part) return undefined;
      const namesakes = above.all(labelOf(part));
      const turn = namesakes.length - namesakes.lastIndexOf(part);
      return turn === 1 ? labelOf(part) : `${labelOf(part)} (${turn})`;
    };
    const visit = (choices: readonly Choice[], holder?: Choice, outer?: Choice): void => {
      for (const choice of choices) {
        const isMember = choice.kind === "option" && holder?.kind === "group";
        const group = choice.kind === "group" ? choice : isMember ? holder : undefined;
        const option = choice.kind === "option" ? choice.name : undefined;
        rows.push(
          rowOf(
            choice,
            { group: group && labelOf(group), option, under: referenceTo(isMember ? outer : holder) },
            cells,
          ),
        );
        above.add(choice, labelOf(choice));
        visit(ownChoices(choice), choice, holder);
      }
    };
    visit(root);
    return rows;
  };
  return [
    ...ruleset.units.flatMap((unit) => [
      rowOf(unit, { unit: unit.name, category: namesText(unit.categories), picture: unit.thumbnail }, cells),
      ...rowsUnder(ownChoices(unit)),
    ]),
    ...[...lists].flatMap(([list, takesFrom = []]) => [
      { cells: { list, takesFrom: namesText(takesFrom) }, stats: new Map() },
      ...rowsUnder(listed.get(list) ?? []),
    ]),
  ];
}

function labelOf({ name }: Part): string {
  return name || NO_NAME;
}

function traitCells(part: Part, cells: CellWriter): PartRow["cells"] {
  const {
    factions,
    tags = [],
    profiles = [],
    terms = [],
    isDefault,
    isSecret,
    joins,
    takesFrom = [],
    minPerModels,
    maxPerModels,
  } = part;
  return {
    faction: cells.factions(factions),
    tags: namesText(tags),
    profiles: cells.profiles(profiles),
    terms: entriesText(terms),
    default: isDefault && "yes",
    secret: isSecret && "yes",
    joins: joins && cells.selector(joins),
    takesFrom: namesText(takesFrom),
    ...(part.sizes && {
      max: `${part.sizes.slice(0, -1).join(", ") || part.sizes[0]} or ${part.sizes.at(-1)}`,
    }),
    ...(minPerModels && { min: perModelsText(minPerModels) }),
    ...(maxPerModels && { max: perModelsText(maxPerModels) }),
  };
}

function rowOf(part: Part, placing: PartRow["cells"], writer: CellWriter): PartRow {
  const { uid, minCount, maxCount } = part;
  const id = uid === idOf(labelOf(part)) && !TOTAL.test(part.name) ? undefined : uid || NO_ID;
  if (part.kind === "group") {
    const { minCost, maxCost } = part;
    let unlimited = writer.hasRebates ? NO_LEAST_COST : 0;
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
    return { cells: { ...placing, ...limits, id, ...traitCells(part, writer) }, stats: new Map() };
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
    ...traitCells(part, writer),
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
