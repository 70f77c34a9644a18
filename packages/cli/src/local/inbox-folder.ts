import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { watch } from "chokidar";
import pLimit from "p-limit";
import { isLitter, LIMITS, sha256 } from "#core/host/basics.ts";
import { isOutOfRoom } from "#functions/http/problem.ts";
import type { NewObject } from "#functions/pipeline/s3-event.ts";
import { RecordType } from "#functions/stores/format.ts";
import { INBOX_PREFIX } from "#functions/stores/uploads.ts";
import { writeAtomically } from "./atomic-write.ts";
import type { FolderBlobs } from "./folder-blobs.ts";
import { readRecord } from "./record-file.ts";

/** A file is taken once it has not grown for this long. If it grows later, it is taken again. */
const SETTLED_MS: number = 1500;
const RETRY_MS: number = 10_000;
/** What browsers call a download until it is whole. */
const IN_TRANSIT: RegExp = /\.(part|crdownload)$/i;

export interface InboxFolder {
  readonly folder: string;
  /** Holds a mark for each file in the folder. */
  readonly marksFolder: string;
  readonly blobs: FolderBlobs;
  readonly notify: (object: NewObject) => Promise<void>;
  readonly onError: (error: unknown) => void;
}

/** The version that a file was given, and whether its event has been sent. */
interface FileStamp {
  readonly size: number;
  readonly mtimeMs: number;
  readonly versionId: string;
  readonly notified: boolean;
}

const MARK: RecordType<FileStamp> = new RecordType("inbox mark");

/** Makes an upload of every file in the folder, now or later, and leaves the file where it is. */
export async function watchInbox(inbox: InboxFolder): Promise<void> {
  await mkdir(inbox.folder, { recursive: true });
  const inTurn = pLimit(1);
  const watcher = watch(inbox.folder, {
    awaitWriteFinish: { stabilityThreshold: SETTLED_MS },
    atomic: false,
  });
  const onFile = (path: string): void =>
    void inTurn(() => take(inbox, path)).catch((error) => {
      inbox.onError(error);
      if (isOutOfRoom(error)) setTimeout(() => onFile(path), RETRY_MS).unref();
    });
  watcher.on("add", onFile).on("change", onFile).on("unlink", onFile).on("error", inbox.onError);
  await once(watcher, "ready");
}

async function take(
  { folder, marksFolder, blobs, notify, onError }: InboxFolder,
  path: string,
): Promise<void> {
  const key = INBOX_PREFIX + relative(folder, path).split(sep).join("/");
  if (isLitter(key) || IN_TRANSIT.test(key)) return;
  const markPath = join(marksFolder, sha256(key));
  if (!existsSync(path)) return rm(markPath, { force: true });
  const { size, mtimeMs } = await stat(path);
  const earlier = existsSync(markPath) ? await readRecord(MARK, markPath, onError) : undefined;
  const unchanged = earlier?.size === size && earlier.mtimeMs === mtimeMs;
  if (unchanged && earlier.notified) return;

  // The version is noted first, so that a crash further on only repeats the same event.
  const versionId = unchanged ? earlier.versionId : randomBytes(16).toString("hex");
  const mark = (notified: boolean): Promise<void> =>
    writeAtomically(markPath, JSON.stringify(MARK.stamped({ size, mtimeMs, versionId, notified })));
  await mark(false);
  if (size <= LIMITS.uploadBytes) await blobs.putVersion(key, versionId, await readFile(path));
  await notify({ key, size, versionId });
  await mark(true);
}
