// Any heading that Muster does not know makes a stat, so a slip in one would pass in silence.

import type { Findings } from "../../findings/findings.ts";
import { COLUMNS } from "../../sheet/table.ts";
import { nearest } from "../../text/nearest.ts";
import type { Sheet } from "./book.ts";
import { UNIT_COLUMNS, type UnitColumn } from "./headings.ts";
import type { Lines } from "./lines.ts";

const OTHER_WORDS: readonly (readonly [RegExp, string])[] = [
  [/(per |\/ ?)(model|mini|figure)|^ppm$/i, UNIT_COLUMNS.perModel],
  [/\b(costs?|price|pts)\b|^(base|unit) points$/i, UNIT_COLUMNS.points],
  [/^min(imum)?\.?( (models|size|count|number))?$/i, UNIT_COLUMNS.min],
  [/^max(imum)?\.?( (models|size|count|number))?$/i, UNIT_COLUMNS.max],
  [/^(upgrades?|option name)$/i, UNIT_COLUMNS.option],
  [/^(image|photo|thumbnail)$/i, UNIT_COLUMNS.picture],
];
export const ASIDE: RegExp = /^(notes?|comments?|remarks?|to ?do)$/i;

/** Stats that are a letter or two from Faction. */
const NO_SLIP: RegExp = /^(re|[ft]r)?actions?$/i;

/** The one of these headings that a stat's may stand for. Some, such as Max and Min points, are too like real stats to be taken for misspelt. */
export function seemsToMean(stat: string, headings: readonly string[]): string | undefined {
  if (NO_SLIP.test(stat)) return undefined;
  const synonym = OTHER_WORDS.find(([words]) => words.test(stat))?.[1];
  return synonym
    ? headings.find((heading) => heading === synonym)
    : nearest(
        stat,
        headings.filter((heading) => heading.length > 5 && !heading.endsWith(" points")),
      );
}

/** Gives the headings of the columns that are taken for the author's own notes. */
export function checkColumns(
  { header, table }: Sheet,
  { known, others }: Lines<UnitColumn>,
  needsPrices: boolean,
  findings: Findings,
): Set<string> {
  const asides = new Set<string>();
  const absent = (Object.keys(UNIT_COLUMNS) as UnitColumn[]).flatMap((name) =>
    known.has(name) ? [] : UNIT_COLUMNS[name],
  );
  let doubts = 0;
  for (const [name, cell] of others) {
    if (name !== cell.text) continue;
    const [meant, column] = [seemsToMean(name, absent), cell.offset % COLUMNS];
    const isApart =
      column > 0 &&
      header.cells.has(0) &&
      !header.cells.has(column - 1) &&
      !header.struck?.has(column - 1) &&
      !table.hiddenColumns.has(column - 1);
    doubts += Number(meant !== undefined);
    if (meant) findings.add("sheet.doubtful-column", { cause: "stat", name, meant }, cell);
    else if (ASIDE.test(name)) {
      asides.add(name);
      findings.add("sheet.public-column", { cause: "notes", name }, cell);
    } else if (isApart) findings.add("sheet.public-column", { cause: "apart", name }, cell);
  }
  if (needsPrices && doubts === 0 && !known.has("points") && !known.has("perModel"))
    findings.add("sheet.doubtful-column", { cause: "free" }, table.at(header.index, 0));
  return asides;
}
