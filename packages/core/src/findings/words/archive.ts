import { LIMITS } from "../../limits.ts";
import { grouped, listed, mebibytes, quote } from "../../text/wording.ts";
import { battleScribe, type Wordings } from "./phrases.ts";

const LOOKS = {
  empty: "empty, ",
  richText: "rich text (RTF), ",
  html: "a web page, ",
  xml: "XML by itself, ",
  json: "JSON by itself, ",
  unknown: "",
} as const;
export type Look = keyof typeof LOOKS;

const UPLOAD_LIMIT: string = `the limit is ${mebibytes(LIMITS.uploadBytes)}`;

export const ARCHIVE_WORDS = {
  "file.cannot-open": (a: { reason: string }) => a.reason,
  "archive.not-an-archive": {
    other: (a: { look: Look }) => `The file is ${LOOKS[a.look]}not a tar.gz, tar or zip archive.`,
    gzip: () => "The file is gzip, but what it holds is not a tar archive.",
    battleScribe: (a: { noun: string }) => battleScribe("The file is", a.noun),
  },
  "archive.unsupported": {
    format: (a: { format: string }) => `The file is a ${a.format} archive; Muster reads tar.gz, tar and zip.`,
    method: (a: { path: string; method: number }) =>
      `${quote(a.path)} is compressed by zip method ${a.method}, not by deflate.`,
  },
  "archive.damaged": {
    archive: (a: { reason: string }) => `The archive is truncated or corrupt (${a.reason}).`,
    gzip: (a: { reason: string }) => `The gzip data is truncated or corrupt (${a.reason}).`,
    entry: (a: { path: string; reason: string }) => `${quote(a.path)} is corrupt (${a.reason}).`,
    size: (a: { path: string; isOver: boolean }) =>
      `${quote(a.path)} is corrupt (it ${a.isOver ? "inflates past" : "does not inflate to"} its declared size).`,
    overlap: () => "The zip is corrupt: its entries claim more bytes than it has.",
    truncated: () => "The zip is truncated: the directory at its end is missing.",
  },
  "archive.checksum": (a: { path?: string }) =>
    `${a.path ? quote(a.path) : "The gzip data"} does not match its CRC checksum.`,
  "archive.encrypted": (a: { path: string }) => `${quote(a.path)} is encrypted with a password.`,
  "archive.too-large": {
    file: (a: { bytes: number }) => `The file has ${mebibytes(a.bytes)}; ${UPLOAD_LIMIT}.`,
    inner: (a: { bytes: number }) => `The archive inside has ${mebibytes(a.bytes)}; ${UPLOAD_LIMIT}.`,
    unpacked: () => `The archive unpacks to more than the limit of ${mebibytes(LIMITS.unpackedBytes)}.`,
  },
  "archive.too-many-entries": {
    archive: () => `The archive has more than the limit of ${grouped(LIMITS.archiveEntries)} entries.`,
    batch: (a: { files: number }) =>
      `The batch has ${grouped(a.files)} files; the limit is ${LIMITS.batchArmies}.`,
  },
  "archive.wrapped": (a: { container: string; path?: string }) =>
    `The archive is ${a.path ? `a ${a.container} that holds only another archive, ${quote(a.path)}` : "gzipped once more than it should be, as some downloads do"}; what is inside is read in its place.`,
  "archive.too-many-wrappings": () =>
    `The archive is wrapped more often than the limit of ${LIMITS.wrappings} times.`,
  "archive.deflate64": () => "The zip is compressed by Deflate64, which many programs cannot unpack.",
  "archive.path-too-long": (a: { path: string }) =>
    `The path ${quote(a.path)} is longer than the limit of ${grouped(LIMITS.pathLength)} characters.`,
  "archive.link": (a: { path?: string }) =>
    a.path ? `${quote(a.path)} is a link or a device, not a file.` : "The entry is a link, not a file.",
  "archive.unsafe-path": (a: { path: string }) => `The path ${quote(a.path)} leaves the archive.`,
  "archive.duplicate-entry": (a: { path: string }) =>
    `${quote(a.path)} is in the archive twice, with different contents.`,
  "archive.backslash": {
    entry: (a: { path: string }) => `Entries are named with backslashes, such as ${quote(a.path)}.`,
    reference: (a: { path: string }) => [
      `The path ${quote(a.path)} has backslashes.`,
      'Write the path with "/".',
    ],
  },
  "archive.letter-case": (a: { path: string; file: string }) =>
    `${quote(a.path)} differs in letter case from the file ${quote(a.file)}.`,
  "archive.name-encoding": (a: { path: string }) =>
    `${quote(a.path)} cannot be found, since the archive's names are not UTF-8, and it does not say what they are.`,
  "archive.unknown-content": {
    unmarked: (a: { kinds: readonly { kind: string; mark: string }[]; inner?: string }) => [
      `The archive has ${a.kinds.map(({ kind, mark }) => `no ${mark}, as a ${kind} has`).join(", and ")}.`,
      a.inner &&
        `It holds another archive, ${quote(a.inner)}. If that is the ruleset or the box, give it by itself.`,
    ],
    battleScribe: (a: { path: string; noun: string }) =>
      battleScribe(`The archive holds ${quote(a.path)}, which is`, a.noun),
  },
  "archive.ambiguous-content": (a: { paths: readonly string[] }) =>
    `The archive holds ${listed(a.paths, quote)}.`,
  "picture.converted": (a: { path: string; format: string }) =>
    `The picture ${quote(a.path)} is in ${a.format} format. Muster converts it for its own pages and PDFs.`,
  "picture.too-large": {
    one: (a: { path: string; width: number; height: number }) =>
      `${quote(a.path)} is ${a.width}×${a.height}; the limit is ${LIMITS.picturePixels / 1e6} million pixels.`,
    svg: (a: { path: string }) =>
      `${quote(a.path)} is past the limit of ${mebibytes(LIMITS.svgBytes)} for an SVG.`,
    all: () =>
      `The pictures, and the cells cut from them, have more than the limit of ${grouped(LIMITS.pixelsInAll / 1e6)} million pixels in all.`,
  },
} satisfies Wordings;
