import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readFile, stat } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import { watch } from "chokidar";
import pLimit from "p-limit";
import { isLitter } from "#core/archive/paths.ts";
import { LIMITS } from "#core/limits.ts";
import { type Arrival, INBOX_PREFIX } from "#functions/stores/uploads.ts";
import { writeAtomically } from "./atomic-write.ts";
import type { FolderBlobs } from "./folder-blobs.ts";
import type { Signer } from "./signer.ts";

/** A file is taken once it has not grown for this long. If it grows later, it is taken again. */
const SETTLED_MS: number = 1500;
/** What copying and downloading tools call a file until it is whole. */
const IN_TRANSIT: RegExp = /^\.|\.(part|partial|crdownload|tmp)$/i;

export interface InboxFolder {
  readonly folder: string;
  /** Holds a mark for each version of a file that has been taken. */
  readonly seenFolder: string;
  readonly blobs: FolderBlobs;
  readonly signer: Signer;
  readonly notify: (arrival: Arrival) => Promise<void>;
  readonly onError: (error: unknown) => void;
}

/** Makes an upload of every file in the folder, now or later, and leaves the file where it is. Gives a way to stop. */
export async function watchInbox(inbox: InboxFolder): Promise<() => Promise<void>> {
  await mkdir(inbox.folder, { recursive: true });
  const inTurn = pLimit(1);
  const watcher = watch(inbox.folder, {
    awaitWriteFinish: { stabilityThreshold: SETTLED_MS },
    atomic: false,
  });
  const onFile = (path: string): void => void inTurn(() => take(inbox, path)).catch(inbox.onError);
  watcher.on("add", onFile).on("change", onFile).on("error", inbox.onError);
  await once(watcher, "ready");
  return async () => {
    await watcher.close();
    await inTurn(() => undefined);
  };
}

async function take({ folder, seenFolder, blobs, signer, notify }: InboxFolder, path: string): Promise<void> {
  const key = INBOX_PREFIX + relative(folder, path).split(sep).join("/");
  if (isLitter(key) || IN_TRANSIT.test(basename(path)) || !existsSync(path)) return;
  const { size, mtimeMs } = await stat(path);
  // The version follows from the file, so a crash before the mark is made only repeats the same event.
  const versionId = signer.digest("version", { key, size: String(size), modified: String(mtimeMs) });
  const mark = join(seenFolder, versionId);
  if (existsSync(mark)) return;
  if (size <= LIMITS.uploadBytes) await blobs.putVersion(key, versionId, await readFile(path));
  await notify({ key, size, versionId });
  await writeAtomically(mark, "");
}
