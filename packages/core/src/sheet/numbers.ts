// Numbers as people type them in a sheet.

import Big from "big.js";
import type { Findings } from "../findings/findings.ts";
import { type NumberKind, parseNumber } from "../text/numbers.ts";
import { grouped, quote } from "../text/wording.ts";
import type { Cell } from "./table.ts";

/** Most numbers, which need none of the care below. */
const PLAIN: RegExp = /^\d+(\.\d\d?)?$/;
const UNSURE: RegExp = /^(-?[1-9]\d{0,2})([.,])(\d{3})$/;
const GROUPED: RegExp = /^(-?[1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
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
  else if (loss)
    findings.add(
      "sheet.no-value",
      loss === "failed"
        ? `The cell's formula gives ${quote(text)}.`
        : "The cell has a formula, but the file does not hold its result.",
      cell,
    );
  return loss !== undefined;
}

function bare(text: string): string {
  return text
    .slice(0, 100)
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .replace(/ ?(pts?|points?)\.?$/i, "")
    .replace(/^'?\+? ?/, "")
    .replace(/^[−–-] ?/, "-")
    .replace(/^\(([\d.,]+)\)$/, "-$1")
    .replace(/^-?\d+([.,]\d+)?e[+-]?\d\d?$/i, (power) =>
      new Big(power.replace(",", ".")).toFixed(20).replace(/\.0+$|0{1,16}$/, ""),
    );
}

/** The decimal mark, if these cells show one and only one. */
export function decimalMarkIn(cells: readonly Cell[]): string | undefined {
  const marks = new Set(
    cells.flatMap(({ text, digits }) =>
      digits || UNSURE.test(bare(text)) ? [] : (/^-?\d*([.,])\d+$/.exec(bare(text))?.[1] ?? []),
    ),
  );
  return marks.size === 1 ? [...marks][0] : undefined;
}

function adviceOn(text: string): string {
  if (/\d ?(per|\/) ?\S/i.test(text))
    return "Write only the number here. What it is per has a column of its own.";
  if (/\d ?(-|–|to) ?\d/.test(text)) return "A range goes in two columns, Min and Max.";
  return /^[\d.,]+$/.test(text) ? "Correct the number." : "Write a number in digits.";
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
  if (!cell.digits && PLAIN.test(cell.text) && parseNumber(cell.text, kind) !== undefined) return cell.text;
  const text = cell.digits ?? (/^free$/i.test(cell.text) ? "0" : bare(cell.text));
  const [, whole, mark, rest] = (!cell.digits && UNSURE.exec(text)) || [];
  if (mark && mark !== decimalMark?.()) {
    const decimal = Number(`${whole}.${rest}`);
    findings.add(
      "sheet.ambiguous-number",
      `${what} is ${quote(cell.text)}, which could be ${whole}${rest} or ${decimal}.`,
      cell,
      `Write ${whole}${rest}, or else ${UNSURE.test(String(decimal)) ? `${decimal}0` : decimal}.`,
    );
    return undefined;
  }
  const [, groups, , decimals] = (!mark && !cell.digits && GROUPED.exec(text)) || [];
  const digits = groups
    ? groups.replace(/[^\d-]/g, "") + (decimals ? `.${decimals}` : "")
    : text.replace(",", ".");
  if (parseNumber(digits, kind) !== undefined) return digits;
  if (looksLikeDate(cell.text)) isLost({ ...cell, loss: "date" }, findings);
  else {
    const isPastLimit = Math.abs(Number(digits)) > kind.most;
    findings.add(
      "sheet.bad-number",
      `${what} is ${quote(cell.text)}, but must be ${isPastLimit ? `within the limit of ${grouped(kind.most)}` : kind.description}.`,
      cell,
      adviceOn(cell.text),
    );
  }
  return undefined;
}
