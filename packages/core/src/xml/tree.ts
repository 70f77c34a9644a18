import { SaxesParser } from "saxes";
import { Halt } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";
import type { Source } from "../text/source.ts";
import { MASKED_AMPERSAND } from "./ampersands.ts";
import type { XmlElement } from "./element.ts";
import { malformed, writtenName } from "./malformed.ts";

export interface XmlDocument {
  readonly root: XmlElement;
  readonly elements: number;
}

type OpenElement = { -readonly [Key in keyof XmlElement]: XmlElement[Key] } & { children: XmlElement[] };

/** Shared by every leaf, and replaced when an element gets its first child. */
const NO_CHILDREN: XmlElement[] = [];
/** Without Object's prototype, even "__proto__" is only a name. */
const NO_INHERITED_NAMES: object = Object.create(null);
const NOT_DATA: RegExp = /^(xmlns$|xmlns:|xml:)|:(noNamespaceS|s)chemaLocation$/;

const CHUNK: number = 2 ** 21;

/** Parses `text`, which stands for `source` offset for offset. The first fault halts it, as XML requires. */
export function buildTree(source: Source, text: string, maxElements: number): XmlDocument {
  const parser = new SaxesParser({ position: false, xmlns: false });
  // Editors leave blank lines before the declaration; nothing is ambiguous about them.
  const skipped = Math.max(0, text.search(/\S/));
  const isMasked = text !== source.text;
  const names = new Map<string, string>();
  const open: OpenElement[] = [];
  let closed: XmlElement | undefined;
  let openedAt = -1;
  let closedAt = -1;
  let atEnd = false;
  let elements = 0;
  let attributes = 0;
  /** The text since the last tag. */
  let pending = "";

  const here = (): number => Math.min(skipped + parser.position, text.length);
  const tagStart = (): number => text.lastIndexOf("<", here() - 1);
  const unmasked = (part: string): string => (isMasked ? part.replaceAll(MASKED_AMPERSAND, "&") : part);
  const addText = (part: string): void => {
    pending += unmasked(part);
  };
  /** Gives the text since the last tag, and adds it to the element that it stands in. */
  const takeText = (element: OpenElement | undefined): string => {
    const taken = pending;
    pending = "";
    // Indentation is not worth its memory.
    if (!taken.trim()) return taken && (taken.includes("\n") ? "\n" : " ");
    if (element) element.text += taken;
    return taken;
  };

  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("attribute", () => {
    if (++attributes > LIMITS.xmlAttributes)
      throw new Halt("xml.too-large", { cause: "attributes" }, source.spot(tagStart()));
  });
  parser.on("opentag", (tag) => {
    openedAt = parser.position;
    const parent = open[open.length - 1];
    // One string for each name saves memory, and makes names quick to compare.
    let name = names.get(tag.name);
    if (name === undefined) {
      name = withoutPrefix(tag.name);
      names.set(tag.name, name);
    }
    const element = {
      source,
      offset: tagStart(),
      length: tag.name.length + 1,
      name,
      attributes: attributes > 0 ? dataOf(tag.attributes, unmasked) : undefined,
      children: NO_CHILDREN,
      text: "",
      before: takeText(parent),
      last: "",
    };
    attributes = 0;
    if (parent?.children === NO_CHILDREN) parent.children = [element];
    else parent?.children.push(element);
    if (open.push(element) > LIMITS.nesting) throw new Halt("xml.too-deep", {}, element);
    if (++elements > maxElements)
      throw new Halt("xml.too-large", { cause: "elements" }, { file: source.path });
  });
  parser.on("closetag", () => {
    const element = open.pop();
    if (!element) return;
    element.last = takeText(element);
    element.text = element.text.trim();
    // A list that was pushed to has room for 17.
    if (element.children.length > 1) element.children = element.children.slice();
    closed = element;
    closedAt = parser.position;
  });
  parser.on("doctype", () => {
    throw new Halt("xml.doctype", {}, source.spot(text.indexOf("<!DOCTYPE"), 9));
  });
  parser.on("error", ({ message }) => {
    // saxes closes an element even by another's tag, and complains straight afterwards.
    const wronglyClosed =
      closedAt === parser.position && closed && !isClosedByOwnTag(closed, text, here()) ? [closed] : [];
    throw malformed({
      source,
      offset: here(),
      soundTo: wronglyClosed.length > 0 ? tagStart() : skipped + Math.max(0, openedAt, closedAt),
      open: [...open, ...wronglyClosed],
      atEnd,
      reason: message,
    });
  });

  for (let at = skipped; at < text.length; at += CHUNK) {
    parser.write(text.slice(at, at + CHUNK));
    // saxes can gather a comment or a value a character at a time, at 32 bytes each, until it is read.
    (parser as unknown as { text: string }).text.charCodeAt(0);
  }
  atEnd = true;
  parser.close();
  if (!closed) throw new Error("The XML parser accepted a document without a root.");
  return { root: closed, elements };
}

function isClosedByOwnTag(element: XmlElement, text: string, end: number): boolean {
  const tagStart = text.lastIndexOf("<", end - 1);
  return tagStart === element.offset || text.slice(tagStart + 2, end - 1).trim() === writtenName(element);
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

function dataOf(
  written: Record<string, string>,
  unmasked: (value: string) => string,
): Record<string, string> | undefined {
  let attributes: Record<string, string> | undefined;
  for (const name in written) {
    if (NOT_DATA.test(name)) continue;
    attributes ??= Object.create(NO_INHERITED_NAMES) as Record<string, string>;
    attributes[withoutPrefix(name)] = unmasked(written[name]?.trim() ?? "");
  }
  return attributes;
}
