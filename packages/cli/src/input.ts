import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { LIMITS } from "#core/host/basics.ts";
import {
  assertWithinLimits,
  type Checked,
  type CheckOptions,
  checkFile,
  type Entry,
  type Input,
  ignoredBy,
  isBesideContent,
  PROJECT_FILE,
} from "#core/host/files.ts";
import type { Report } from "#core/host/reports.ts";
import { Halt, unreadReport } from "#core/host/reports.ts";
import { touching } from "./exit.ts";

/**
 * A file's bytes or a folder's entries; or, for what is past a limit, the fault, without reading it all.
 * A folder is read without the file `except`.
 */
export function readInput(path: string, except?: string): Promise<Input | Halt> {
  return touching(`open ${path}`, async () => {
    if (path === "-") return buffer(process.stdin);
    const stats = await stat(path);
    if (stats.isDirectory()) return readFolder(path, except && resolve(except));
    return stats.size > LIMITS.uploadBytes
      ? new Halt("archive.too-large", { cause: "file", bytes: stats.size })
      : readFile(path);
  });
}

export async function checkInput(
  path: string,
  input: Input | Halt,
  options?: CheckOptions,
): Promise<Checked> {
  return input instanceof Halt
    ? { report: unreadReport(path, input.fault) }
    : checkFile(path, input, { fileName: path === "-" ? "Game" : basename(resolve(path)), ...options });
}

/** Checks the ruleset or the box at a path. */
export async function checkPath(path: string, options?: CheckOptions): Promise<Checked> {
  return checkInput(path, await readInput(path), options);
}

async function readFolder(root: string, except: string | undefined): Promise<Entry[] | Halt> {
  const entries: Entry[] = [];
  const folders = [""];
  let bytes = 0;
  const isIgnored = await readFile(join(root, PROJECT_FILE)).then(ignoredBy, () => () => false);
  try {
    for (const folder of folders) {
      for (const found of await readdir(join(root, folder), { withFileTypes: true })) {
        const name = folder + found.name;
        if (
          isBesideContent(name) ||
          resolve(root, name) === except ||
          isIgnored(found.isDirectory() ? `${name}/` : name)
        )
          continue;
        if (found.isFile()) bytes += (await stat(join(root, name))).size;
        assertWithinLimits(entries.length + folders.length, bytes);
        if (found.isDirectory()) folders.push(`${name}/`);
        else
          entries.push(
            found.isFile()
              ? { name, type: "file", bytes: await readFile(join(root, name)) }
              : { name, type: "link" },
          );
      }
    }
  } catch (error) {
    if (error instanceof Halt) return error;
    throw error;
  }
  return entries;
}

/** Whether the input, once packed, would lack a file that it has, or hold it under a wrong name. */
export function wouldLoseFiles({ findings }: Report): boolean {
  return findings.some(({ code }) => /^archive\.(link|unsafe-path|name-encoding)$/.test(code));
}
