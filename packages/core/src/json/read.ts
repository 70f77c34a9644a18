import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import type { Source } from "../text/source.ts";
import { CURLY_QUOTE, wrappingOf } from "../text/word-processing.ts";
import { JsonValue } from "./value.ts";

const SPECIAL_SPACE: RegExp = /^[\u00a0\u2000-\u200b\u202f\u3000\ufeff]/;

/** Reads strict JSON. After faults that leave no doubt (commas, comments), it still gives the value. */
export function readJson(source: Source, findings: Findings): JsonValue | undefined {
  const { text } = source;
  const wrapping = wrappingOf(text);
  if (wrapping) return findings.refuse("json.malformed", { cause: wrapping }, source.spot(0));
  const tooDeepAt = offsetPastDepth(text);
  if (tooDeepAt !== undefined) return findings.refuse("json.too-deep", {}, source.spot(tooDeepAt));
  const errors: ParseError[] = [];
  const root: Node | undefined = parseTree(text, errors, { disallowComments: true });
  for (const [index, { error, offset, length }] of errors.entries()) {
    if (offset === errors[index - 1]?.offset) continue;
    const token = text.slice(offset, offset + length);
    // First, what a chat or a word processor makes of sound JSON.
    const curly = curlyQuoteIn(text, offset, token);
    if (curly !== undefined)
      return findings.refuse("json.malformed", { cause: "curlyQuotes" }, source.spot(curly));
    if (SPECIAL_SPACE.test(token))
      return findings.refuse("json.malformed", { cause: "space" }, source.spot(offset));
    const comma = trailingCommaBefore(text, offset);
    if (comma !== undefined) {
      findings.add("json.malformed", { cause: "syntax", error: "TrailingComma" }, source.spot(comma));
      continue;
    }
    const name = printParseErrorCode(error);
    const reason = /^(-?Infinity|NaN)$/.test(token) ? "NoSuchNumber" : name;
    findings.add("json.malformed", { cause: "syntax", error: reason }, source.spot(offset, length));
    const lacksComma = name === "CommaExpected" && /["{]/.test(text[offset] ?? "");
    // After any other fault the parser has lost its place, and what it goes on to say would mislead.
    if (!lacksComma && name !== "InvalidCommentToken") return undefined;
  }
  return root && new JsonValue(root, source);
}

/** The offset of a curly quote that is to blame for the token at `offset`. */
function curlyQuoteIn(text: string, offset: number, token: string): number | undefined {
  const isSound = /^(\/|"[^\n]*"$|[{}[\],:]?$)/.test(token);
  // Text that ends in a curly quote runs on to the next straight one, and the fault shows straight after that.
  const start = text[offset - 1] === '"' ? text.lastIndexOf('"', offset - 2) + 1 : offset;
  const curly = isSound ? -1 : text.slice(start, offset + token.length).search(CURLY_QUOTE);
  return curly === -1 ? undefined : start + curly;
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
