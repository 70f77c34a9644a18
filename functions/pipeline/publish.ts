import { clip, listed, quote } from "#core/host/basics.ts";
import type { Contents } from "#core/host/files.ts";
import { digestOf } from "#core/host/files.ts";
import type { Code } from "#core/host/reports.ts";
import { amendReport, Findings, type Report, strictly } from "#core/host/reports.ts";
import { type Address, addressOf, headOf, SHELVES } from "../contract/shelves.ts";
import type { Services } from "../runtime/services.ts";
import { putJson } from "../stores/assets.ts";
import type { Revision } from "../stores/catalogue.ts";
import type { Upload } from "../stores/uploads.ts";
import { namesakeOf } from "./alike.ts";
import { compareWithHosted } from "./compare.ts";
import { putPictures, squareWithPurges } from "./purge.ts";
import { assetWriters, restore } from "./restore.ts";

const BLOB_NAMES: Record<keyof Revision["assets"], string> = {
  manifest: "manifest",
  download: "download",
  ruleset: "compiled ruleset",
  files: "list of files",
};

/** A valid upload. */
export interface Candidate {
  readonly upload: Upload;
  /** As it would be downloaded, and as it came. */
  readonly bytes: Uint8Array;
  readonly given: Uint8Array;
  readonly contents: Contents;
  readonly report: Report;
}

/** Publishes a candidate if nothing stands in its way, and gives its report with what the host has to add. */
export async function publish(stores: Services, candidate: Candidate): Promise<Report> {
  const { upload, contents, report } = candidate;
  const { catalogue } = stores;
  const address = addressOf(contents);
  const { words, ownedBy } = SHELVES[address.kind];
  const number = words.version;
  const subject = `The ${number} ${address.version} of ${quote(address.name)}`;
  const saying = (code: Code, message: string): Report => amendReport(report, Findings.ofOne(code, message));
  let standing = await catalogue.revision(address);
  const obstacle = !standing && obstacleInUrl(address);
  if (obstacle) return saying("upload.unaddressable", `${subject} cannot stand in a URL: ${obstacle}.`);

  const namesake = !standing && (await namesakeOf(catalogue, address, upload.publisher));
  if (namesake)
    return saying(
      "upload.name-alike",
      `${subject} differs only by letter case or spaces from ${quote(namesake)}, which another publisher hosts.`,
    );
  const isOurs = (): boolean => standing?.uploadId === upload.id;
  const held = (checked: Report): Report =>
    upload.strict || contents.isStrict
      ? strictly(checked, upload.strict ? "the upload" : "muster.json")
      : checked;
  // What will not be published claims no name.
  const isTrial = upload.dryRun || !held(report).valid;
  const owner = isOurs()
    ? upload.publisher
    : isTrial
      ? ((await catalogue.owner(address)) ?? upload.publisher)
      : await catalogue.claim(address, upload.publisher);
  if (owner !== upload.publisher) {
    const owned = ownedBy === "name" ? `The ${words.name} ${quote(address.name)}` : subject;
    return saying("upload.not-owner", `${owned} is owned by another publisher.`);
  }
  if (!standing || isOurs()) {
    // All that is slow or can fail comes before the commit, so that a failed upload is not a published one.
    const findings = new Findings();
    const comparison = await compareWithHosted(stores, upload.publisher, contents, findings);
    const compared = { ...amendReport(report, findings), ...comparison };
    if (!standing && (isTrial || !held(compared).valid)) return held(compared);
    standing ??= await commit(stores, candidate, compared);
    if (isOurs()) {
      await squareWithPurges(stores, address, contents.media);
      return compared;
    }
  }
  if (standing.unpublishedAt)
    return saying("upload.revision-spent", `${subject} was unpublished, and its number is spent.`);
  const { digest: published } = standing;
  const files = [contents.files, contents.allFiles].find((each) => digestOf(each) === published);
  if (files) {
    const { restored = [], downloadIsLost = false } = isTrial
      ? {}
      : await restore(stores, standing, [candidate.bytes, candidate.given], { ...contents, files });
    const findings = Findings.ofOne(
      "upload.duplicate",
      `${subject} is already published, with the same files.`,
    );
    if (restored.length > 0)
      findings.add(
        "upload.restored",
        `Its stored ${listed(restored, (name) => BLOB_NAMES[name])} had been lost or altered, and ${restored.length === 1 ? "is" : "are"} restored.`,
      );
    if (downloadIsLost)
      findings.add(
        "upload.download-lost",
        `Its download is lost, and this upload is not that very file, whose MD5 is ${standing.manifest.md5}.`,
      );
    return amendReport(held(report), findings);
  }
  const findings = new Findings();
  const hint =
    contents.ruleset && contents.sheets
      ? "Give a higher Revision among the game's settings, or in a row above the header of its units, and upload again."
      : undefined;
  findings.add(
    "upload.revision-taken",
    `${subject} is already published, with other files.`,
    undefined,
    hint,
  );
  return amendReport(report, findings);
}

/** The gateway decodes a path before Muster sees it, so no escape can protect these characters. */
function obstacleInUrl({ name, version }: Address): string | undefined {
  if (version === "latest") return '"latest" means the newest version there';
  if ([name, version].some((part) => /^\.\.?$/.test(part))) return 'browsers drop "." and ".."';
  const character = /[/?#\\\p{Cc}\p{Cs}]|%[\da-f]{2}/iu.exec(`${name} ${version}`)?.[0];
  return character && `it holds ${JSON.stringify(character)}`;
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
