import type { Findings } from "../findings/findings.ts";
import type { NumberKind } from "../text/numbers.ts";
import { parseNumber } from "../text/numbers.ts";
import type { Spot } from "../text/source.ts";

export function reportBadNumber(
  label: string,
  text: string,
  kind: NumberKind,
  at: () => Spot,
  findings: Findings,
): void {
  const args = { label, text, wanted: kind.name };
  if (/^[+-]?\d+,\d+$/.test(text)) {
    const readings = [
      text.replace(",", "."),
      ...(/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text) ? [text.replace(",", "")] : []),
    ];
    const fitting = readings.filter((reading) => parseNumber(reading, kind) !== undefined);
    findings.add("xml.bad-number", { cause: "comma", ...args, fitting }, at);
  } else if (
    kind.pattern.test(text) &&
    Math.abs(Number(text)) > kind.most &&
    (Number(text) > 0 || kind.least < 0)
  )
    findings.add("xml.bad-number", { cause: "limit", ...args, limit: kind.most }, at);
  else findings.add("xml.bad-number", { cause: "other", ...args }, at);
}
