// The pictures of an upload that is not published. Only its publisher may see them, and they expire.

import pLimit from "p-limit";
import { mediaTypeOf } from "#core/host/models.ts";
import { DAY_MS, EXPIRY_DAYS } from "../contract/blob-keys.ts";
import type { Stores } from "../stores/stores.ts";
import type { Upload } from "../stores/uploads.ts";
import { type Pictures, purgePictures } from "./purge.ts";

const AT_ONCE: number = 16;

export function trialKey({ id }: Upload, path: string): string {
  return `trials/${id}/${path}`;
}

/** Gives the time at which they expire. */
export async function putTrialPictures(
  { assets }: Stores,
  upload: Upload,
  pictures: Pictures,
): Promise<string> {
  const until = new Date(Date.now() + EXPIRY_DAYS.trials * DAY_MS).toISOString();
  await pLimit(AT_ONCE).map(pictures, ([path, bytes]) =>
    assets.put(trialKey(upload, path), bytes, mediaTypeOf(path)),
  );
  return until;
}

/** A stored upload may have its pictures among the public ones. */
export async function purgeTrialPictures(stores: Stores, upload: Upload, paths: string[]): Promise<void> {
  await purgePictures(stores, upload.picturesUntil ? [] : paths);
  await pLimit(AT_ONCE).map(paths, (path) => stores.assets.delete(trialKey(upload, path)));
  await stores.uploads.endPictures(upload);
}
