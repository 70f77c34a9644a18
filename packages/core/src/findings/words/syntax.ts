// Text, XML and JSON, whatever they hold.

import { LIMITS } from "../../limits.ts";
import type { NumberFault } from "../../text/typed-numbers.ts";
import { clip, grouped, mebibytes, quote } from "../../text/wording.ts";
import { adviceInXml, NUMBERS, numberWords } from "./numbers.ts";
import { notText, STRAIGHTEN_QUOTES, type Wordings, type Words, WRAPPED } from "./phrases.ts";

const JSON_REASONS: Readonly<Record<string, string>> = {
  TrailingComma: "no comma may follow the last item",
  NoSuchNumber: "it has no such number",
  InvalidSymbol: "this is not JSON; text needs double quotes",
  InvalidNumberFormat: "this is not a number",
  PropertyNameExpected: "a key in double quotes should stand here",
  ValueExpected: "a value should stand here",
  ColonExpected: "a colon is missing before this",
  CommaExpected: "a comma is missing before this",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "the file should end before this",
  InvalidCommentToken: "comments are not allowed",
  UnexpectedEndOfString: "this text has no closing quote",
  InvalidEscapeCharacter: "a backslash in text must be doubled",
  InvalidCharacter: "text holds a raw control character",
};

const SECTIONS: Readonly<Record<string, string>> = {
  "-->": "comment",
  "]]>": "CDATA section",
  "?>": "declaration",
};
const CURLY: string = "it has curly quotes where straight ones belong.";

/** An element that is still open. `written` has its prefix. */
export interface Unclosed {
  readonly name: string;
  readonly written: string;
  readonly line: number;
}

type BadNumber = NumberFault & { readonly label: string };

const tag = (name: string): string => `<${clip(name, 80)}>`;
const endTag = (name: string): string => `</${clip(name, 80)}>`;
const opened = ({ name, line }: Unclosed): string => `${tag(name)}, opened on line ${line}`;
const attributeValue = (attribute: string): string => `the value of ${clip(attribute, 80)}`;
const malformed = (cause: string, hint?: string): Words => [`The XML is not well-formed: ${cause}`, hint];

export function unknownElement(a: {
  name: string;
  parent: string;
  meant?: string;
  isAttribute: boolean;
}): Words {
  return [
    `${tag(a.name)} is not known in <${a.parent}>.`,
    a.isAttribute
      ? `Write ${a.name} as an attribute of <${a.parent}>.`
      : a.meant && `Did you mean <${a.meant}>?`,
  ];
}

export function unknownAttribute(a: {
  name: string;
  parent: string;
  meant?: string;
  isElement: boolean;
}): Words {
  return [
    `The attribute ${quote(a.name)} is not known on <${a.parent}>.`,
    a.isElement ? `Write it as an element: <${a.name}>.` : a.meant && `Did you mean ${a.meant}?`,
  ];
}

