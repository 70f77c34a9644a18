import { isUtf8 } from "node:buffer";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl, { type Entry as ZipEntry } from "yauzl";
import type { Findings } from "../findings/findings.ts";
import { type Fault, faultOf, Halt } from "../findings/words.ts";
import { reasonOf } from "../text/wording.ts";
import { DEFLATED_64, inflate64 } from "./deflate64.ts";
import { assertWithinLimits, type Entry, isBadDeflate, isOverOutputCap, parsing } from "./entry.ts";

const STORED: number = 0;
const DEFLATED: number = 8;
const UNICODE_PATH_FIELD: number = 0x7075;
const UTF8_NAME_FLAG: number = 0x800;
const END_RECORD: Buffer = Buffer.from("PK\x05\x06", "latin1");
const END_RECORD_LENGTH: number = 22;

/** An entry that cannot be unpacked, in a zip whose other entries may be sound. */
export interface BrokenEntry {
  readonly name: string;
  readonly type: "broken";
  readonly fault: Fault;
}

export async function readZip(bytes: Uint8Array, findings: Findings): Promise<(Entry | BrokenEntry)[]> {
  const buffer = withoutPadding(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const zip = await parsing(() =>
    yauzl.fromBufferPromise(buffer, { decodeStrings: false, validateEntrySizes: false }),
  );
  assertWithinLimits(zip.entryCount, 0);
  const listed: ZipEntry[] = [];
  await parsing(async () => {
    for await (const entry of zip.eachEntry()) listed.push(entry);
  });
  const total = (size: "compressedSize" | "uncompressedSize"): number =>
    listed.reduce((sum, entry) => sum + entry[size], 0);
  assertWithinLimits(listed.length, total("uncompressedSize"));

  // Entries that share their data would have it inflated again and again, whatever little it yields.
  if (total("compressedSize") > buffer.length) throw new Halt("archive.damaged", { cause: "overlap" });

  const entries: (Entry | BrokenEntry)[] = [];
  for (const entry of listed) {
    const name = nameOf(entry);
    if (/[/\\]$/.test(name)) continue;
    if (isLink(entry)) {
      entries.push({ name, type: "link" });
      continue;
    }
    const { fileDataStart } = await parsing(() => zip.readLocalFileHeaderPromise(entry, { minimal: true }));
    const packed = buffer.subarray(fileDataStart, fileDataStart + entry.compressedSize);
    const content = await inflate(entry, name, packed);
    entries.push(
      content instanceof Uint8Array
        ? { name, type: "file", bytes: content, hasLegacyName: hasLegacyName(entry) }
        : { name, type: "broken", fault: content },
    );
  }
  if (listed.some(({ compressionMethod }) => compressionMethod === DEFLATED_64))
    findings.add("archive.deflate64", {});
  return entries;
}

async function inflate(entry: ZipEntry, path: string, packed: Uint8Array): Promise<Uint8Array | Fault> {
  const { compressionMethod: method, uncompressedSize: size } = entry;
  if (entry.isEncrypted()) return faultOf("archive.encrypted", { path });
  if (method !== STORED && method !== DEFLATED && method !== DEFLATED_64)
    return faultOf("archive.unsupported", { cause: "method", path, method });
  try {
    const bytes =
      method === STORED || packed.length === 0
        ? packed
        : method === DEFLATED_64
          ? await inflate64(packed, size)
          : inflateRawSync(packed, { maxOutputLength: size + 1, chunkSize: Math.max(64, size + 1) });
    if (!bytes) return faultOf("archive.damaged", { cause: "size", path, isOver: false });
    return bytes.length === size && crc32(bytes) === entry.crc32
      ? bytes
      : faultOf("archive.checksum", { path });
  } catch (error) {
    if (isOverOutputCap(error)) return faultOf("archive.damaged", { cause: "size", path, isOver: true });
    if (!isBadDeflate(error)) throw error;
    return faultOf("archive.damaged", { cause: "entry", path, reason: reasonOf(error) });
  }
}

/** macOS and many libraries write UTF-8 names without setting the flag that says so. */
function nameOf(entry: ZipEntry): string {
  const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_NAME_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, true);
}

function hasLegacyName({ extraFields, fileNameRaw }: ZipEntry): boolean {
  return !isUtf8(fileNameRaw) && !extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
}

function isLink(entry: ZipEntry): boolean {
  return ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000;
}

/** yauzl refuses anything after the end record, and some tools pad a zip with zeros. */
function withoutPadding(buffer: Buffer): Buffer {
  const start = buffer.lastIndexOf(END_RECORD);
  if (start === -1 || start + END_RECORD_LENGTH > buffer.length)
    throw new Halt("archive.damaged", { cause: "truncated" });
  const commentLength = buffer.readUInt16LE(start + END_RECORD_LENGTH - 2);
  return buffer.subarray(0, start + END_RECORD_LENGTH + commentLength);
}
