import Big from "big.js";
import { unzipSync } from "fflate";
import writeExcelFile, { type Cell } from "write-excel-file/universal";
import { writeZip } from "../archive/write-zip.ts";

export type Value = string | number | undefined;

export interface WrittenSheet {
  readonly name: string;
  /** The first is the header. */
  readonly rows: readonly (readonly Value[])[];
  /** The columns that hold numbers. The others are formatted as text, so that 1/2 typed there stays 1/2. */
  readonly numeric?: readonly number[];
}

/** Empty rows that are formatted for what is typed next. */
const SPARE_ROWS: number = 100;
const HEADING_STYLE = { fontWeight: "bold", backgroundColor: "#EFE8D8" } as const;
const WIDTHS = { least: 8, most: 60 } as const;

/** A workbook's numbers have 15 digits, so a longer one goes as text. */
export function exact(number: number): Value {
  return Number(number.toPrecision(15)) === number ? number : new Big(number).toFixed();
}

/** A workbook reads _x0041_ as an escape, unless its first character is escaped in turn. */
function escaped(text: string): string {
  return text.replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
}

/** A reproducible .xlsx. Text is always stored as text, so none of it is ever a formula. */
export async function writeWorkbook(sheets: readonly WrittenSheet[]): Promise<Uint8Array> {
  const written = sheets.map(({ name, rows, numeric = [] }) => {
    const [header = [], ...body] = rows;
    const cellOf = (value: Value, column: number): Cell => {
      if (typeof value === "number") return { type: Number, value };
      if (value) return { type: String, value: escaped(value), format: "@" };
      return numeric.includes(column) ? null : { type: String, format: "@" };
    };
    const widthOf = (column: number): number =>
      rows.reduce<number>((most, row) => Math.max(most, String(row[column] ?? "").length + 2), WIDTHS.least);
    return {
      sheet: name,
      stickyRowsCount: 1,
      columns: header.map((_, column) => ({ width: Math.min(WIDTHS.most, widthOf(column)) })),
      data: [
        header.map((value): Cell => ({ type: String, value: escaped(String(value)), ...HEADING_STYLE })),
        ...[...body, ...Array.from({ length: SPARE_ROWS }, (): Value[] => [])].map((row) =>
          header.map((_, column) => cellOf(row[column], column)),
        ),
      ],
    };
  });
  const blob = await writeExcelFile(written, { fontFamily: "Calibri", fontSize: 11 }).toBlob();
  // The library stamps each part with the time.
  const parts = unzipSync(new Uint8Array(await blob.arrayBuffer()));
  return writeZip(Object.entries(parts), 0);
}
