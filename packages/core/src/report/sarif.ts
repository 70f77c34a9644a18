import { CATALOGUE, CODES } from "../findings/catalogue.ts";
import { type Finding, placeOf, type Severity } from "../findings/finding.ts";
import { VERSION } from "../version.ts";
import type { Report } from "./report.ts";

const LEVELS: Record<Severity, string> = { error: "error", warning: "warning", notice: "note" };

export interface LocatedReport {
  readonly report: Report;
  /** The path, as its reader would open it, of a file that a finding names; of the whole input if it names none. */
  readonly pathOf: (file: string | undefined) => string;
  /**
   * The file to point at instead, where that path is no file: a folder, or a place inside an archive. Code
   * scanning can show a result only in a file of the repository.
   */
  readonly standInFor?: (file: string | undefined) => string | undefined;
}

interface Region {
  readonly startLine: number;
  readonly startColumn?: number;
  readonly endColumn?: number;
}

/** Code scanning needs a region even for a finding about a whole file. */
const FIRST_LINE: Region = { startLine: 1 };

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
  const results = reports.flatMap(({ report, pathOf, standInFor }) =>
    report.findings.map((finding) => resultOf(finding, pathOf(finding.file), standInFor?.(finding.file))),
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

function resultOf(finding: Finding, path: string, standIn: string | undefined): object {
  const { code, severity, message, hint } = finding;
  const said = hint ? `${message} ${hint}` : message;
  const place = standIn && path !== "." ? `In ${placeOf({ ...finding, file: path })}: ` : "";
  const uri = (standIn ?? path).toWellFormed().split("/").map(encodeURIComponent).join("/");
  return {
    ruleId: code,
    ruleIndex: CODES.indexOf(code),
    level: LEVELS[severity],
    message: { text: place + said },
    locations: [
      { physicalLocation: { artifactLocation: { uri }, region: standIn ? FIRST_LINE : regionOf(finding) } },
    ],
  };
}

function regionOf({ line, column, excerpt }: Finding): Region {
  if (!line) return FIRST_LINE;
  return {
    startLine: line,
    startColumn: column,
    endColumn: column && excerpt ? column + excerpt.length : undefined,
  };
}
