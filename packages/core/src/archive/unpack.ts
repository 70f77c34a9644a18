import type { Findings } from "../findings/findings.ts";
import type { Look } from "../findings/words/archive.ts";
import { type Args, Halt } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";
import { openingText } from "../text/decode.ts";
import { isRichText } from "../text/word-processing.ts";
import { cleanPath } from "./clean-path.ts";
import type { Container, Entry } from "./entry.ts";
import { isLitter } from "./paths.ts";
import { archiveFormat } from "./sniff.ts";
import { gunzip, readTar } from "./tar.ts";
import { type BrokenEntry, readZip } from "./zip.ts";

export interface Unwrapped {
  readonly container: Container;
  /** Those that are not litter, in the order stored. */
  readonly entries: readonly (Entry | BrokenEntry)[];
  /** The archive that holds them, without its wrappings. A folder has none. */
  readonly bytes?: Uint8Array;
  /** Whether those bytes hold more than the entries do. */
  readonly hasLitter?: boolean;
}

export function withoutLitter<Item extends { readonly name: string }>(entries: readonly Item[]): Item[] {
  return entries.filter(({ name }) => !isLitter(cleanPath(name) ?? ""));
}

/** Lists the innermost archive. Every layer is held to the limits of an upload. */
export async function unpack(bytes: Uint8Array, findings: Findings, wrappings = 0): Promise<Unwrapped> {
  if (bytes.length > LIMITS.uploadBytes)
    throw new Halt("archive.too-large", { cause: "file", bytes: bytes.length });
  const unwrap = (inner: Uint8Array, wrapper: Args<"archive.wrapped">): Promise<Unwrapped> => {
    if (wrappings >= LIMITS.wrappings) throw new Halt("archive.too-many-wrappings", {});
    if (inner.length > LIMITS.uploadBytes)
      throw new Halt("archive.too-large", { cause: "inner", bytes: inner.length });
    findings.add("archive.wrapped", wrapper);
    return unpack(inner, findings, wrappings + 1);
  };
  const holding = (container: Container, all: Unwrapped["entries"]): Unwrapped | Promise<Unwrapped> => {
    const entries = withoutLitter(all);
    const [only] = entries;
    // A workbook is a zip too, but it is content.
    return entries.length === 1 &&
      only?.type === "file" &&
      archiveFormat(only.bytes) &&
      !/\.xls[xm]$/i.test(only.name)
      ? unwrap(only.bytes, { container, path: only.name })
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
      if (held) return unwrap(inner, { container: "gzip" });
      throw new Halt("archive.not-an-archive", { cause: "gzip" });
    }
    case undefined:
      throw new Halt("archive.not-an-archive", { cause: "other", look: lookOf(bytes) });
    default:
      throw new Halt("archive.unsupported", { cause: "format", format });
  }
}

function lookOf(bytes: Uint8Array): Look {
  const opening = openingText(bytes);
  if (bytes.length === 0) return "empty";
  if (isRichText(opening)) return "richText";
  if (/^<(!doctype )?html/i.test(opening)) return "html";
  if (opening.startsWith("<")) return "xml";
  return opening.startsWith("{") ? "json" : "unknown";
}
