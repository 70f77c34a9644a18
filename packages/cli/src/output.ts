import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Finding, Report } from "#core/host/reports.ts";
import { isLeftOut, reportAsText } from "#core/host/reports.ts";
import { touching, UsageError } from "./exit.ts";
import { paintFor } from "./terminal.ts";

export function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  return touching(`write ${path}`, async () => {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  });
}

/** All of them, or none if one is there already. */
export async function writeNewFiles(files: ReadonlyMap<string, Uint8Array>): Promise<void> {
  const taken = [...files.keys()].find((path) => existsSync(path));
  if (taken) throw new UsageError(`${taken} is already there. Name another folder.`);
  for (const [path, bytes] of files) await writeOutput(path, bytes);
}

export function refuseToReplace(input: string, output: string): void {
  if (resolve(output) === resolve(input))
    throw new UsageError(`The output would replace ${input}. Name another with -o.`);
}

/** For a command that writes no spreadsheet, so that a slip of the hand costs no author their game. */
export function refuseSpreadsheet(output: string): void {
  if (/\.(csv|tsv|xls[xm]?|ods)$/i.test(output))
    throw new UsageError(
      `${output} is the name of a spreadsheet, which this does not write. Name another with -o.`,
    );
}

export function printReport(report: Report, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(reportAsText(report, paintFor(stream)));
}

/** What was left out, of which a check of the packed file knows nothing. */
export function unusedIn({ findings }: Report): Finding[] {
  return findings.filter(({ code }) => isLeftOut(code));
}

export function withNotices(report: Report, notices: readonly Finding[]): Report {
  const summary = { ...report.summary, notices: report.summary.notices + notices.length };
  return { ...report, summary, findings: [...report.findings, ...notices] };
}
