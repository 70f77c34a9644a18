import { sha256 } from "#core/hash.ts";
import type { Blobs } from "./blobs.ts";
import { stamped, unstamped } from "./format.ts";

type Folder = "rulesets" | "manifests" | "reports" | "downloads" | "spill";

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

export function putJson(assets: Blobs, folder: Folder, record: object): Promise<Asset> {
  return putAsset(assets, folder, Buffer.from(JSON.stringify(stamped(record))), "application/json");
}

/** Blobs are written before the items that name them, so one that is absent is a fault. */
export async function getAsset(assets: Blobs, key: string): Promise<Uint8Array> {
  const bytes = await assets.get(key);
  if (!bytes) throw new Error(`The asset ${key} is missing.`);
  return bytes;
}

export async function getJson<T>(assets: Blobs, { key }: Asset): Promise<T> {
  return unstamped<T>(JSON.parse(new TextDecoder().decode(await getAsset(assets, key))));
}
