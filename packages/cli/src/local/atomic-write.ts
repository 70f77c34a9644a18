// What these resolve is on the disk, and outlives a power cut.

import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { hasRoom, SPARE_BYTES } from "./room.ts";

/** Folders whose own names this thread has flushed. Another may have just made one, and not yet done so. */
const lasting: Set<string> = new Set();

/** Flushes the names in a folder. Windows has no way to, and journals them itself. */
export async function flushFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

export async function makeFolder(path: string, mode?: number): Promise<void> {
  const folder = resolve(path);
  const first = await mkdir(folder, { recursive: true, mode });
  if (!first && lasting.has(folder)) return;
  for (let made = folder; made.length >= (first ?? folder).length; made = dirname(made))
    await flushFolder(dirname(made)).catch((error: NodeJS.ErrnoException) => {
      // A service's own folder often lies in one that it may not read.
      if (error.code !== "EACCES") throw error;
    });
  lasting.add(folder);
}

/** The file is either whole or absent, wherever the process is killed. */
export async function writeAtomically(
  path: string,
  content: string | Uint8Array,
  mode?: number,
): Promise<void> {
  const unfinished = `${path}.${randomUUID()}.tmp`;
  await makeFolder(dirname(path));
  if (!(await hasRoom(dirname(path), content.length + SPARE_BYTES.file)))
    throw Object.assign(new Error("the disk is full"), { code: "ENOSPC", syscall: "write" });
  try {
    await writeFile(unfinished, content, { mode, flush: true });
    await rename(unfinished, path);
  } catch (error) {
    await rm(unfinished, { force: true });
    throw error;
  }
  await flushFolder(dirname(path));
}

export async function removeFile(path: string): Promise<void> {
  await rm(path, { force: true });
  if (existsSync(dirname(path))) await flushFolder(dirname(path));
}
