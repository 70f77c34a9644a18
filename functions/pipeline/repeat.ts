import { digestOf } from "#core/host/files.ts";
import { amendReport, Findings, faultOf, type Report } from "#core/host/reports.ts";
import type { Revision } from "../stores/catalogue.ts";
import type { Stores } from "../stores/stores.ts";
import { type Candidate, held, isTrial, named, refusal } from "./candidate.ts";
import { restore } from "./restore.ts";

/** The report on an upload to an address that another upload holds. One with the same files mends what is stored. */
export async function reportOnRepeat(
  stores: Stores,
  candidate: Candidate,
  standing: Revision,
): Promise<Report> {
  const { contents, bytes, given, report } = candidate;
  if (standing.unpublishedAt) return refusal(candidate, faultOf("upload.revision-spent", named(candidate)));
  const files = [contents.files, contents.allFiles].find((each) => digestOf(each) === standing.digest);
  if (!files) return refusal(candidate, faultOf("upload.revision-taken", named(candidate)));
  const findings = Findings.of(faultOf("upload.duplicate", named(candidate)));
  const mended = isTrial(candidate)
    ? undefined
    : await restore(stores, standing, [bytes, given], { ...contents, files });
  if (mended?.restored.length) findings.add("upload.restored", { blobs: mended.restored });
  if (mended?.downloadIsLost) findings.add("upload.download-lost", { md5: standing.manifest.md5 });
  return amendReport(held(candidate, report), findings);
}
