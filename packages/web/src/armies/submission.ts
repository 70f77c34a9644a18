import { zipSync } from "fflate";
import { archiveFormat, grouped, LIMITS } from "#core/browser.ts";
import { Failure } from "../failure.ts";
import { assertWithin, bytesOf, type GivenFile, totalSize } from "../files/given.ts";
import { openingOf } from "../files/recognise.ts";
import { unzipped } from "../files/zip.ts";

/** One army, or an archive of them. It is held as bytes, so that it can be checked again whatever becomes of the file. */
export interface Submission {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly isBatch: boolean;
}

export async function submissionOf(files: readonly GivenFile[]): Promise<Submission> {
  const [first] = files;
  if (first && files.length === 1) {
    const isBatch = archiveFormat(await openingOf(first.file)) !== undefined;
    assertWithin(first.path, first.file.size, isBatch ? LIMITS.requestBytes : LIMITS.armyBytes);
    return { name: first.path, bytes: await bytesOf(first.file), isBatch };
  }
  if (files.length > LIMITS.batchArmies)
    throw new Failure(
      `That is ${grouped(files.length)} files; the limit is ${LIMITS.batchArmies} at a time.`,
    );
  assertWithin("The batch", totalSize(files), LIMITS.unpackedBytes);
  const entries = new Map<string, Uint8Array>();
  for (const [index, { path, file }] of files.entries())
    entries.set(entries.has(path) ? `${path} (${index + 1})` : path, await bytesOf(file));
  const bytes = zipSync(Object.fromEntries(entries));
  assertWithin("The batch, zipped,", bytes.length, LIMITS.requestBytes);
  return { name: `${files.length} files`, bytes, isBatch: true };
}

/** Finds an army of a batch by the name that its report gives it. */
export function armiesIn({ bytes }: Submission): (source: string) => Uint8Array | undefined {
  let room = LIMITS.unpackedBytes;
  const entries = unzipped(bytes, ({ originalSize, compression }) => {
    if (originalSize > LIMITS.armyBytes || ![0, 8].includes(compression)) return false;
    room -= originalSize;
    return room >= 0;
  });
  const clean = (name: string): string => name.normalize("NFC").replaceAll("\\", "/").replace(/^\.\//, "");
  // The server and fflate read a name from an old Windows differently, but agree on its ASCII.
  const outline = (name: string): string => clean(name).replace(/[^ -~]+/g, "?");
  const finderBy = (keyOf: (name: string) => string): ((name: string) => Uint8Array | undefined) => {
    const unique = new Map<string, Uint8Array | undefined>();
    for (const [name, army] of entries) unique.set(keyOf(name), unique.has(keyOf(name)) ? undefined : army);
    return (name) => unique.get(keyOf(name));
  };
  const [byName, byOutline] = [finderBy(clean), finderBy(outline)];
  return (source) => byName(source) ?? byOutline(source);
}
