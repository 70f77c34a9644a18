import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import type { Source } from "../text/source.ts";
import { CURLY_QUOTE, wrappingOf } from "../text/word-processing.ts";
import { JsonValue } from "./value.ts";

/** Reads strict JSON. After faults that leave no doubt (commas, comments), it still gives the value. */
export function readJson(source: Source, findings: Findings): JsonValue | undefined {
  const wrapping = wrappingOf(source.text);
  if (wrapping) {
    findings.add("json.malformed", { cause: wrapping }, source.spot(0));
    return undefined;
  }
  const tooDeepAt = offsetPastDepth(source.text);
  if (tooDeepAt !== undefined) {
    findings.add("json.too-deep", {}, source.spot(tooDeepAt));
    return undefined;
  }
  const errors: ParseError[] = [];
  const root: Node | undefined = parseTree(source.text, errors, { disallowComments: true });
  let reportedAt = -1;
  for (const { error, offset, length } of errors) {
    if (offset === reportedAt) continue;
    reportedAt = offset;
    const name = printParseErrorCode(error);
    if (reportPasted(source, offset, length, findings)) return undefined;
    const comma = trailingCommaBefore(source.text, offset);
    const reason =
      comma !== undefined
        ? "TrailingComma"
        : /^(-?Infinity|NaN)$/.test(source.text.slice(offset, offset + length))
          ? "NoSuchNumber"
          : name;
    findings.add(
      "json.malformed",
      { cause: "syntax", error: reason },
      comma === undefined ? source.spot(offset, length) : source.spot(comma),
    );
    const harmless =
      comma !== undefined ||
      name === "InvalidCommentToken" ||
      (name === "CommaExpected" && /["{]/.test(source.text[offset] ?? ""));
    // After any other fault the parser has lost its place, and what it goes on to say would mislead.
    if (!harmless) return undefined;
  }
  return root && new JsonValue(root, source);
}

/** Reports the token if it is what a chat or a word processor made of sound JSON. */
function reportPasted(source: Source, offset: number, length: number, findings: Findings): boolean {
  const token = source.text.slice(offset, offset + length);
  const isSound = /^(\/|"[^\n]*"$|[{}[\],:]?$)/.test(token);
  // Text that ends in a curly quote runs on to the next straight one, and the fault shows straight after that.
  const start = source.text[offset - 1] === '"' ? source.text.lastIndexOf('"', offset - 2) + 1 : offset;
  const curly = isSound ? -1 : source.text.slice(start, offset + length).search(CURLY_QUOTE);
  if (curly !== -1) {
    findings.add("json.malformed", { cause: "curlyQuotes" }, source.spot(start + curly));
    return true;
  }
  if (!/^[\u00a0\u2000-\u200b\u202f\u3000\ufeff]/.test(token)) return false;
  findings.add("json.malformed", { cause: "space" }, source.spot(offset));
  return true;
}

function trailingCommaBefore(text: string, offset: number): number | undefined {
  if (text[offset] !== "}" && text[offset] !== "]") return undefined;
  const before = text.slice(0, offset).trimEnd();
  return before.endsWith(",") ? before.length - 1 : undefined;
}

/** An army spends an array and an object on each level of options, so JSON may nest twice as deep as XML. */
function offsetPastDepth(text: string): number | undefined {
  const scanner = createScanner(text, true);
  const open: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const token = text[scanner.getTokenOffset()];
    if (token === "{" || token === "[") open.push(token === "{" ? "}" : "]");
    else if (token === open.at(-1)) open.pop();
    if (open.length > 2 * LIMITS.nesting) return scanner.getTokenOffset();
  }
  return undefined;
}
