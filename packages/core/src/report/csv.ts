import { type Options, stringify } from "csv-stringify/sync";
import { clip, oneLine } from "../text/wording.ts";
import type { Report } from "./report.ts";
import { gistOf, subjectOf } from "./subject.ts";

const COLUMNS: string[] = [
  "file",
  "valid",
  "name",
  "points",
  "size",
  "units",
  "ruleset",
  "revision",
  "validator",
  "errors",
  "warnings",
  "findings",
  "hints",
  "faction",
];
const LONGEST_CELL: number = 2000;

export const CSV_HEADER: string = tableAsCsv(COLUMNS, []);

/** Any rows, as safe in a spreadsheet as a report's. */
export function tableAsCsv(columns: string[], rows: readonly Record<string, unknown>[]): string {
  // The byte order mark is what makes Excel read accents rightly.
  return stringify([...rows], { ...formOf(LONGEST_CELL), columns, header: true, bom: true });
}

export function reportsAsCsv(reports: readonly Report[]): string {
  return CSV_HEADER + reports.map((report) => csvRow(report)).join("");
}

export function csvRow(report: Report, longestCell = LONGEST_CELL): string {
  return stringify([rowOf(report)], { ...formOf(longestCell), columns: COLUMNS });
}

function formOf(longestCell: number): Options {
  // A leading apostrophe keeps a spreadsheet from reading text as a formula. Numbers do not pass through here.
  const asText = (value: string): string =>
    oneLine(clip(value, longestCell)).replace(/(^|;)(?=\s*"?[=+\-@＝＋－＠])/g, "$1'");
  // A spreadsheet set to split at semicolons must not find a formula after one.
  return { record_delimiter: "windows", quoted_match: /[;\t]/, cast: { boolean: String, string: asText } };
}

function rowOf(report: Report): Record<string, unknown> {
  const { source, valid, army, summary, findings } = report;
  const subject = subjectOf(report);
  const faults = findings.filter(({ severity }) => severity !== "notice");
  return {
    file: source,
    valid,
    ...(subject && gistOf(subject).cells),
    ...(army && { name: army.name, points: army.points, size: army.size, units: army.units.length }),
    ...(army && {
      ruleset: army.ruleset.uid,
      revision: army.ruleset.revision,
      validator: army.validator,
      faction: army.factionName,
    }),
    errors: summary.errors,
    warnings: summary.warnings,
    findings: faults.map(({ message }) => clip(message, LONGEST_CELL)).join(" | "),
    hints: [...new Set(faults.flatMap(({ hint }) => hint ?? []))].join(" | "),
  };
}
