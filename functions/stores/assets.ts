import { sha256 } from "#core/host/basics.ts";
import type { Ruleset } from "#core/host/models.ts";
import type { FileDigests, Manifest, Report } from "#core/host/reports.ts";
import type { BlobReader, Blobs } from "./blobs.ts";
import { RecordType } from "./format.ts";

interface Records {
  readonly rulesets: Ruleset;
  readonly manifests: Manifest;
  readonly reports: Report;
  readonly "manifests/files": { readonly digests: FileDigests };
}

export const RULESET_TYPE: RecordType<Ruleset> = new RecordType("compiled ruleset");

const TYPES: { readonly [Name in keyof Records]: RecordType<Records[Name]> } = {
  rulesets: RULESET_TYPE,
  manifests: new RecordType("manifest"),
  reports: new RecordType("report"),
  "manifests/files": new RecordType("list of files"),
};

type Folder = keyof Records | "downloads" | "spill";

export interface Asset {
  readonly key: string;
  readonly bytes: number;
}

/** Stores bytes under their own hash, so that writing them again changes nothing. */
export async function putAsset(
  assets: Blobs,
  folder: Folder,
  bytes: Uint8Array,
  contentType: string,
): Promise<Asset> {
  const key = `${folder}/${sha256(bytes)}`;
  await assets.put(key, bytes, contentType);
  return { key, bytes: bytes.length };
}

export function putJson<Name extends keyof Records>(
  assets: Blobs,
  folder: Name,
  record: Records[Name],
): Promise<Asset> {
  return putAsset(
    assets,
    folder,
    Buffer.from(JSON.stringify(TYPES[folder].stamped(record))),
    "application/json",
  );
}

/** False if a key was made from other bytes. A picture's key has only the first half of its hash. */
export function matchesKey(key: string, bytes: Uint8Array): boolean {
  const hash = /\/([\da-f]{32,64})(\.\w+)?$/.exec(key)?.[1];
  return hash === undefined || sha256(bytes).startsWith(hash);
}

/** Blobs are written before the items that name them, so one that is absent or altered is a fault. */
export async function getAsset(assets: BlobReader, key: string): Promise<Uint8Array> {
  const bytes = await assets.get(key);
  if (bytes && matchesKey(key, bytes)) return bytes;
  throw new Error(
    `The asset ${key} ${bytes ? "does not match its hash" : "is missing"}. If it is of a published revision, uploading its file again restores it.`,
  );
}

export async function getJson<Name extends keyof Records>(
  assets: BlobReader,
  folder: Name,
  { key }: Asset,
): Promise<Records[Name]> {
  // Decoded in a step of its own, so that the bytes can be freed while the text is parsed.
  const text = await getAsset(assets, key).then((bytes) => new TextDecoder().decode(bytes));
  return TYPES[folder].read(JSON.parse(text));
}

/** Nothing if it is absent or altered. */
export async function soundAsset(assets: Blobs, key: string): Promise<Uint8Array | undefined> {
  const bytes = await assets.get(key);
  return bytes && matchesKey(key, bytes) ? bytes : undefined;
}
