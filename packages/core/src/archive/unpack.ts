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

/** A layer that holds nothing but another archive. */
interface Wrapping {
  readonly inner: Uint8Array;
  readonly wrapper: Args<"archive.wrapped">;
}

export function withoutLitter<Item extends { readonly name: string }>(entries: readonly Item[]): Item[] {
  return entries.filter(({ name }) => !isLitter(cleanPath(name) ?? ""));
}

/** Lists the innermost archive. Every layer is held to the limits of an upload. */
export async function unpack(given: Uint8Array, findings: Findings): Promise<Unwrapped> {
  if (given.length > LIMITS.uploadBytes)
    throw new Halt("archive.too-large", { cause: "file", bytes: given.length });
  let layer = await openLayer(given, findings);
  for (let wrappings = 1; "inner" in layer; wrappings++) {
    const { inner, wrapper } = layer;
    if (wrappings > LIMITS.wrappings) throw new Halt("archive.too-many-wrappings", {});
    if (inner.length > LIMITS.uploadBytes)
      throw new Halt("archive.too-large", { cause: "inner", bytes: inner.length });
    findings.add("archive.wrapped", wrapper);
    layer = await openLayer(inner, findings);
  }
  return layer;
}

async function openLayer(bytes: Uint8Array, findings: Findings): Promise<Unwrapped | Wrapping> {
  const holding = (container: Container, all: Unwrapped["entries"]): Unwrapped | Wrapping => {
    const entries = withoutLitter(all);
    const [only] = entries;
    // A workbook is a zip too, but it is content.
    return entries.length === 1 &&
      only?.type === "file" &&
      archiveFormat(only.bytes) &&
      !/\.xls[xm]$/i.test(only.name)
      ? { inner: only.bytes, wrapper: { container, path: only.name } }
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
      if (held) return { inner, wrapper: { container: "gzip" } };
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
