import { XMLParser } from "fast-xml-parser";
import type { Source } from "../text/source.ts";
import type { XmlElement } from "./element.ts";
import { MASKED_AMPERSAND, type WellFormed } from "./well-formed.ts";

/** fast-xml-parser's ordered form: one key, naming the node, beside its attributes and its offsets. */
type RawNode = Record<string | symbol, unknown>;

const OFFSETS = XMLParser.getMetaDataSymbol() as symbol;
const ATTRIBUTES: string = ":@";
const TEXT: string = "#text";
const CDATA: string = "#cdata";
const NO_CHILDREN: readonly XmlElement[] = [];
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The parser throws on these names, so they pass through it with a mark that no XML name can have. */
const RESERVED: ReadonlySet<string> = new Set(["constructor", "prototype", "__proto__"]);
const markReserved = (name: string): string => (RESERVED.has(name) ? `${name}*` : name);
const unmark = (name: string): string => (name.endsWith("*") ? name.slice(0, -1) : name);

const parser: XMLParser = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  cdataPropName: CDATA,
  ignoreDeclaration: true,
  parseTagValue: false,
  processEntities: false,
  trimValues: false,
  jPath: false,
  maxNestedTags: Number.POSITIVE_INFINITY,
  transformTagName: markReserved,
  transformAttributeName: markReserved,
  onDangerousProperty: (name: string): string => name,
});

/** Builds the tree of a text that is known to be well-formed. */
export function buildTree(
  source: Source,
  text: string,
  { instructions }: WellFormed,
): XmlElement | undefined {
  const nodes: RawNode[] = parser.parse(withoutInstructions(text, instructions));
  const root = nodes.find((node) => nameOf(node) !== TEXT);
  return root && toElement(root, nameOf(root), source);
}

/** The parser takes quotes in a processing instruction for attributes, so each becomes a comment of its length. */
function withoutInstructions(text: string, instructions: WellFormed["instructions"]): string {
  let result = "";
  let from = 0;
  for (const { target, end } of instructions) {
    const start = text.lastIndexOf(`<?${target}`, end - 1);
    const blank = end - start < 7 ? " ".repeat(end - start) : `<!--${" ".repeat(end - start - 7)}-->`;
    result += text.slice(from, start) + blank;
    from = end;
  }
  return result + text.slice(from);
}

function nameOf(node: RawNode): string {
  for (const key in node) return key;
  return TEXT;
}

function toElement(node: RawNode, tag: string, source: Source): XmlElement {
  const content = node[tag] as RawNode[];
  let children: XmlElement[] | undefined;
  let hasText = false;
  for (const child of content) {
    const name = nameOf(child);
    if (name === TEXT || name === CDATA) hasText ||= textOf(child).trim() !== "";
    else if (children) children.push(toElement(child, name, source));
    else children = [toElement(child, name, source)];
  }
  const name = unmark(tag);
  return {
    source,
    offset: (node[OFFSETS] as { startIndex: number }).startIndex,
    length: name.length + 1,
    name: name.slice(name.indexOf(":") + 1),
    attributes: attributesOf(node[ATTRIBUTES] as Record<string, string> | undefined),
    children: children ?? NO_CHILDREN,
    text: hasText ? content.map(textOf).join("").trim() : "",
  };
}

function textOf(node: RawNode): string {
  const name = nameOf(node);
  if (name === TEXT) return decodeReferences(node[TEXT] as string);
  const content = node[name] as RawNode[];
  return name === CDATA ? (content[0]?.[TEXT] as string) : content.map(textOf).join("");
}

function attributesOf(raw: Record<string, string> | undefined): Record<string, string> | undefined {
  if (!raw) return undefined;
  const attributes: Record<string, string> = {};
  for (const key in raw) {
    if (/^(xmlns|xmlns:.*|xml:.*|.*:(noNamespaceS|s)chemaLocation)$/.test(key)) continue;
    attributes[unmark(key).slice(key.indexOf(":") + 1)] = decodeReferences(raw[key] ?? "").trim();
  }
  return attributes;
}

function decodeReferences(text: string): string {
  if (!/[&\uFDD0]/.test(text)) return text;
  return text
    .replace(/&(#?)(\w+);/g, (_, numeric: string, name: string) =>
      numeric ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? ""),
    )
    .replaceAll(MASKED_AMPERSAND, "&");
}
