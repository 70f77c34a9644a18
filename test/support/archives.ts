import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";

export type Files = Record<string, string | Uint8Array>;

const bytesOf = (content) => (typeof content === "string" ? Buffer.from(content) : content);

export const folder = (files: Files) =>
  Object.entries(files).map(([name, content]) => ({ name, type: "file" as const, bytes: bytesOf(content) }));

export const tar = (files: Files, extraHeaders = []) =>
  packTar([
    ...folder(files).map(({ name, bytes }) => ({
      header: { name, size: bytes.length, mtime: new Date(0) },
      body: bytes,
    })),
    ...extraHeaders.map((header) => ({ header: { size: 0, ...header } })),
  ]);

export const tarGz = async (files: Files, extraHeaders = []) =>
  gzipSync(await tar(files, extraHeaders), { level: 1 });

export const zip = (files: Files, options = {}) =>
  Buffer.from(zipSync(Object.fromEntries(folder(files).map(({ name, bytes }) => [name, bytes])), options));

export const renamed = (files: Files, rename): Files =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [rename(name), content]));

/** Changes a field of the first entry in a zip's central directory. */
export function patchedZip(bytes: Buffer, offset: number, value: number, width = 2) {
  const copy = Buffer.from(bytes);
  copy.writeUIntLE(value, copy.indexOf("PK\x01\x02", 0, "latin1") + offset, width);
  return copy;
}

/** A zip that does not say what its names are in. With "latin1", each character of a name stands for one byte. */
export function unflaggedZip(files: Files, encoding: "latin1" | "utf8") {
  const raw = Object.keys(files).map((name) => Buffer.from(name, encoding).toString("latin1"));
  const standIns = raw.map((name, index) => String(index).padEnd(name.length, "~"));
  const stored = zip(
    Object.fromEntries(Object.values(files).map((content, index) => [standIns[index], content])),
    { level: 0 },
  );
  const named = standIns.reduce(
    (text, standIn, index) => text.replaceAll(standIn, () => raw[index]),
    stored.toString("latin1"),
  );
  return Buffer.from(named, "latin1");
}

export const ZIP_FIELD = { flags: 8, method: 10, crc: 16, size: 24 };
