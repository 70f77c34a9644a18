import { Source, type Spot } from "./source.ts";

/** Why some bytes are not text, and the first place that shows it. */
export interface NotText {
  readonly args: { readonly hasNul: boolean; readonly encoding?: string };
  readonly at: Spot;
}

/** In the encoding that the bytes mark or that is `declared`, else UTF-8. Throws a RangeError if that is unknown. */
export function decodeText(path: string, bytes: Uint8Array, declared?: string): Source | NotText {
  const stated = markedEncoding(bytes) ?? declared;
  const encoding = stated ?? "utf-8";
  try {
    const text = decodeAs(encoding, bytes, true);
    if (!text.includes("\0")) return new Source(path, text);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  const garbled = new Source(path, decodeAs(encoding, bytes, false));
  const offset = garbled.text.search(/[\0\uFFFD]/);
  return { args: { hasNul: garbled.text[offset] === "\0", encoding: stated }, at: garbled.spot(offset) };
}

export function decodeAs(encoding: string, bytes: Uint8Array, fatal: boolean): string {
  const decoder = new TextDecoder(encoding, { fatal });
  // Unless it streams, Node 20 reads windows-1252 as Latin-1.
  return decoder.decode(bytes, { stream: decoder.encoding !== "utf-8" }) + decoder.decode();
}

/** The first characters of a file, to tell what it is. */
export function openingText(bytes: Uint8Array, length = 1024): string {
  return decodeAs(markedEncoding(bytes) ?? "utf-8", bytes.subarray(0, length), false).trimStart();
}

export function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return undefined;
}
