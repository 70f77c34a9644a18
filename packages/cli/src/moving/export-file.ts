// An export is a tar of files that are each named by their hash. Its last, `contents.json`, shows that it is whole.

import { randomBytes } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createTarDecoder, createTarPacker } from "modern-tar";
import { VERSION } from "#core/host/basics.ts";
import { matchesKey } from "#functions/stores/assets.ts";
import { touching, UsageError } from "../exit.ts";
import { flushFolder } from "../local/atomic-write.ts";

const FORMAT_VERSION: number = 1;
const CONTENTS: string = "contents.json";
/** Pages of the table's items are under this. All else is a blob under its key. */
export const ITEMS: string = "items/";

export type ExportPart = readonly [name: string, bytes: Uint8Array];

/** A file of that name is replaced only if that is asked for, and only by a whole one. */
export function writeExport(
  path: string,
  parts: AsyncIterable<ExportPart>,
  replaces: boolean,
): Promise<void> {
  const unfinished = `${path}.${randomBytes(4).toString("hex")}.part`;
  const refuseIfTaken = (): void => {
    if (!replaces && existsSync(path))
      throw new UsageError(`${path} is already there. Name another file, or replace it with --force.`);
  };
  refuseIfTaken();
  const { readable, controller } = createTarPacker();
  const add = async ([name, bytes]: ExportPart): Promise<void> => {
    const writer = controller.add({ name, size: bytes.length, type: "file", mode: 0o600 }).getWriter();
    await writer.write(bytes);
    await writer.close();
  };
  const fill = async (): Promise<void> => {
    let files = 0;
    for await (const part of parts) {
      await add(part);
      files++;
    }
    const contents = {
      formatVersion: FORMAT_VERSION,
      musterVersion: VERSION,
      exportedAt: new Date().toISOString(),
      files,
    };
    await add([CONTENTS, Buffer.from(JSON.stringify(contents))]);
    controller.finalize();
  };
  return touching(`write ${path}`, async () => {
    const file = createWriteStream(unfinished, { mode: 0o600, flush: true });
    try {
      await Promise.all([pipeline(readable, file), fill()]);
      refuseIfTaken();
      await rename(unfinished, path);
      await flushFolder(dirname(path));
    } catch (error) {
      file.destroy();
      await rm(unfinished, { force: true });
      throw error;
    }
  });
}

async function* entriesOf(path: string): AsyncGenerator<ExportPart> {
  try {
    for await (const { header, body } of Readable.toWeb(createReadStream(path)).pipeThrough(
      createTarDecoder({ strict: true }),
    ))
      yield [header.name, await buffer(body)];
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    throw new UsageError(`${path} is not a whole export, or not a plain tar (${(error as Error).message}).`);
  }
}

/** Throws at the first part that is altered, and at the end if any is missing. */
export async function* readExport(path: string): AsyncGenerator<ExportPart> {
  let files = 0;
  for await (const [name, bytes] of entriesOf(path)) {
    if (name === CONTENTS) return checkContents(path, bytes, files);
    if (!/\/[\da-f]{32}/.test(name) || !matchesKey(name, bytes))
      throw new UsageError(`${path} is damaged, or is no export: ${name} does not match its hash.`);
    files++;
    yield [name, bytes];
  }
  throw new UsageError(`${path} is not a whole export: it ends before its ${CONTENTS}.`);
}

function checkContents(path: string, bytes: Uint8Array, files: number): void {
  let contents: { formatVersion?: number; files?: number };
  try {
    contents = JSON.parse(Buffer.from(bytes).toString());
  } catch {
    throw new UsageError(`${path} is damaged: its ${CONTENTS} is not JSON.`);
  }
  if (Number(contents.formatVersion) > FORMAT_VERSION)
    throw new UsageError(`${path} is from a later release of Muster. Upgrade to import it.`);
  if (contents.files !== files)
    throw new UsageError(`${path} is not a whole export: it has ${files} of its ${contents.files} files.`);
}
