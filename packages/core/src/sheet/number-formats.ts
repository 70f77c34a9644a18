// What a workbook shows of a value.

import Big from "big.js";
import { format, isDateFormat, isPercentFormat } from "numfmt";
import type { Content } from "./table.ts";

const LONGEST_FORMAT: number = 255;
const GENERAL: RegExp = /^(General|@)$/i;
/** The formats that a workbook may use without stating them. */
const BUILT_IN: Readonly<Record<number, string>> = {
  1: "0",
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  5: "$#,##0;($#,##0)",
  6: "$#,##0;($#,##0)",
  7: "$#,##0.00;($#,##0.00)",
  8: "$#,##0.00;($#,##0.00)",
  9: "0%",
  10: "0.00%",
  11: "0.00E+00",
  12: "# ?/?",
  13: "# ??/??",
  37: "#,##0;(#,##0)",
  38: "#,##0;(#,##0)",
  39: "#,##0.00;(#,##0.00)",
  40: "#,##0.00;(#,##0.00)",
  41: '#,##0;(#,##0);"-"',
  42: '$#,##0;$(#,##0);$"-"',
  43: '#,##0.00;(#,##0.00);"-"',
  44: '$#,##0.00;$(#,##0.00);$"-"',
  48: "##0.0E+0",
};
const BUILT_IN_DATES: readonly (readonly [number, number])[] = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
];
/** Excel keeps so many digits. What lies past them is the noise of binary fractions. */
const PRECISION: number = 15;

export function builtInFormat(id: number): string {
  return (
    BUILT_IN[id] ?? (BUILT_IN_DATES.some(([from, to]) => id >= from && id <= to) ? "yyyy-mm-dd" : "General")
  );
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
