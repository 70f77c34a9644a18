import { digestOf } from "#core/archive/file-tree.ts";
import { pack } from "#core/check.ts";
import type { Contents } from "#core/contents.ts";
import type { Code } from "#core/findings/catalogue.ts";
import { Findings } from "#core/findings/findings.ts";
import { amendReport, isBoxManifest, type Manifest, type Report } from "#core/report/report.ts";
import { clip, quote } from "#core/text/wording.ts";
import { putAsset, putJson } from "../stores/assets.ts";
import type { Blobs } from "../stores/blobs.ts";
import { type Address, addressOf, Catalogue, type ManifestHead, type Revision } from "../stores/catalogue.ts";
import type { Upload } from "../stores/uploads.ts";
import { compareWithHosted, type HostStores } from "./compare.ts";

/** A valid upload. */
export interface Candidate {
  readonly upload: Upload;
  readonly bytes: Uint8Array;
  readonly contents: Contents;
  readonly report: Report;
}

/** Publishes a candidate if nothing stands in its way, and gives its report with what the host has to add. */
export async function publish(stores: HostStores, candidate: Candidate): Promise<Report> {
  const { upload, contents, report } = candidate;
  const catalogue = new Catalogue(stores.table);
  const address = addressOf(contents.manifest);
  const digest = digestOf(contents.files);
  const number = address.kind === "ruleset" ? "revision" : "version";
  const subject = `The ${number} ${address.version} of ${quote(address.name)}`;
  const saying = (code: Code, message: string): Report => amendReport(report, Findings.ofOne(code, message));
  if (!isAddressable(address))
    return saying("upload.unaddressable", `${subject} cannot be told apart in a URL.`);

  let standing = await catalogue.revision(address);
  const isOurs = (): boolean => standing?.uploadId === upload.id;
  if (!isOurs() && (await catalogue.claim(address, upload.publisher)) !== upload.publisher) {
    const owned = address.kind === "ruleset" ? `The uid ${quote(address.name)}` : subject;
    return saying("upload.not-owner", `${owned} is owned by another publisher.`);
  }
  if (!standing || isOurs()) {
    // All that is slow or can fail comes before the commit, so that a failed upload is not a published one.
    const findings = new Findings();
    const comparison = await compareWithHosted(stores, address, contents, findings);
    standing ??= await catalogue.commit({
      ...address,
      digest,
      ...(await storeAssets(stores.assets, candidate)),
    });
    if (isOurs()) return { ...amendReport(report, findings), ...comparison };
  }
  if (standing.unpublishedAt)
    return saying(
      "upload.revision-spent",
      `${subject} was unpublished, and its number is spent: raise the ${number}.`,
    );
  if (standing.digest === digest)
    return saying("upload.duplicate", `${subject} is already published, with the same files.`);
  return saying(
    "upload.revision-taken",
    `${subject} is already published, with other files: raise the ${number}.`,
  );
}

/** URLs drop "." and "..", cannot hold half a character, and give "latest" a meaning of its own. */
function isAddressable({ name, version }: Address): boolean {
  return version !== "latest" && ![name, version].some((part) => /^\.\.?$|\p{Cs}/u.test(part));
}

async function storeAssets(
  assets: Blobs,
  { upload, bytes, contents, report: { summary } }: Candidate,
): Promise<Omit<Revision, keyof Address | "digest">> {
  // Armies name their ruleset by the MD5 of its file, so a ruleset's download is the upload itself.
  const downloadable = contents.ruleset ? bytes : await pack(contents);
  const [manifest, download, ruleset] = await Promise.all([
    putJson(assets, "manifests", contents.manifest),
    putAsset(assets, "downloads", downloadable, "application/octet-stream"),
    contents.ruleset && putJson(assets, "rulesets", contents.ruleset),
  ]);
  return {
    manifest: headOf(contents.manifest),
    summary,
    publisher: upload.publisher,
    uploadId: upload.id,
    publishedAt: new Date().toISOString(),
    fileName: clip(contents.fileName, 255),
    assets: { manifest, download, ruleset },
  };
}

function headOf(manifest: Manifest): ManifestHead {
  const common = {
    author: clip(manifest.author, 200),
    counts: manifest.counts,
    cover: manifest.thumbnails[0]?.path,
  };
  if (isBoxManifest(manifest)) return { name: manifest.bname, ...common };
  const { name, description, md5, sha256 } = manifest;
  return { name: clip(name, 200), description: clip(description, 300), md5, sha256, ...common };
}
