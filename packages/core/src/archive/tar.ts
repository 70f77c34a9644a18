import { gunzipSync } from "node:zlib";
import { gzipSync } from "fflate";
import { packTar, type TarHeader, unpackTar } from "modern-tar";
import { LIMITS } from "../limits.ts";
import { reasonOf } from "../text/wording.ts";
import { ArchiveFault, assertWithinLimits, type Entry, isOverOutputCap, tooLargeUnpacked } from "./entry.ts";

/** Room for each entry's header, extended header and padding. */
const TAR_OVERHEAD: number = LIMITS.archiveEntries * 2048;

export function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.unpackedBytes + TAR_OVERHEAD, chunkSize: 1 << 18 });
  } catch (error) {
    if (isOverOutputCap(error)) throw tooLargeUnpacked();
    const reason = reasonOf(error);
    if (/incorrect (data|length) check/.test(reason)) {
      throw new ArchiveFault("archive.checksum", "The gzip data does not match its CRC checksum.");
    }
    throw new ArchiveFault("archive.damaged", `The gzip data is truncated or corrupt (${reason}).`);
  }
}

export async function readTar(bytes: Uint8Array): Promise<Entry[]> {
  let count = 0;
  let size = 0;
  const filter = (header: TarHeader): boolean => {
    count += 1;
    size += header.size;
    assertWithinLimits(count, size);
    return header.type !== "directory";
  };
  const entries = await unpackTar(withShortPadding(bytes), { strict: true, filter });
  return entries.map(({ header: { name, type }, data }) =>
    type === "file" ? { name, type, bytes: data ?? new Uint8Array() } : { name, type: "link" },
  );
}

/** Writers pad the end in their own ways; a strict reader wants whole blocks, and two empty ones. */
function withShortPadding(bytes: Uint8Array): Uint8Array {
  const lastBlockIsEmpty = bytes.length >= 1024 && bytes.subarray(-512).every((byte) => byte === 0);
  if (!lastBlockIsEmpty) return bytes;
  const whole = bytes.subarray(0, bytes.length - (bytes.length % 512));
  return whole.subarray(-1024).every((byte) => byte === 0)
    ? whole
    : Buffer.concat([whole, new Uint8Array(1024)]);
}

/** The same files always give the same bytes: fflate, unlike zlib, does not vary with the Node release. */
export async function writeTarGz(files: readonly (readonly [string, Uint8Array])[]): Promise<Uint8Array> {
  const tar = await packTar(
    files.map(([name, body]) => ({
      header: { name, size: body.length, type: "file", mode: 0o644, mtime: new Date(0) },
      body,
    })),
  );
  return gzipSync(tar, { mtime: 0 });
}
