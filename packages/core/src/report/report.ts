import type { Summary } from "../findings/finding.ts";
import { bySeverity, Findings } from "../findings/findings.ts";
import type { Described } from "../findings/schema.ts";
import { type Args, type Fault, faultOf } from "../findings/words.ts";
import { plural } from "../text/wording.ts";
import { VERSION } from "../version.ts";
import type { reportSchema } from "./schema.ts";

export type Report = Described<typeof reportSchema>;
/** An army as a report gives it. The same shape can be read back as an army. */
export type ArmyReport = NonNullable<Report["army"]>;
export type ItemReport = ArmyReport["units"][number];
export type Impact = NonNullable<Report["impact"]>;
/** A short-linked army that a new revision would price or judge differently. */
export type AffectedArmy = Impact["armies"][number];
export type Standing = AffectedArmy["before"];

export type ReportDetails = Pick<Report, "manifest" | "army" | "changes" | "impact">;

export function makeReport(
  kind: Report["kind"],
  source: string,
  findings: Findings,
  details: ReportDetails = {},
): Report {
  return {
    schemaVersion: 1,
    musterVersion: VERSION,
    kind,
    source,
    valid: !findings.hasErrors,
    summary: findings.summary(),
    findings: findings.list(),
    ...details,
  };
}

/** The report on a file that was not even read, for one reason. */
export function unreadReport(source: string, fault: Fault): Report {
  const findings = Findings.of(fault);
  // Other reasons are no faults of the file.
  if (fault.code.startsWith("archive.")) findings.stopHere();
  return makeReport("unknown", source, findings);
}

/** The report with further findings in it, and its verdict brought up to date. */
export function amendReport(report: Report, further: Findings): Report {
  const added = further.summary();
  return {
    ...report,
    valid: report.valid && !further.hasErrors,
    summary: {
      ...report.summary,
      errors: report.summary.errors + added.errors,
      warnings: report.summary.warnings + added.warnings,
      notices: report.summary.notices + added.notices,
    },
    findings: bySeverity([...further.list(), ...report.findings]),
  };
}

/** "2 errors, 1 warning", or "no findings". */
export function summaryText({ errors, warnings, notices, stopped }: Summary): string {
  const counts = [
    [errors, "error"],
    [warnings, "warning"],
    [notices, "notice"],
  ] as const;
  const parts = counts.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  return (
    (parts.join(", ") || "no findings") + (stopped ? " (checking stopped early, so there may be more)" : "")
  );
}

/** The report of a file for which a warning counts as an error. `by` says who asked for that. */
export function strictly(report: Report, by: Args<"report.strict">["by"]): Report {
  const { warnings } = report.summary;
  if (!report.valid || warnings === 0) return report;
  return amendReport(report, Findings.of(faultOf("report.strict", { warnings, by })));
}

/** Whether a finding names a file that is not published. */
export function isLeftOut(code: string): boolean {
  return ["ruleset.file-unused", "ruleset.picture-unused", "box.unused-file"].includes(code);
}