export const SYNTAX_WORDS = {
  "text.undeclared-encoding": (a: { hasNul: boolean; encoding?: string; isXml?: true }) => [
    notText(a),
    a.isXml &&
      'Save the file as UTF-8, or declare the encoding that it has, as in <?xml version="1.0" encoding="windows-1250"?>.',
  ],
  "text.unknown-encoding": (a: { encoding: string }) => `The encoding ${quote(a.encoding)} is not known.`,
  "text.encoding-mismatch": (a: { encoding: string }) =>
    `The file declares the encoding ${quote(a.encoding)}, but its bytes look like UTF-8.`,

  "xml.malformed": {
    ...WRAPPED,
    other: (a: { reason: string }) => malformed(clip(a.reason, 200).replace(/\.?$/, ".")),
    empty: () => malformed("the file is empty.", "Save it again, or copy it again."),
    ampersand: () =>
      malformed(
        "this & begins no entity that XML knows.",
        "Write & as &amp;, and other characters as themselves.",
      ),
    section: (a: { closer: string }) =>
      malformed(`this ${SECTIONS[a.closer]} is not closed.`, `End it with ${a.closer}.`),
    hyphens: () => malformed("a comment may not hold two hyphens in a row.", "Part them, or remove one."),
    curlyQuotes: () => malformed(CURLY, STRAIGHTEN_QUOTES),
    bracket: () => malformed("this < begins no tag.", "Write < as &lt; in text."),
    openTag: (a: { opening: string }) =>
      malformed(
        `the tag ${clip(a.opening, 80)} has no > at its end.`,
        "Add the >. If this is text and no tag, write < as &lt;.",
      ),
    unquoted: (a: { name: string }) =>
      malformed(`${attributeValue(a.name)} is not in quotes.`, 'Put a " before it and after it.'),
    openQuote: (a: { name: string; mark: string }) =>
      malformed(`${attributeValue(a.name)} has no closing quote.`, `End the value with ${a.mark}.`),
    bracketInValue: (a: { name: string }) =>
      malformed(`${attributeValue(a.name)} holds a <.`, "Write < as &lt;."),
    strayEnd: (a: { name: string }) =>
      malformed(
        `this ${endTag(a.name)} has no opening tag.`,
        `Remove it, or add the ${tag(a.name)} that it should close.`,
      ),
    wrongEnd: (a: { name: string; open: Unclosed }) =>
      malformed(`${endTag(a.name)} does not match ${opened(a.open)}.`, `Write ${endTag(a.open.written)}.`),
    earlyEnd: (a: { name: string; open: Unclosed }) =>
      malformed(
        `${endTag(a.name)} comes before the end of ${opened(a.open)}.`,
        `Put ${endTag(a.open.written)} first.`,
      ),
    unclosed: (a: { open: Unclosed; atEnd: boolean }) =>
      malformed(
        `${opened(a.open)}, is not closed.`,
        `${a.atEnd ? "The file ends first: if it was cut short, copy it again. If not, add" : "Add"} ${endTag(a.open.written)} where that element ends.`,
      ),
  },
  "xml.open-cdata": () =>
    "This CDATA section is not closed before the next begins, so all between them is read as text.",
  "xml.doctype": () => "The file has a DOCTYPE.",
  "xml.too-deep": () => `Elements are nested deeper than the limit of ${LIMITS.nesting} levels.`,
  "xml.too-large": {
    bytes: (a: { bytes: number }) =>
      `The ruleset has ${mebibytes(a.bytes)} of XML; the limit is ${mebibytes(LIMITS.rulesetXmlBytes)}.`,
    elements: () => `The XML has more than the limit of ${grouped(LIMITS.xmlElements)} elements.`,
    parts: () =>
      `The ruleset has more than the limit of ${grouped(LIMITS.rulesetParts)} units, options and groups.`,
    attributes: () => [
      `An element has more than the limit of ${grouped(LIMITS.xmlAttributes)} attributes.`,
      "Remove those that the format does not have.",
    ],
    ampersands: () =>
      malformed(
        `it has more than the limit of ${grouped(LIMITS.bareAmpersands)} bare &.`,
        "Write each & as &amp;.",
      ),
  },
  "xml.wrong-root": (a: { name: string; wanted: string }) =>
    `The root element is ${tag(a.name)}, not <${a.wanted}>.`,
  "xml.missing-element": (a: { name: string; parent: string; isEmpty: boolean }) =>
    a.isEmpty ? `<${a.name}> in <${a.parent}> is empty.` : `<${a.parent}> has no <${a.name}>.`,
  "xml.repeated-element": (a: { name: string; text: string; first: string; where: string }) =>
    `<${a.name}> is ${quote(a.text)} here, but ${quote(a.first)} at ${a.where}.`,
  "xml.unknown-element": {
    element: unknownElement,
    markup: (a: { name: string; parent: string }) => [
      `<${a.parent}> holds plain text, so the tags of ${tag(a.name)} are dropped. Any text between them is kept as part of the value.`,
      "Remove the tags. If it is an element of its own, move it out.",
    ],
  },
  "xml.unknown-attribute": { attribute: unknownAttribute },
  "xml.stray-text": (a: { parent: string; text: string }) =>
    `<${a.parent}> holds text of its own among its elements: ${quote(a.text)}.`,
  "xml.bad-number": {
    other: (a: BadNumber) => [
      `${a.label} is ${quote(a.text)}, but must be ${NUMBERS[a.wanted]}.`,
      adviceInXml(a.wanted),
    ],
    comma: (a: BadNumber & { fitting: readonly string[] }) => [
      `${a.label} is ${quote(a.text)}: a decimal comma or a thousands separator is not read, and it must be ${NUMBERS[a.wanted]}.`,
      a.fitting.length > 0 ? `Write ${a.fitting.join(" or ")}.` : adviceInXml(a.wanted),
    ],
    limit: (a: BadNumber & { limit: number }) => [
      `${a.label} is ${quote(a.text)}, past the limit of ${grouped(a.limit)}.`,
      "Use a number nearer to 0.",
    ],
    ambiguous: (a: BadNumber) => numberWords(a.label, a),
  },

  "json.malformed": {
    ...WRAPPED,
    syntax: (a: { error: string }) =>
      `The JSON is not valid: ${JSON_REASONS[a.error] ?? "this cannot stand here"}.`,
    curlyQuotes: () => [`The JSON is not valid: ${CURLY}`, STRAIGHTEN_QUOTES],
    space: () => [
      "The JSON is not valid: this is a no-break space or another special one, which JSON does not allow.",
      "Replace each with an ordinary space.",
    ],
  },
  "json.too-deep": () => `The JSON is nested deeper than the limit of ${2 * LIMITS.nesting} levels.`,
  "json.duplicate-key": (a: { key: string; where: string }) =>
    `The key ${quote(a.key)} is given again; the first is at ${a.where}.`,
} satisfies Wordings;
