import { CsvError, type Options, parse } from "csv-parse/sync";
import { baseName } from "../archive/paths.ts";
import type { Findings } from "../findings/findings.ts";
import { openingText } from "../text/decode.ts";
import type { Source } from "../text/source.ts";
import type { Allowance } from "./allowance.ts";
import { checkQuotes } from "./lone-quotes.ts";
import { COLUMNS, Table } from "./table.ts";

const DELIMITERS: readonly string[] = [",", ";", "\t", "|"];
const OPENING_LENGTH: number = 65_536;
const OPENING_ROWS: number = 100;
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: "\n" };
const FAILED_FORMULA: RegExp = /^(#(REF!|DIV\/0!|VALUE!|NAME\?|N\/A|NUM!|NULL!|ERROR!)|Err:5\d\d)$/;

/** How much a row is like a header; 0 if it is none. */
export type HeaderScore = (texts: readonly string[]) => number;

/** The separator under which the opening rows hold the best header. Nothing if they hold none. */
export function delimiterOf(bytes: Uint8Array, scoreOf: HeaderScore): string | undefined {
  const opening = openingText(bytes, OPENING_LENGTH).replace(/\r\n?/g, "\n");
  const scores = DELIMITERS.map((delimiter) => {
    const rows = parse(opening, { ...LENIENT, delimiter, to: OPENING_ROWS, skip_records_with_error: true });
    return Math.max(0, ...rows.map(scoreOf));
  });
  const best = Math.max(...scores);
  return best > 0 ? DELIMITERS[scores.indexOf(best)] : undefined;
}

export function readCsv(
  source: Source,
  delimiter: string,
  scoreOf: HeaderScore,
  allowance: Allowance,
  findings: Findings,
): Table {
  // The parser holds the whole file before it gives any of it.
  for (const end of [delimiter, "\n"])
    for (let at = source.text.indexOf(end); at !== -1; at = source.text.indexOf(end, at + 1))
      allowance.spend("cells", 1);
  const table = new Table(source.path, baseName(source.path).replace(/\.\w+$/, ""));

  try {
    // Excel's line that names the separator is no row to Excel either. A tab is never padding.
    const rows = parse(source.text.replace(/^"?sep=.?"?\n/i, ""), {
      ...LENIENT,
      delimiter,
      ltrim: delimiter !== "\t",
    });
    for (const [index, texts] of rows.entries()) putRow(table, index, texts);
    const scores = rows.slice(0, OPENING_ROWS).map(scoreOf);
    const header = rows[scores.indexOf(Math.max(...scores))] ?? [];
    checkQuotes(table, { rows, header, delimiter, source }, findings);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    findings.add("sheet.damaged", { cause: "quote" }, table.at(Number(error.records), 0));
    findings.stopHere();
  }
  return table;
}

function putRow(table: Table, index: number, texts: readonly string[]): void {
  for (let column = 0; column < Math.min(texts.length, COLUMNS); column++) {
    const text = texts[column];
    // A chat puts a fence around what is pasted into it.
    if (!text || (text.startsWith("```") && texts.length === 1)) continue;
    // Some programs write ="007", so that Excel keeps it as text.
    const plain = text.startsWith('="') && text.endsWith('"') ? text.slice(2, -1) : text;
    const loss = FAILED_FORMULA.test(text) ? "failed" : undefined;
    table.put(index, column, { text: plain, loss }, texts.length);
  }
}
