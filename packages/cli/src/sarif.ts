import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { Report } from "#core/report/report.ts";
import { reportsAsSarif } from "#core/report/sarif.ts";

/** Paths are given from the working folder, which is where code scanning expects them. */
export function sarifOf(reports: readonly Report[], rulesetPath = ""): string {
  const located = reports.map((report) => {
    const pathOf = (file: string | undefined): string => {
      const container = report.kind === "army" ? rulesetPath : report.source;
      const path =
        file === undefined || file === report.source
          ? report.source
          : join(container, wrapperOf(container, report), file);
      return relative(".", path).split(sep).join("/") || ".";
    };
    return { report, pathOf };
  });
  return `${JSON.stringify(reportsAsSarif(located), null, 2)}\n`;
}

/** Findings name files from the control file's folder, which for a box may be board18-ID inside the one given. */
function wrapperOf(container: string, { manifest }: Report): string {
  const wrapper = manifest && "id" in manifest ? `board18-${manifest.id}` : "";
  return existsSync(join(container, wrapper)) ? wrapper : "";
}
