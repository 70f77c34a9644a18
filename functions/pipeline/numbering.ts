// Publishing what the host gives a number to: a playtest, or a spreadsheet whose Revision is auto.

import { PLAYTESTS, sha256 } from "#core/host/basics.ts";
import { type Contents, digestOf, renumbered, renumberedFiles } from "#core/host/files.ts";
import { faultOf, type Report } from "#core/host/reports.ts";
import type { Services } from "../runtime/services.ts";
import type { Catalogue, Revision } from "../stores/catalogue.ts";
import type { Upload } from "../stores/uploads.ts";
import { type Candidate, refusal } from "./candidate.ts";
import { publish } from "./publish.ts";

/** Publishes a candidate under its own number or the host's. One that is not valid only has its report. */
export async function numberAndPublish(services: Services, candidate: Candidate): Promise<Report> {
  const { upload, contents, report } = candidate;
  if (!contents.ruleset) {
    if (upload.playtest) return refusal(candidate, faultOf("upload.box-playtest", {}));
    return report.valid ? publish(services, candidate) : report;
  }
  const isAuto = !upload.playtest && contents.sheets?.isAuto;
  if (!report.valid) {
    if (!isAuto) return report;
    const revision = numberAfter(await services.catalogue.history("ruleset", contents.ruleset.uid));
    return { ...report, manifest: { ...contents.manifest, revision } };
  }
  const publishAs = async (revision: number): Promise<Report> => {
    const numbered = await renumbered(contents, revision);
    return publish(services, {
      ...candidate,
      bytes: numbered.original ?? candidate.bytes,
      contents: numbered,
      report: { ...report, manifest: numbered.manifest },
    });
  };
  if (upload.playtest) return publishAs(playtestNumber(upload));
  if (!isAuto) return publish(services, candidate);
  let revision = await autoNumber(services.catalogue, upload, contents);
  for (;;) {
    const outcome = await publishAs(revision);
    // A refusal may be for a number that another upload took meanwhile.
    const next = outcome.valid ? revision : await autoNumber(services.catalogue, upload, contents);
    if (next === revision) return outcome;
    revision = next;
  }
}

/** It follows from the upload's id, so it cannot be guessed, a redelivery gets the same, and it does not give the id away. */
function playtestNumber({ id }: Upload): number {
  const { least, most } = PLAYTESTS;
  return least + Number(BigInt(`0x${sha256(`playtest ${id}`)}`) % BigInt(most - least + 1));
}

/** The number that this upload has already committed, or the newest if that has the same files, or else the next. */
async function autoNumber(
  catalogue: Catalogue,
  { id }: Upload,
  { ruleset, files }: Contents<"ruleset">,
): Promise<number> {
  const history = await catalogue.history("ruleset", ruleset.uid);
  const own = history.find(({ uploadId }) => uploadId === id);
  if (own) return Number(own.version);
  const newest = history.find(({ unpublishedAt }) => !unpublishedAt);
  const isRepeat = newest && newest.digest === digestOf(renumberedFiles(files, Number(newest.version)));
  return isRepeat ? Number(newest.version) : numberAfter(history);
}

function numberAfter([highest]: readonly Revision[]): number {
  return Number(highest?.version ?? 0) + 1;
}
