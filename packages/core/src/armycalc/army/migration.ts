// Hosts keep an army's very bytes. Format 1 took some that state no encoding and are not UTF-8.

import { utf8Bytes } from "../../text/bytes.ts";
import { decodeAs, decodeText, markedEncoding } from "../../text/decode.ts";
import { Source } from "../../text/source.ts";
import { declaredEncoding } from "../../xml/decode.ts";
import { bytesInUrl, encodeArmy } from "./in-url.ts";

const FAULT: string = "It was not UTF-8, so its accented letters may be wrong.";

/** An army that was stored in format 1, in the form of a URL, with the text and the verdict that it had there. */
export function withStatedEncoding(encoded: string): string {
  const bytes = bytesInUrl(encoded);
  const declared = bytes && declaredEncoding(bytes);
  if (!bytes || decodeText("", bytes, declared) instanceof Source) return encoded;
  const mark = markedEncoding(bytes);
  const wide = bytes[0] === 0 ? "utf-16be" : bytes[1] === 0 ? "utf-16le" : undefined;
  const encoding = mark === "utf-8" ? undefined : (mark ?? declared ?? wide);
  const text = encoding
    ? decodeAs(encoding, bytes, false)
    : withFault(decodeAs("windows-1252", bytes.subarray(mark ? 3 : 0), false));
  // The mark overrules any declaration.
  return encodeArmy(utf8Bytes(`\uFEFF${text}`));
}

/** Where an export carries the errors of its source. */
function withFault(text: string): string {
  return text.replace(/(?=<\/(\w+:)?army\s*>)|(?="units"\s*:\s*\[)/, (_match, _prefix, at: number) =>
    text[at] === "<" ? `<extraParams><unread>${FAULT}</unread></extraParams>` : `"unread":["${FAULT}"],`,
  );
}
