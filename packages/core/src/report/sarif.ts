import { CATALOGUE, CODES } from "../findings/catalogue.ts";
import type { Finding, Severity } from "../findings/finding.ts";
import { VERSION } from "../version.ts";
import type { Report } from "./report.ts";

const LEVELS: Record<Severity, string> = { error: "error", warning: "warning", notice: "note" };

export interface LocatedReport {
  readonly report: Report;
  /** The path, as its reader would open it, of a file that a finding names; of the whole input if it names none. */
  readonly pathOf: (file: string | undefined) => string;
}

/** One SARIF 2.1.0 log for any number of reports. */
export function reportsAsSarif(reports: readonly LocatedReport[]): object {
  const rules = CODES.map((code) => {
    const { severity, explanation, fix } = CATALOGUE[code];
    return {
      id: code,
      shortDescription: { text: explanation },
      fullDescription: { text: explanation },
      help: { text: fix },
      defaultConfiguration: { level: LEVELS[severity] },
    };
  });
  const results = reports.flatMap(({ report, pathOf }) =>
    report.findings.map((finding) => resultOf(finding, pathOf(finding.file))),
  );
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Muster", version: VERSION, rules } },
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  };
}

function resultOf({ code, severity, message, hint, line, column, excerpt }: Finding, path: string): object {
  const endColumn = column && excerpt ? column + excerpt.length : undefined;
  const uri = Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");
  return {
    ruleId: code,
    ruleIndex: CODES.indexOf(code),
    level: LEVELS[severity],
    message: { text: hint ? `${message} ${hint}` : message },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri },
          ...(line && { region: { startLine: line, startColumn: column, endColumn } }),
        },
      },
    ],
  };
}
