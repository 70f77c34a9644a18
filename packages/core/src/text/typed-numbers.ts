// Numbers as people type them. Sheets, forms, queries and flags all follow this one rule.

import Big from "big.js";
import { type NumberKind, type NumberName, parseNumber } from "./numbers.ts";

/** Most numbers, which need none of the care below. */
const PLAIN: RegExp = /^\d+(\.\d\d?)?$/;
const UNSURE: RegExp = /^(-?[1-9]\d{0,2})([.,])(\d{3})$/;
const GROUPED: RegExp = /^(-?[1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

export interface NumberFault {
  readonly text: string;
  readonly wanted: NumberName;
  /** The limit that it is past. */
  readonly limit?: number;
  /** Present if it could be either. */
  readonly readings?: readonly [whole: number, decimal: number];
}

export type TypedNumber =
  | { readonly value: number; readonly digits: string; readonly fault?: undefined }
  | { readonly value?: undefined; readonly digits?: undefined; readonly fault: NumberFault };

function bare(text: string): string {
  return text
    .slice(0, 100)
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .trim()
    .replace(/ ?(pts?|points?)\.?$/i, "")
    .replace(/^'?\+? ?/, "")
    .replace(/^[−–-] ?/, "-")
    .replace(/^\(([\d.,]+)\)$/, "-$1")
    .replace(/^-?\d+([.,]\d+)?e[+-]?\d\d?$/i, (power) => typedText(new Big(power.replace(",", "."))));
}

/** The mark that a number plainly has before its decimals. */
export function decimalMarkOf(text: string): string | undefined {
  return UNSURE.test(bare(text)) ? undefined : /^-?\d*([.,])\d+$/.exec(bare(text))?.[1];
}

/** A number as it must be typed to have one reading. */
export function typedText(number: number | Big): string {
  const digits = new Big(number).toFixed();
  return UNSURE.test(digits) ? `${digits}0` : digits;
}

/** `decimalMark` is asked only if the text leaves that open. */
export function readTyped(
  typed: string,
  kind: NumberKind,
  decimalMark?: () => string | undefined,
): TypedNumber {
  if (PLAIN.test(typed)) return readDigits(typed, typed, kind);
  const text = bare(typed);
  const [, whole, mark, rest] = UNSURE.exec(text) ?? [];
  if (mark && mark !== decimalMark?.())
    return {
      fault: {
        text: typed,
        wanted: kind.name,
        readings: [Number(`${whole}${rest}`), Number(`${whole}.${rest}`)],
      },
    };
  const [, groups, , decimals] = (!mark && GROUPED.exec(text)) || [];
  const digits = groups
    ? groups.replace(/[^\d-]/g, "") + (decimals ? `.${decimals}` : "")
    : text.replace(",", ".");
  return readDigits(digits, typed, kind);
}

/** Plain digits, which people see as `shown`. */
export function readDigits(digits: string, shown: string, kind: NumberKind): TypedNumber {
  const value = parseNumber(digits, kind);
  if (value !== undefined) return { value, digits };
  const limit = Math.abs(Number(digits)) > kind.most ? kind.most : undefined;
  return { fault: { text: shown, wanted: kind.name, limit } };
}
