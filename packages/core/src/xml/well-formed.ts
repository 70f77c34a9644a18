import { SaxesParser } from "saxes";
import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import type { Source } from "../text/source.ts";
import { clip, grouped } from "../text/wording.ts";

export interface WellFormed {
  readonly elements: number;
  /** The end offset of each processing instruction, with its target. */
  readonly instructions: readonly { readonly target: string; readonly end: number }[];
}

/** Comments and CDATA, in which & is plain text, or else an & that begins no reference. */
const BARE_AMPERSAND: RegExp =
  /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/g;

/** Stands in for a bare &, one character for one, so that offsets hold. A noncharacter, so no real text has it. */
export const MASKED_AMPERSAND: string = "\uFDD0";

export function maskBareAmpersands(text: string): string {
  return text.includes("&")
    ? text.replace(BARE_AMPERSAND, (match) => (match === "&" ? MASKED_AMPERSAND : match))
    : text;
}

class Stop extends Error {}

/** Judges `text`, which stands for `source` offset for offset. The first fault ends it, as XML requires. */
export function judgeXml(
  source: Source,
  text: string,
  maxElements: number,
  findings: Findings,
): WellFormed | undefined {
  const parser = new SaxesParser({ position: false });
  const open: { name: string; end: number }[] = [];
  const instructions: { target: string; end: number }[] = [];
  let closed: { name: string; end: number } | undefined;
  let elements = 0;
  // Editors leave blank lines before the declaration; nothing is ambiguous about them.
  const skipped = Math.max(0, text.search(/\S/));
  const here = (): number => Math.min(skipped + parser.position, text.length);
  const stop: Findings["add"] = (...finding) => {
    findings.add(...finding);
    throw new Stop();
  };

  parser.on("doctype", () =>
    stop("xml.doctype", "The file has a DOCTYPE.", source.spot(text.indexOf("<!DOCTYPE"), 9)),
  );
  parser.on("processinginstruction", ({ target }) => instructions.push({ target, end: here() }));
  parser.on("opentag", ({ name }) => {
    elements += 1;
    if (open.push({ name, end: here() }) > LIMITS.nesting) {
      stop(
        "xml.too-deep",
        `Elements are nested deeper than the limit of ${LIMITS.nesting} levels.`,
        source.spot(here() - 1),
      );
    }
    if (elements > maxElements) {
      stop("xml.too-large", `The XML has more than the limit of ${grouped(LIMITS.xmlElements)} elements.`, {
        file: source.path,
      });
    }
  });
  parser.on("closetag", () => {
    closed = open.pop();
  });
  parser.on("error", (error) => {
    const ampersand = maskBareAmpersands(text.slice(0, here() + 12)).indexOf(MASKED_AMPERSAND);
    if (ampersand !== -1 && ampersand < here() && text[ampersand] === "&") {
      const message = "The XML is not well-formed: this & begins no entity that XML knows.";
      stop(
        "xml.malformed",
        message,
        source.spot(ampersand),
        "Write & as &amp;, and other characters as themselves.",
      );
    }
    const unclosed = /^unexpected close tag/.test(error.message)
      ? closed
      : /^unclosed tag/.test(error.message)
        ? open.at(-1)
        : undefined;
    const reason = unclosed
      ? `<${clip(unclosed.name, 80)}>, opened on line ${source.position(unclosed.end - 1).line}, is not closed.`
      : clip(error.message, 200).replace(/\.?$/, ".");
    stop("xml.malformed", `The XML is not well-formed: ${reason}`, source.spot(Math.max(0, here() - 1)));
  });

  try {
    parser.write(text.slice(skipped)).close();
    return { elements, instructions };
  } catch (error) {
    if (error instanceof Stop) return undefined;
    throw error;
  }
}
