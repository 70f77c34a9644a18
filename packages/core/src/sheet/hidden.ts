// What a worksheet hides, and why.

import type { XmlElement } from "../xml/element.ts";
import { all, cornersOf, first, isTrue } from "./ooxml.ts";
import { COLUMNS } from "./table.ts";

/** A workbook's outline has no more. */
const OUTLINE_LEVELS: number = 7;
/** A sheet has one filter, and each of its tables another. */
const MOST_FILTERS: number = 100;

export function hiddenColumnsOf(sheet: XmlElement): number[] {
  const hidden = new Uint8Array(COLUMNS);
  for (const { attributes = {} } of all(first(sheet, "cols"), "col").slice(0, COLUMNS))
    if (isTrue(attributes.hidden) || Number(attributes.width) === 0)
      hidden.fill(1, Number(attributes.min) - 1, Number(attributes.max));
  return [...hidden.keys()].filter((column) => hidden[column]);
}

/**
 * The ranges in which a filter hides rows. One that only shows its buttons hides none. `advanced` is the range that
 * the workbook names for the sheet's filter, which is the only trace of one without buttons.
 */
export function filteredRanges(
  sheet: XmlElement,
  tables: readonly XmlElement[],
  advanced: string | undefined,
): string[] {
  const filters = [sheet, ...tables].flatMap((holder) => all(holder, "autoFilter"));
  if (filters.length === 0)
    return advanced && isTrue(first(sheet, "sheetPr")?.attributes?.filterMode) ? [advanced] : [];
  return filters
    .filter((filter) => all(filter, "filterColumn").some(({ children }) => children.length > 0))
    .flatMap(({ attributes }) => attributes?.ref ?? []);
}

function isHidden({ attributes }: XmlElement): boolean {
  return isTrue(attributes?.hidden) || Number(attributes?.ht) === 0;
}

/** `rows` are by their index, in order. */
export function rowsHiddenByHand(
  rows: ReadonlyMap<number, XmlElement>,
  filtered: readonly string[],
): number[] {
  const hidden = [...rows].flatMap(([index, row]) => (isHidden(row) ? index : []));
  if (hidden.length === 0) return [];
  const ranges = filtered.slice(0, MOST_FILTERS).map(cornersOf);
  const folded = foldedRows(rows);
  return hidden.filter(
    (index) =>
      !folded.has(index) && !ranges.some(([from, to]) => from && to && index > from[0] && index <= to[0]),
  );
}

/** A fold hides all the rows of its group. Not every program marks the group as collapsed. */
function foldedRows(rows: ReadonlyMap<number, XmlElement>): Set<number> {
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
