// The numbers in cells.

import type { Findings } from "../findings/findings.ts";
import type { NumberKind } from "../text/numbers.ts";
import { decimalMarkOf, readDigits, readTyped } from "../text/typed-numbers.ts";
import { quote } from "../text/wording.ts";
import type { Cell } from "./table.ts";

const MONTH: string = "(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\\.?";
const DATE: RegExp = new RegExp(
  `^(?:\\d\\d?\\.?[- ]${MONTH}|${MONTH}-\\d\\d|\\d{4}([-/])\\d\\d?\\1\\d\\d?|\\d\\d?([-/.])\\d\\d?\\2(?:19|20)\\d\\d|0\\d([/.])\\d\\d\\3\\d\\d)(?: 0?0:00(?::00)?)?$`,
  "i",
);

export function looksLikeDate(text: string): boolean {
  return text.length < 30 && DATE.test(text);
}

/** Reports a cell whose value is lost. */
export function isLost(cell: Cell, findings: Findings): boolean {
  const { loss, text } = cell;
  if (loss === "date")
    findings.add(
      "sheet.date",
      `The cell holds ${quote(text)} as a date or a time. Spreadsheet programs make those of values such as 1/2, 3-6 and 2:1.`,
      cell,
    );
  else if (loss === "failed")
    findings.add("sheet.no-value", `The cell's formula gives ${quote(text)}.`, cell);
  else if (loss === "picture")
    findings.add(
      "sheet.no-value",
      "The cell holds a picture, where a value belongs.",
      cell,
      "Type the value.",
    );
  else if (loss === "unsaved")
    findings.add(
      "sheet.no-value",
      "The cell has a formula that was never calculated, so the file does not hold its result.",
      cell,
      "Open the workbook in a spreadsheet program, recalculate it (in LibreOffice, Ctrl+Shift+F9), and save it.",
    );
  return loss !== undefined;
}

/** The decimal mark, if these cells show one and only one. */
export function decimalMarkIn(cells: readonly Cell[]): string | undefined {
  const marks = new Set(cells.flatMap(({ text, digits }) => (digits ? [] : (decimalMarkOf(text) ?? []))));
  return marks.size === 1 ? [...marks][0] : undefined;
}

function adviceOn(text: string): string | undefined {
  if (/\d ?(\p{L}+ ?)?(per|\/) ?\S/iu.test(text))
    return "Write only the number here. What it is per has a column of its own.";
  return /\d ?(-|–|to) ?\d/.test(text) ? "A range goes in two columns, Min and Max." : undefined;
}

/** The number in a cell, in plain digits; or else a finding. `decimalMark` is asked only if the cell leaves it open. */
export function digitsIn(
  cell: Cell,
  what: string,
  kind: NumberKind,
  findings: Findings,
  decimalMark?: () => string | undefined,
): string | undefined {
  if (isLost(cell, findings)) return undefined;
  const stored = cell.digits ?? (/^free$/i.test(cell.text) ? "0" : undefined);
  const { digits, fault } = stored
    ? readDigits(stored, cell.digits ?? cell.text, kind)
    : readTyped(cell.text, kind, decimalMark);
  if (!fault) return digits;
  if (looksLikeDate(cell.text)) isLost({ ...cell, loss: "date" }, findings);
  else
    findings.add(
      fault.isAmbiguous ? "sheet.ambiguous-number" : "sheet.bad-number",
      `${what} ${fault.text}`,
      cell,
      adviceOn(cell.text) ?? fault.advice,
    );
  return undefined;
}
