// What a workbook shows of a value.

import Big from "big.js";
import { format, getFormatFromId, isDateFormat, isPercentFormat } from "numfmt";
import type { Content } from "./table.ts";

const LONGEST_FORMAT: number = 255;
const GENERAL: RegExp = /^(General|@)$/i;
/** A workbook may use the formats up to this one without stating them. numfmt would guess at those past it. */
const LAST_BUILT_IN: number = 58;
/** Excel keeps so many digits. What lies past them is the noise of binary fractions. */
const PRECISION: number = 15;

export function builtInFormat(id: number): string {
  return id <= LAST_BUILT_IN ? getFormatFromId(id) : "General";
}

function isGeneral(pattern: string): boolean {
  return pattern.length > LONGEST_FORMAT || GENERAL.test(pattern);
}

export function shownNumber(value: number, pattern: string): Content {
  const isWhole = Number.isSafeInteger(value);
  const digits = isWhole ? String(value) : new Big(value.toPrecision(PRECISION)).toFixed();
  if (isGeneral(pattern)) return { text: isWhole ? digits : format("General", value), digits };
  if (isDateFormat(pattern))
    return { text: format(value < 1 ? "h:mm" : "d mmmm", value, { throws: false }), loss: "date" };
  const text = format(pattern, value, { throws: false, invalid: digits }).replace(/\s+/g, " ").trim();
  if (!text) return { text: digits, digits, isBlank: true };
  // A percent sign in quotes, or after a backslash, is only shown, and does not scale the value.
  return isPercentFormat(pattern) && text.includes("%")
    ? { text, share: new Big(digits).times(100).toFixed() }
    : { text, digits };
}

export function shownText(text: string, pattern: string): Content {
  if (isGeneral(pattern) || !/@|;.*;.*;/.test(pattern)) return { text };
  const shown = format(pattern, text, { throws: false, invalid: text });
  return shown.trim() ? { text: shown } : { text, isBlank: true };
}
