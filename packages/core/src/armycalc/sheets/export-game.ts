// The sheets that a ruleset's game file becomes in a workbook.

import { append } from "../../indexed.ts";
import { exact, type Value, type WrittenSheet } from "../../sheet/write.ts";
import { nameKey } from "../../text/names.ts";
import { mayGiveBack, signed } from "../ruleset/changes.ts";
import { factionsById } from "../ruleset/factions.ts";
import type { GameChange, LimitRule, ProfileTable, Rule, Selector, Traits } from "../ruleset/game-schema.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import { eachChoice, type Part, type Ruleset } from "../ruleset/model.ts";
import { amountText, CHANGED, perModelsText } from "../ruleset/sentences.ts";
import { changeNamed } from "./changes.ts";
import { ASIDE, seemsToMean } from "./check-columns.ts";
import {
  CHANGE_COLUMNS,
  FACTION_COLUMNS,
  finderOf,
  PRIVATE_MARK,
  PROFILE_COLUMNS,
  RULE_COLUMNS,
  STAT_PREFIX,
  TERM_COLUMNS,
  unitColumn,
} from "./headings.ts";
import { idOf } from "./ids.ts";
import { entriesIn, entriesText, namesText } from "./names-in-cell.ts";

/** With "Stat:" before it, if it would be read as something else among these columns. */
export function statHeading(stat: string, columns: Readonly<Record<string, string>>): string {
  const isTaken =
    finderOf(columns)(stat) ?? (unitColumn(stat) === "unit" || seemsToMean(stat, Object.values(columns)));
  return isTaken || ASIDE.test(stat) || STAT_PREFIX.test(stat) || stat.startsWith(PRIVATE_MARK)
    ? `Stat: ${stat}`
    : stat;
}

/** Names things as a cell must, to mean just those. */
export class CellWriter {
  /** Whether a change could make a discount of any option. */
  readonly hasRebates: boolean;
  readonly #ruleset: Ruleset;
  /** What each name is the name of, as "unit reeve". */
  readonly #meanings: Map<string, Set<string>> = new Map();
  readonly #tables: Map<string, string[]> = new Map();

