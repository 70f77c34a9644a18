// The numbers in cells.

import type { Findings } from "../findings/findings.ts";
import type { NumberKind } from "../text/numbers.ts";
import { decimalMarkOf, readDigits, readTyped } from "../text/typed-numbers.ts";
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
  if (loss === "date") findings.add("sheet.date", { text }, cell);
  else if (loss)
    findings.add("sheet.no-value", loss === "failed" ? { cause: loss, text } : { cause: loss }, cell);
  return loss !== undefined;
}

/** The decimal mark, if these cells show one and only one. */
export function decimalMarkIn(cells: readonly Cell[]): string | undefined {
  const marks = new Set(cells.flatMap(({ text, digits }) => (digits ? [] : (decimalMarkOf(text) ?? []))));
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** The number in a cell, in plain digits; or else a finding. `decimalMark` is asked only if the cell leaves it open. */
export function digitsIn(
  cell: Cell,
  heading: string,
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
  if (looksLikeDate(cell.text)) return findings.refuse("sheet.date", { text: cell.text }, cell);
  const code = fault.readings ? "sheet.ambiguous-number" : "sheet.bad-number";
  return findings.refuse(code, { heading, ...fault }, cell);
}
