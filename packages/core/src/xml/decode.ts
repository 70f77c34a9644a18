import type { Findings } from "../findings/findings.ts";
import { latin1 } from "../text/bytes.ts";
import { decodeText, type NotText } from "../text/decode.ts";
import { Source } from "../text/source.ts";

const DECLARATION: RegExp = /^\s*<\?xml[^>]*?\sencoding\s*=\s*["']([^"']*)["']/;

/** The legacy encoding that an XML file declares. A byte order mark overrules any declaration. */
export function declaredEncoding(bytes: Uint8Array): string | undefined {
  const label = DECLARATION.exec(latin1(bytes.subarray(0, 256)))?.[1]?.trim();
  // A declaration that can be read as single bytes is not in UTF-16, whatever it claims.
  return label && !/^(utf-?(8|16)|unicode|(us-)?ascii)/i.test(label) ? label : undefined;
}

export function decodeXml(path: string, bytes: Uint8Array, findings: Findings): Source | undefined {
  const declared = declaredEncoding(bytes);
  let decoded: Source | NotText;
  try {
    decoded = decodeText(path, bytes, declared);
  } catch (error) {
    if (!(error instanceof RangeError) || !declared) throw error;
    return findings.refuse("text.unknown-encoding", { encoding: declared }, { file: path, line: 1 });
  }
  if (!(decoded instanceof Source))
    return findings.refuse("text.undeclared-encoding", { ...decoded.args, isXml: true }, decoded.at);
  if (declared && looksLikeUtf8(bytes))
    findings.add(
      "text.encoding-mismatch",
      { encoding: declared },
      decoded.spot(decoded.text.search(/\P{ASCII}/u)),
    );
  return decoded;
}

/** A few legacy letters can form valid UTF-8 by chance, but seldom a letter that anyone would write. */
function looksLikeUtf8(bytes: Uint8Array): boolean {
  const utf8 = decodeText("", bytes);
  return utf8 instanceof Source && /[\u00a0-\u017f\u0391-\u03c9\u0410-\u044f\u2000-\u9fff]/.test(utf8.text);
}