  constructor(ruleset: Ruleset) {
    this.#ruleset = ruleset;
    this.hasRebates = ruleset.changes?.some(mayGiveBack) ?? false;
    const note = (name: string, meaning: string): unknown =>
      this.#meanings.set(nameKey(name), (this.#meanings.get(nameKey(name)) ?? new Set()).add(meaning));
    const take = (part: Part): void => {
      note(part.name, `${part.kind} ${part.uid}`);
      for (const name of [part.kind === "unit" ? part.categories : [], part.tags ?? []].flat())
        note(name, "category");
    };
    for (const unit of ruleset.units) {
      take(unit);
      eachChoice(unit.options, take);
    }
    for (const { id, name } of ruleset.factions ?? []) note(name, `faction ${id}`);
    for (const { name } of ruleset.lists ?? []) note(name, "list");
    for (const { name, rows } of ruleset.tables ?? [])
      for (const row of rows) append(this.#tables, nameKey(row.name), name);
  }

  #name(kind: string, name: string, id?: string): string {
    const others = [...(this.#meanings.get(nameKey(name)) ?? [])].filter(
      (meaning) => meaning !== [kind, id].join(" ").trim(),
    );
    if (others.length === 0) return name;
    return `${kind}: ${others.some((meaning) => meaning.startsWith(kind)) ? id : name}`;
  }

  selector({
    written,
    army,
    factions = [],
    categories = [],
    units = [],
    options = [],
    groups = [],
    joined,
    models,
  }: Selector): string {
    const way =
      (kind: string) =>
      (key: string): string => {
        const steps = key.split("/").filter(Boolean);
        return [...steps.slice(0, -1), `${kind}: ${steps.at(-1)}`].join(" > ");
      };
    const names = [
      ...(army ? ["Army"] : []),
      ...factions.map((id) => this.#name("faction", factionsById(this.#ruleset).get(id)?.name ?? id, id)),
      ...categories.map((name) => this.#name("category", name)),
      ...units.map((uid) => this.#name("unit", unitsByUid(this.#ruleset).get(uid)?.name ?? uid, uid)),
      ...options.map(way("option")),
      ...groups.map(way("group")),
    ];
    const partners = joined ? entriesIn(this.selector(joined)).map((name) => `joined: ${name}`) : [];
    return [written ?? entriesText(names), entriesText(partners), models && `${models} or more models`]
      .filter(Boolean)
      .join(", ");
  }

  factions(ids: readonly string[] = []): string {
    const all = this.#ruleset.factions ?? [];
    return namesText(
      ids.map((id) => {
        const name = factionsById(this.#ruleset).get(id)?.name ?? id;
        return all.some((other) => other.id !== id && other.name === name) ? id : name;
      }),
    );
  }

  profiles(named: NonNullable<Traits["profiles"]>): string {
    return entriesText(
      named.map(({ table, name }) =>
        this.#tables.get(nameKey(name))?.length === 1 ? name : `${table} > ${name}`,
      ),
    );
  }
}

/** Rules has a sheet even with none, since nearly every game comes to need it. */
export function gameSheets(ruleset: Ruleset, cells: CellWriter): WrittenSheet[] {
  const { rules = [], factions = [], changes = [], glossary = [], tables = [] } = ruleset;
  const sheet = (name: string, columns: object, rows: readonly Value[][]): WrittenSheet[] =>
    rows.length > 0 || name === "Rules" ? [{ name, rows: [Object.values(columns), ...rows] }] : [];
  return [
    ...sheet(
      "Rules",
      RULE_COLUMNS,
      rules.map((rule) => ruleRow(rule, cells)),
    ),
    ...sheet(
      "Factions",
      FACTION_COLUMNS,
      factions.map(({ id, name, basedOn, allies, isPlayable, description }) => [
        name,
        id === idOf(name) ? undefined : id,
        cells.factions(basedOn ? [basedOn] : []),
        cells.factions(allies),
        isPlayable === false ? "no" : undefined,
        description,
      ]),
    ),
    ...tables.map((table, index) =>
      profileSheet(table, tables.length > 1 ? `Profiles ${index + 1}` : "Profiles"),
    ),
    ...sheet(
      "Glossary",
      TERM_COLUMNS,
      glossary.map(({ term, text, link }) => [term, text, link]),
    ),
    ...sheet(
      "Changes",
      CHANGE_COLUMNS,
      changes.map((change) => changeRow(change, cells)),
    ),
  ];
}

function profileSheet({ name: table, columns, rows }: ProfileTable, name: string): WrittenSheet {
  const { terms, ...naming } = PROFILE_COLUMNS;
  const header = [
    ...Object.values(naming),
    ...columns.map((stat) => statHeading(stat, PROFILE_COLUMNS)),
    terms,
  ];
  const body = rows.map((row) => [
    table,
    row.name,
    ...columns.map((_, at) => row.values[at]),
    entriesText(row.terms ?? []),
  ]);
  return { name, rows: [header, ...body] };
}

function stepCell({ per, forEach }: LimitRule, cells: CellWriter): Value {
  if (!forEach) return per && exact(per);
  const { what, measure, number } = forEach;
  if (forEach.stat) return `Stat: ${forEach.stat}`;
  if (measure === "times" && number === 1) return cells.selector(what);
  return what.army && measure === "models"
    ? amountText(forEach)
    : `${amountText(forEach)} of ${cells.selector(what)}`;
}

function ruleRow(rule: Rule, cells: CellWriter): Value[] {
  const [what, rest] = [cells.selector(rule.what), [cells.factions(rule.factions), rule.message]];
  if ("other" in rule) return [what, rule.rule, cells.selector(rule.other), undefined, ...rest];
  return [
    `${rule.each ? "each of " : ""}${what}`,
    rule.rule,
    amountText(rule),
    stepCell(rule, cells),
    ...rest,
  ];
}

function changeRow(change: GameChange, cells: CellWriter): Value[] {
  const { what, when, and, to, by } = change;
  const stat = change.change === "stat" ? [change.in, change.stat].filter(Boolean).join(" > ") : "";
  const cellFor = (value: typeof to): Value => {
    if (typeof value !== "object") return typeof value === "number" ? exact(value) : value;
    return value === null ? "any" : "per" in value ? perModelsText(value) : entriesText(value);
  };
  return [
    cells.selector(what),
    change.change !== "stat"
      ? CHANGED[change.change]
      : changeNamed(stat) || STAT_PREFIX.test(stat)
        ? `Stat: ${stat}`
        : stat,
    cellFor(to),
    Number.isInteger(by) ? signed(Number(by)) : cellFor(by),
    when && cells.selector(when),
    and && cells.selector(and),
  ];
}
