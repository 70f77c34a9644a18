import { constants, gunzipSync, type ZlibOptions } from "node:zlib";
import { gzipSync } from "fflate";
import { packTar, type TarHeader, unpackTar } from "modern-tar";
import { Halt } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";
import { reasonOf } from "../text/wording.ts";
import { cleanPath } from "./clean-path.ts";
import { assertWithinLimits, type Entry, isBadDeflate, isOverOutputCap, parsing } from "./entry.ts";

const BLOCK: number = 512;
/** Room for each entry's header, extended header and padding. */
const TAR_OVERHEAD: number = LIMITS.archiveEntries * 2048;

const BOUNDED: ZlibOptions = { maxOutputLength: LIMITS.unpackedBytes + TAR_OVERHEAD, chunkSize: 1 << 18 };
const GZIP_TRAILER: number = 8;

export function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, BOUNDED);
  } catch (error) {
    if (isOverOutputCap(error)) throw new Halt("archive.too-large", { cause: "unpacked" });
    if (!isBadDeflate(error)) throw error;
    if (onlyTrailerDiffers(bytes)) throw new Halt("archive.checksum", {});
    throw new Halt("archive.damaged", { cause: "gzip", reason: reasonOf(error) });
  }
}

/** zlib has one code for bad data and for a bad checksum. Told to forgive an early end, it minds only the second. */
function onlyTrailerDiffers(bytes: Uint8Array): boolean {
  const inflates = (part: Uint8Array): boolean => {
    try {
      gunzipSync(part, { ...BOUNDED, finishFlush: constants.Z_SYNC_FLUSH });
      return true;
    } catch (error) {
      if (isBadDeflate(error)) return false;
      throw error;
    }
  };
  return !inflates(bytes) && inflates(bytes.subarray(0, -GZIP_TRAILER));
}

export async function readTar(bytes: Uint8Array): Promise<Entry[]> {
  let count = 0;
  let size = 0;
  const filter = (header: TarHeader): boolean => {
    count += 1;
    size += header.size;
    assertWithinLimits(count, size);
    // GNU tar stores a file that is named twice as a hard link to itself.
    return (
      header.type !== "directory" &&
      !(header.type === "link" && cleanPath(header.linkname ?? "") === cleanPath(header.name))
    );
  };
  const whole = withStandardEnd(bytes);
  const entries = await parsing(() => unpackTar(whole, { strict: true, filter }));
  return entries.map(({ header: { name, type }, data }) =>
    type === "file"
      ? { name, type, bytes: data ?? new Uint8Array(), hasLegacyName: name.includes("\uFFFD") }
      : { name, type: "link" },
  );
}

/** Writers pad the end in their own ways; a strict reader wants whole blocks, and two empty ones. */
function withStandardEnd(bytes: Uint8Array): Uint8Array {
  const isEmpty = (part: Uint8Array): boolean => part.every((byte) => byte === 0);
  const whole = bytes.subarray(0, bytes.length - (bytes.length % BLOCK));
  if (!isEmpty(bytes.subarray(Math.max(0, whole.length - BLOCK)))) return bytes;
  return isEmpty(whole.subarray(-2 * BLOCK)) ? whole : Buffer.concat([whole, new Uint8Array(BLOCK)]);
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
