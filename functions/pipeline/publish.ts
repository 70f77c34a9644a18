import { clip } from "#core/host/basics.ts";
import { digestOf } from "#core/host/files.ts";
import { amendReport, Findings, type Report } from "#core/host/reports.ts";
import { addressOf, headOf } from "../contract/shelves.ts";
import type { Services } from "../runtime/services.ts";
import { putJson } from "../stores/assets.ts";
import type { Revision } from "../stores/catalogue.ts";
import { type Candidate, held, refusal } from "./candidate.ts";
import { claim, obstacleTo } from "./claim.ts";
import { compareWithHosted } from "./compare.ts";
import { putPictures, squareWithPurges } from "./purge.ts";
import { reportOnRepeat } from "./repeat.ts";
import { assetWriters } from "./restore.ts";

/** Publishes a candidate if nothing stands in its way, and gives its report with what the host has to add. */
export async function publish(stores: Services, candidate: Candidate): Promise<Report> {
  const { upload, contents, report } = candidate;
  const { catalogue } = stores;
  const address = addressOf(contents);
  const standing = await catalogue.revision(address);
  const isOurs = (revision: Revision | undefined): boolean => revision?.uploadId === upload.id;
  const fault =
    !isOurs(standing) &&
    ((!standing && (await obstacleTo(catalogue, candidate))) || (await claim(catalogue, candidate)));
  if (fault) return refusal(candidate, fault);
  if (standing && !isOurs(standing)) return reportOnRepeat(stores, candidate, standing);

  // All that is slow or can fail comes before the commit, so that a failed upload is not a published one.
  const findings = new Findings(contents.medium);
  const comparison = await compareWithHosted(stores, upload.publisher, contents, findings);
  const compared = { ...amendReport(report, findings), ...comparison };
  if (!standing && (upload.dryRun || !held(candidate, compared).valid)) return held(candidate, compared);
  const winner = standing ?? (await commit(stores, candidate, compared));
  if (!isOurs(winner)) return reportOnRepeat(stores, candidate, winner);
  await squareWithPurges(stores, address, contents.media);
  return compared;
}

/** Gives the revision that stands at the address afterwards, whoever put it. */
async function commit(
  stores: Services,
  { upload, bytes, contents, report: { summary } }: Candidate,
  compared: Report,
): Promise<Revision> {
  const { assets, catalogue, uploads } = stores;
  const address = addressOf(contents);
  const write = assetWriters(assets, bytes, contents);
  const [manifest, download, ruleset, files] = await Promise.all([
    write.manifest(),
    write.download(),
    write.ruleset(),
    write.files(),
    putPictures(stores, contents.media),
  ]);
  await uploads.noteCommit(upload, { address, report: await putJson(assets, "reports", compared) });
  return catalogue.commit({
    ...address,
    digest: digestOf(contents.files),
    manifest: headOf(contents),
    summary,
    publisher: upload.publisher,
    uploadId: upload.id,
    publishedAt: new Date().toISOString(),
    fileName: clip(contents.fileName, 255),
    assets: { manifest, download, ruleset, files },
  });
}
