// The pictures of an upload that is not published, and its packing if it is a box. Only its publisher may see them, and they expire.

import pLimit from "p-limit";
import { type Contents, pack } from "#core/host/files.ts";
import { mediaTypeOf } from "#core/host/models.ts";
import { DAY_MS, EXPIRY_DAYS } from "../contract/blob-keys.ts";
import type { Stores } from "../stores/stores.ts";
import type { Upload } from "../stores/uploads.ts";
import { purgePictures } from "./purge.ts";

const AT_ONCE: number = 16;
/** A rejected box can have an ID of any length, which every path in its zip would hold twice. */
const LONGEST_FILE_NAME: number = 255;

export const TRIAL_BOX: string = "box.zip";

export function trialKey({ id }: Upload, path: string): string {
  return `trials/${id}/${path}`;
}

/** Gives the time at which they expire. */
export async function putTrialPictures(
  { assets }: Stores,
  upload: Upload,
  contents: Contents,
): Promise<string> {
  const until = new Date(Date.now() + EXPIRY_DAYS.trials * DAY_MS).toISOString();
  await pLimit(AT_ONCE).map(contents.media, ([path, bytes]) =>
    assets.put(trialKey(upload, path), bytes, mediaTypeOf(path)),
  );
  if (contents.kind === "box" && contents.fileName.length <= LONGEST_FILE_NAME)
    await assets.put(trialKey(upload, TRIAL_BOX), await pack(contents), "application/zip");
  return until;
}

/** A stored upload may have its pictures among the public ones. */
export async function purgeTrialPictures(stores: Stores, upload: Upload, paths: string[]): Promise<void> {
  await purgePictures(stores, upload.picturesUntil ? [] : paths);
  await pLimit(AT_ONCE).map([...paths, TRIAL_BOX], (path) => stores.assets.delete(trialKey(upload, path)));
  await stores.uploads.endPictures(upload);
}
