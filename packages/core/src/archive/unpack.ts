import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import { openingText } from "../text/decode.ts";
import { isRichText } from "../text/word-processing.ts";
import { mebibytes, quote } from "../text/wording.ts";
import { cleanPath } from "./clean-path.ts";
import { ArchiveFault, type Container, type Entry } from "./entry.ts";
import { isLitter } from "./paths.ts";
import { archiveFormat } from "./sniff.ts";
import { gunzip, readTar } from "./tar.ts";
import { type BrokenEntry, readZip } from "./zip.ts";

export interface Listing {
  readonly container: Container;
  /** Those that are not litter, in the order stored. */
  readonly entries: readonly (Entry | BrokenEntry)[];
  /** The archive that holds them, without its wrappings. A folder has none. */
  readonly bytes?: Uint8Array;
  readonly hasLitter?: boolean;
}

/** A layer that holds nothing but another archive. */
interface Wrapping {
  readonly inner: Uint8Array;
  /** Completes "The archive is". */
  readonly phrase: string;
}

export function uploadTooLarge(bytes: number): string {
  return `The file has ${mebibytes(bytes)}; the limit is ${mebibytes(LIMITS.uploadBytes)}.`;
}

export function withoutLitter<Item extends { readonly name: string }>(entries: readonly Item[]): Item[] {
  return entries.filter(({ name }) => !isLitter(cleanPath(name) ?? ""));
}

/** Lists the innermost archive. Every layer is held to the limits of an upload. */
export async function unpack(given: Uint8Array, findings: Findings): Promise<Listing> {
  if (given.length > LIMITS.uploadBytes)
    throw new ArchiveFault("archive.too-large", uploadTooLarge(given.length));
  let layer = await openLayer(given, findings);
  for (let wrappings = 1; "inner" in layer; wrappings++) {
    const { inner, phrase } = layer;
    if (wrappings > LIMITS.wrappings) {
      const message = `The archive is wrapped more often than the limit of ${LIMITS.wrappings} times.`;
      throw new ArchiveFault("archive.too-many-wrappings", message);
    }
    if (inner.length > LIMITS.uploadBytes) {
      const message = `The archive inside has ${mebibytes(inner.length)}; the limit is ${mebibytes(LIMITS.uploadBytes)}.`;
      throw new ArchiveFault("archive.too-large", message);
    }
    findings.add("archive.wrapped", `The archive is ${phrase}; what is inside is read in its place.`);
    layer = await openLayer(inner, findings);
  }
  return layer;
}

async function openLayer(bytes: Uint8Array, findings: Findings): Promise<Listing | Wrapping> {
  const holding = (container: Container, all: Listing["entries"]): Listing | Wrapping => {
    const entries = withoutLitter(all);
    const [only] = entries;
    // A workbook is a zip too, but it is content.
    return entries.length === 1 &&
      only?.type === "file" &&
      archiveFormat(only.bytes) &&
      !/\.xls[xm]$/i.test(only.name)
      ? { inner: only.bytes, phrase: `a ${container} that holds only another archive, ${quote(only.name)}` }
      : { container, entries, bytes, hasLitter: entries.length < all.length };
  };
  const format = archiveFormat(bytes);
  switch (format) {
    case "zip":
      return holding("zip", await readZip(bytes, findings));
    case "tar":
      return holding("tar", await readTar(bytes));
    case "gzip": {
      const inner = gunzip(bytes);
      const held = archiveFormat(inner);
      if (held === "tar") return holding("tar.gz", await readTar(inner));
      if (held) return { inner, phrase: "gzipped once more than it should be, as some downloads do" };
      throw new ArchiveFault(
        "archive.not-an-archive",
        "The file is gzip, but what it holds is not a tar archive.",
      );
    }
    case undefined:
      throw new ArchiveFault(
        "archive.not-an-archive",
        `The file is ${describe(bytes)}not a tar.gz, tar or zip archive.`,
      );
    default:
      throw new ArchiveFault(
        "archive.unsupported",
        `The file is a ${format} archive; Muster reads tar.gz, tar and zip.`,
      );
  }
}

function describe(bytes: Uint8Array): string {
  const opening = openingText(bytes);
  if (bytes.length === 0) return "empty, ";
  if (isRichText(opening)) return "rich text (RTF), ";
  if (/^<(!doctype )?html/i.test(opening)) return "a web page, ";
  if (opening.startsWith("<")) return "XML by itself, ";
  return opening.startsWith("{") ? "JSON by itself, " : "";
}
