// What a list says more than once, gathered so that it is said once.

import { indexed } from "../indexed.ts";
import type { RosterLine, RosterUnit, TermLine } from "./roster.ts";
import type { StatRow, StatTable } from "./stats.ts";

export interface LikeUnits {
  readonly unit: RosterUnit;
  readonly times: number;
}

/** Units that differ in nothing that a list shows, where the first of them stands. */
export function likeUnits(units: readonly RosterUnit[]): LikeUnits[] {
  // Texts are numbered, since one of any length can stand in every unit.
  const numbers = new Map<unknown, number>();
  const numbered = (value: unknown): number => {
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return numbers.get(value) ?? 0;
  };
  const rowKey = indexed(({ label, values, marked = [] }: StatRow) =>
    numbered(JSON.stringify([[label, ...Object.entries(values).flat()].map(numbered), marked.map(numbered)])),
  );
  const usesKey = indexed((uses: TermLine["uses"]) =>
    numbered(uses.map(({ text }) => numbered(text)).join()),
  );
  const lineKey = ({ name, count, points, isRepriced, description, options }: RosterLine): unknown => [
    [name, count, points, Boolean(isRepriced), description].map(numbered),
    options.map(lineKey),
  ];
  const found = new Map<string, LikeUnits>();
  for (const unit of units) {
    const key = JSON.stringify([
      lineKey(unit),
      [unit.nickname, unit.notes, unit.picture?.path].map(numbered),
      unit.remarks.map(numbered),
      unit.reasons.map(numbered),
      unit.terms.map(({ of, uses }) => [numbered(of), usesKey(uses)]),
      unit.tables.map(({ columns, rows }) => [numbered(columns), rows.map(rowKey)]),
    ]);
    const before = found.get(key);
    found.set(key, { unit: before?.unit ?? unit, times: (before?.times ?? 0) + 1 });
  }
  return [...found.values()];
}

/** The weapons and other profiles of an army, each once. */
export class Armoury {
  readonly #tables: Map<StatTable["columns"], { heading: string; rows: Map<string, StatRow> }> = new Map();

  get tables(): StatTable[] {
    return Array.from(this.#tables, ([columns, { heading, rows }]) => ({
      heading,
      columns,
      rows: [...rows.values()],
    }));
  }

  /**
   * Takes a unit's profiles in, and gives the unit without them, and their names by table. Its first table is
   * its own stats, and stays. So does a row that was changed, beside the reason.
   */
  take(unit: RosterUnit): { readonly rest: RosterUnit; readonly taken: StatTable[] } {
    const isCommon = ({ marked, hasDefaults }: StatRow): boolean => !marked && hasDefaults === undefined;
    const only = (isWanted: (row: StatRow) => boolean): StatTable[] =>
      unit.tables
        .slice(1)
        .map((table) => ({ ...table, rows: table.rows.filter(isWanted) }))
        .filter(({ rows }) => rows.length > 0);
    const taken = only(isCommon);
    const told = new Set<string>();
    for (const { heading, columns, rows } of taken) {
      const table = this.#tables.get(columns) ?? { heading, rows: new Map() };
      this.#tables.set(columns, table);
      for (const row of rows) {
        table.rows.set(row.label, row);
        told.add(JSON.stringify([row.label, row.terms]));
      }
    }
    const terms = unit.terms.filter(
      ({ of, uses }) => !told.has(JSON.stringify([of, uses.map(({ text }) => text)])),
    );
    const tables = [...unit.tables.slice(0, 1), ...only((row) => !isCommon(row))];
    return { rest: { ...unit, tables, terms }, taken };
  }
}
