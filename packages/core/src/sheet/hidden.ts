// What a worksheet hides, and why.

import type { XmlElement } from "../xml/element.ts";
import { all, cornersOf, first, isTrue } from "./ooxml.ts";
import { COLUMNS, type Table } from "./table.ts";

/** A workbook's outline has no more. */
const OUTLINE_LEVELS: number = 7;
/** A sheet has one filter, and each of its tables another. */
const MOST_FILTERS: number = 100;

export function markHiddenColumns(table: Table, sheet: XmlElement): void {
  const hidden = new Uint8Array(COLUMNS);
  for (const { attributes = {} } of all(first(sheet, "cols"), "col").slice(0, COLUMNS))
    if (isTrue(attributes.hidden) || Number(attributes.width) === 0)
      hidden.fill(1, Number(attributes.min) - 1, Number(attributes.max));
  for (const column of hidden.keys()) if (hidden[column]) table.hiddenColumns.add(column);
}

/** A range in which a filter hides rows. */
export interface Filter {
  readonly range: string;
  /** Its conditions, each on a column. */
  readonly columns: readonly XmlElement[];
}

/**
 * The ranges in which a filter hides rows. One that only shows its buttons hides none. `advanced` is the range that
 * the workbook names for the sheet's filter, which is the only trace of one without buttons.
 */
export function filteredRanges(
  sheet: XmlElement,
  tables: readonly XmlElement[],
  advanced: string | undefined,
): Filter[] {
  const filters = [sheet, ...tables].flatMap((holder) => all(holder, "autoFilter"));
  if (filters.length === 0)
    return advanced && isTrue(first(sheet, "sheetPr")?.attributes?.filterMode)
      ? [{ range: advanced, columns: [] }]
      : [];
  return filters
    .map((filter) => ({
      range: filter.attributes?.ref ?? "",
      columns: all(filter, "filterColumn").filter(({ children }) => children.length > 0),
    }))
    .filter(({ columns }) => columns.length > 0);
}

/** Whether a filter could be what hides a row. Only ticked values are looked at, and any other condition could. */
function hiderOf({ range, columns }: Filter, table: Table): (index: number) => boolean {
  const [from, to] = cornersOf(range);
  if (!from || !to) return () => false;
  const ticked = columns.slice(0, MOST_FILTERS).map((column) => ({
    column: from[1] + Number(column.attributes?.colId),
    values: new Set(all(first(column, "filters"), "filter").map(({ attributes }) => attributes?.val)),
  }));
  const isShown = (index: number): boolean =>
    ticked.length > 0 &&
    ticked.every(({ column, values }) => values.has(table.row(index)?.cells.get(column)?.text ?? ""));
  return (index) => index > from[0] && index <= to[0] && !isShown(index);
}

/** By their index, in order. */
type RowElements = ReadonlyMap<number, XmlElement>;

function isHidden({ attributes }: XmlElement): boolean {
  return isTrue(attributes?.hidden) || Number(attributes?.ht) === 0;
}

/** Marks those that are hidden by hand. */
export function markHiddenRows(table: Table, rows: RowElements, filtered: readonly Filter[]): void {
  const hidden = [...rows].flatMap(([index, row]) => (isHidden(row) && table.row(index)) || []);
  if (hidden.length === 0) return;
  const hiders = filtered.slice(0, MOST_FILTERS).map((filter) => hiderOf(filter, table));
  const folded = foldedRows(rows);
  for (const row of hidden)
    if (!folded.has(row.index) && !hiders.some((hides) => hides(row.index))) row.isHidden = true;
}

/** A fold hides all the rows of its group. Not every program marks the group as collapsed. */
function foldedRows(rows: RowElements): Set<number> {
  const folded = new Set<number>();
  for (let level = 1; level <= OUTLINE_LEVELS; level++) {
    const isIn = (index: number): boolean => Number(rows.get(index)?.attributes?.outlineLevel) >= level;
    let [group, isFolded]: [number[], boolean] = [[], true];
    for (const [index, row] of rows) {
      if (!isIn(index)) continue;
      group.push(index);
      isFolded &&= isHidden(row);
      if (isIn(index + 1)) continue;
      for (const each of isFolded ? group : []) folded.add(each);
      [group, isFolded] = [[], true];
    }
  }
  return folded;
}
