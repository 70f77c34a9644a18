import type { Contents } from "#core/host/files.ts";
import { amendReport, type Fault, Findings, type Report, strictly } from "#core/host/reports.ts";
import { addressOf, SHELVES } from "../contract/shelves.ts";
import type { Upload } from "../stores/uploads.ts";

/** An upload that could be read. Only a valid one goes on to be published. */
export interface Candidate {
  readonly upload: Upload;
  /** As it would be downloaded, and as it came. */
  readonly bytes: Uint8Array;
  readonly given: Uint8Array;
  readonly contents: Contents;
  readonly report: Report;
}

/** What findings call it. */
export function named({ contents }: Candidate): { noun: string; name: string; version: string } {
  const { kind, name, version } = addressOf(contents);
  return { noun: SHELVES[kind].words.version, name, version };
}

export function refusal({ report, contents }: Candidate, fault: Fault): Report {
  return amendReport(report, Findings.of(fault, contents.medium));
}

/** A report on it, with a warning counted as an error if it asks for that. */
export function held({ upload, contents }: Candidate, report: Report): Report {
  return upload.strict || contents.isStrict
    ? strictly(report, upload.strict ? "upload" : "muster.json")
    : report;
}

/** Whether it will not be published, whatever is hosted. */
export function isTrial(candidate: Candidate): boolean {
  return candidate.upload.dryRun === true || !held(candidate, candidate.report).valid;
}
