import { digestOf } from "#core/archive/file-tree.ts";
import { pack } from "#core/check.ts";
import type { Contents } from "#core/contents.ts";
import type { Summary } from "#core/findings/finding.ts";
import type { Findings } from "#core/findings/findings.ts";
import { isBoxManifest, type Manifest } from "#core/report/report.ts";
import { clip, quote } from "#core/text/wording.ts";
import { putAsset, putJson } from "../stores/assets.ts";
import type { Blobs } from "../stores/blobs.ts";
import { type Address, addressOf, Catalogue, type ManifestHead, type Revision } from "../stores/catalogue.ts";
import type { Upload } from "../stores/uploads.ts";
import type { PipelineServices } from "./conclude.ts";

/** A valid upload. */
export interface Candidate {
  readonly upload: Upload;
  readonly bytes: Uint8Array;
  readonly contents: Contents;
  readonly summary: Summary;
}

/** Gives the revision if this upload is the one that published it. Otherwise a finding says what stood in the way. */
export async function publish(
  { table, assets }: PipelineServices,
  candidate: Candidate,
  findings: Findings,
): Promise<Revision | undefined> {
  const { upload, contents } = candidate;
  const catalogue = new Catalogue(table);
  const address = addressOf(contents.manifest);
  const [name, number] = [quote(address.name), address.kind === "ruleset" ? "revision" : "version"];
  const digest = digestOf(contents.files);

  let standing = await catalogue.revision(address);
  if (standing?.uploadId === upload.id) return standing;
  if ((await catalogue.claim(address, upload.publisher)) !== upload.publisher) {
    const what =
      address.kind === "ruleset" ? `The uid ${name}` : `Version ${quote(address.version)} of ${name}`;
    findings.add("upload.not-owner", `${what} is owned by another publisher.`);
    return undefined;
  }
  standing ??= await catalogue.commit({ ...address, digest, ...(await storeAssets(assets, candidate)) });
  if (standing.uploadId === upload.id) return standing;

  const subject = `The ${number} ${address.version} of ${name}`;
  if (standing.unpublishedAt)
    findings.add(
      "upload.revision-spent",
      `${subject} was unpublished, and its number is spent: raise the ${number}.`,
    );
  else if (standing.digest === digest)
    findings.add("upload.duplicate", `${subject} is already published, with the same files.`);
  else
    findings.add(
      "upload.revision-taken",
      `${subject} is already published, with other files: raise the ${number}.`,
    );
  return undefined;
}

async function storeAssets(
  assets: Blobs,
  { upload, bytes, contents, summary }: Candidate,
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
