import type { Args } from "../findings/words.ts";
import { type NumberKind, parseNumber } from "../text/numbers.ts";

/** Why a text is no number of this kind. */
export function badNumber(label: string, text: string, kind: NumberKind): Args<"xml.bad-number"> {
  const args = { label, text, wanted: kind.name };
  if (/^[+-]?\d+,\d+$/.test(text)) {
    const readings = [text.replace(",", ".")];
    if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) readings.push(text.replace(",", ""));
    const fitting = readings.filter((reading) => parseNumber(reading, kind) !== undefined);
    return { cause: "comma", ...args, fitting };
  }
  const value = kind.pattern.test(text) ? Number(text) : Number.NaN;
  const isPastLimit = Math.abs(value) > kind.most && (value > 0 || kind.least < 0);
  return isPastLimit ? { cause: "limit", ...args, limit: kind.most } : { cause: "other", ...args };
}
