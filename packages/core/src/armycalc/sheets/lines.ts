// The rows of a sheet, with each cell under the name of its column.

import type { Findings } from "../../findings/findings.ts";
import { isLost } from "../../sheet/numbers.ts";
import { type Cell, columnName, type Row, rowOf } from "../../sheet/table.ts";
import { checkUnseen } from "../../sheet/unseen.ts";
import { whereIs } from "../../text/source.ts";
import type { Sheet } from "./book.ts";
import { finderOf, PRIVATE_MARK, type SheetKind, STAT_PREFIX } from "./headings.ts";

export interface Line<Name extends string> {
  readonly index: number;
  readonly known: Partial<Record<Name, Cell>>;
  /** By their columns' headings. */
  readonly others: readonly (readonly [string, Cell])[];
  /** The cells that are struck out whole. */
  readonly struck?: Partial<Record<Name, Cell>>;
}

export interface Lines<Name extends string> {
  readonly known: ReadonlyMap<Name, Cell>;
  /** The headings of the columns that Muster does not know. */
  readonly others: ReadonlyMap<string, Cell>;
  readonly lines: readonly Line<Name>[];
}

export function linesOf<Name extends string>(
  { table, header, rows }: Sheet,
  find: (text: string) => Name | undefined,
  findings: Findings,
): Lines<Name> {
  const columns = new Map<number, { name?: Name; other?: string }>();
  const [known, others] = [new Map<Name, Cell>(), new Map<string, Cell>()];
  for (const column of header.struck?.keys() ?? []) columns.set(column, {});
  checkUnseen({ ...header, isHidden: false }, () => true, findings);
  for (const [column, cell] of [...header.cells].sort(([a], [b]) => a - b)) {
    columns.set(column, {});
    if (cell.text.startsWith(PRIVATE_MARK)) continue;
    const name = STAT_PREFIX.test(cell.text) ? undefined : find(cell.text);
    if (!name && table.hiddenColumns.has(column)) {
      findings.add("sheet.hidden-column", { name: cell.text }, cell);
      continue;
    }
    const other = cell.text.replace(STAT_PREFIX, "") || cell.text;
    const twin = name ? known.get(name) : others.get(other);
    if (twin) findings.add("sheet.repeated-column", { name: cell.text, where: whereIs(twin) }, cell);
    else if (name) known.set(name, cell);
    else if (other) others.set(other, cell);
    if (!twin) columns.set(column, name ? { name } : { other });
  }
  const repeatsHeader = ({ cells }: Row): boolean =>
    cells.size > 1 && [...cells].every(([column, { text }]) => header.cells.get(column)?.text === text);
  const isRead = (column: number): boolean =>
    Boolean(columns.get(column)?.name ?? columns.get(column)?.other);
  const lineOf = (row: Row): Line<Name> => {
    const { index, cells, width = 0 } = row;
    const named: Line<Name>["known"] = {};
    const unnamed: [string, Cell][] = [];
    let struck: Line<Name>["struck"];
    checkUnseen(row, isRead, findings);
    for (const [column, cell] of row.struck ?? []) {
      const { name } = columns.get(column) ?? {};
      if (name && !cells.has(column)) struck = { ...struck, [name]: cell };
    }
    for (const [column, cell] of cells) {
      const { name, other } = columns.get(column) ?? {};
      if (cell.loss === "picture" && (other || name === "picture" || name === "description"))
        findings.add("sheet.skipped", { cause: "picture" }, cell);
      else if (name) named[name] = cell;
      else if (other && !cell.isBlank) unnamed.push([other, cell]);
      else if (columns.has(column) || table.hiddenColumns.has(column) || rowOf(cell) !== index) continue;
      else if (column >= (header.width ?? Number.POSITIVE_INFINITY))
        findings.add("sheet.shifted-row", { cells: width, headings: header.width }, cell);
      else
        findings.add(
          "sheet.stray-cell",
          { cause: "headless", column: columnName(column), text: cell.text },
          cell,
        );
    }
    return { index, known: named, others: unnamed, struck };
  };
  return { known, others, lines: rows.filter((row) => !repeatsHeader(row)).map(lineOf) };
}

/** The rows of sheets that have no columns but Muster's. One with a cell whose value is lost is reported, and left out. */
export function recordsOf<Name extends string>(
  sheets: readonly Sheet[],
  kind: SheetKind,
  headings: Readonly<Record<Name, string>>,
  findings: Findings,
): Line<Name>["known"][] {
  return sheets
    .filter((sheet) => sheet.kind === kind)
    .flatMap((sheet) => {
      const { lines, others } = linesOf(sheet, finderOf(headings), findings);
      const known: string[] = Object.values(headings);
      for (const [name, cell] of others)
        findings.add("sheet.stray-cell", { cause: "column", name, sheet: kind, known }, cell);
      return lines.filter(
        ({ known, struck }) => Object.keys(known).length > 0 && !struck?.[Object.keys(headings)[0] as Name],
      );
    })
    .map(({ known }) => known)
    .filter(
      (cells) => !Object.values<Cell>(cells as Record<Name, Cell>).some((cell) => isLost(cell, findings)),
    );
}
