import { randomUUID } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

export const UNFINISHED: string = ".tmp";

/** The file is either whole or absent, wherever the process is killed. */
export async function writeAtomically(
  path: string,
  content: string | Uint8Array,
  mode?: number,
): Promise<void> {
  const unfinished = `${path}.${randomUUID()}${UNFINISHED}`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(unfinished, content, { mode });
  await rename(unfinished, path);
}
