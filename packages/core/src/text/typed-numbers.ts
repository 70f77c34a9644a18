// Numbers as people type them. Sheets, forms, queries and flags all follow this one rule.

import Big from "big.js";
import { type NumberKind, parseNumber } from "./numbers.ts";
import { grouped, quote } from "./wording.ts";

/** Most numbers, which need none of the care below. */
const PLAIN: RegExp = /^\d+(\.\d\d?)?$/;
const UNSURE: RegExp = /^(-?[1-9]\d{0,2})([.,])(\d{3})$/;
const GROUPED: RegExp = /^(-?[1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

export interface NumberFault {
  readonly isAmbiguous: boolean;
  /** It follows the name of the cell, the field or the parameter. */
  readonly text: string;
  readonly advice: string;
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
  if (mark && mark !== decimalMark?.()) {
    const decimal = Number(`${whole}.${rest}`);
    const fault = {
      isAmbiguous: true,
      text: `is ${quote(typed)}, which could be ${whole}${rest} or ${decimal}.`,
      advice: `Write ${whole}${rest}, or else ${typedText(decimal)}.`,
    };
    return { fault };
  }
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
  const wanted =
    Math.abs(Number(digits)) > kind.most ? `within the limit of ${grouped(kind.most)}` : kind.description;
  const advice = /^[\d.,]+$/.test(shown) ? "Correct the number." : "Write a number in digits.";
  return { fault: { isAmbiguous: false, text: `is ${quote(shown)}, but must be ${wanted}.`, advice } };
}

/** The whole of a fault in a field or a parameter that is called `name`. */
export function faultText(name: string, { isAmbiguous, text, advice }: NumberFault): string {
  return `${name} ${text}${isAmbiguous ? ` ${advice}` : ""}`;
}
