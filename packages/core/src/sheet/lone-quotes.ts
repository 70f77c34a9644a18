// A quote that opens a cell of a CSV runs on to the next one, which may be an inch mark some rows later.

import type { Findings } from "../findings/findings.ts";
import type { Source } from "../text/source.ts";
import { COLUMNS, type Table } from "./table.ts";

const NUMBER: RegExp = /^\s*[+-]?\d+([.,]\d+)?\s*$/;

interface Csv {
  readonly source: Source;
  readonly rows: readonly (readonly string[])[];
  readonly header: readonly string[];
  readonly delimiter: string;
}

/** Tells a cell's lines for rows, given how many cells stand before and after it. */
type RowFinder = (lines: readonly string[], before: number, after: number) => boolean;

export function checkQuotes(table: Table, csv: Csv, findings: Findings): void {
  let holdsRows: RowFinder | undefined;
  for (const [index, texts] of csv.rows.entries())
    for (const [column, text] of texts.entries()) {
      if (!text.includes("\n") || column >= COLUMNS) continue;
      holdsRows ??= rowFinder(csv);
      const lines = text.split("\n");
      if (!holdsRows(lines, column, texts.length - column - 1)) continue;
      const row = lines.findLast((line) => line.includes(csv.delimiter)) ?? "";
      findings.add("sheet.lone-quote", { lines: lines.length, row }, table.at(index, column));
      findings.stopHere();
    }
}

function rowFinder({ source, rows, header, delimiter }: Csv): RowFinder {
  const numeric = new Set<number>();
  for (const texts of rows)
    for (const [column, text] of texts.entries()) if (NUMBER.test(text)) numeric.add(column);
  // Prose has a space after a comma. Rows have none, unless the header has.
  const isSpaced = source.text.includes(header.slice(0, 2).join(`${delimiter} `));
  return (lines, before, after) => {
    const split = lines.flatMap((line, at) => {
      if (!line.trim() && at > 0 && at < lines.length - 1) return [];
      const fields = line.split(delimiter);
      const first = at === 0 ? before : 0;
      return {
        fields,
        first,
        isProse: line.includes(`${delimiter} `),
        isWhole: first + fields.length + (at === lines.length - 1 ? after : 0) === header.length,
        // As in "costs 1,500".
        isOneNumber: fields.length === 2 && /\d,\d/.test(line),
      };
    });
    const mayEndInInches = /\d$/.test(lines.at(-1) ?? "");
    const hasNumberInPlace = ({ fields, first, isWhole, isOneNumber }: (typeof split)[number]): boolean =>
      fields.length > 1 &&
      !isOneNumber &&
      fields.some(
        (field, at) =>
          numeric.has(first + at) &&
          NUMBER.test(field) &&
          (isSpaced || (isWhole && mayEndInInches) || !(fields[Math.max(at, 1)] ?? "").startsWith(" ")),
      );
    return (
      split.some(hasNumberInPlace) ||
      (split.every(({ isWhole, isProse }) => isWhole && !isProse) &&
        split.some(({ fields }) => fields.length > 1))
    );
  };
}
