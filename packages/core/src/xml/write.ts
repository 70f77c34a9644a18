import { utf8Bytes } from "../text/bytes.ts";
import type { Spot } from "../text/source.ts";
import type { XmlElement } from "./element.ts";

type ElementContent = string | readonly (XmlElement | undefined)[];

const ESCAPES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const NO_CHILDREN: readonly XmlElement[] = [];

/** An element that was never text. Findings about it point at `at`, which it was made from. */
export function madeElement(
  name: string,
  { source, offset, length }: Spot,
  content: ElementContent,
  attributes?: Record<string, string>,
): XmlElement {
  const [text, children] =
    typeof content === "string"
      ? [content, NO_CHILDREN]
      : ["", content.filter((child) => child !== undefined)];
  return { source, offset, length, name, attributes, children, text, before: "", last: text };
}

function escaped(text: string): string {
  return /[&<>"]/.test(text) ? text.replace(/[&<>"]/g, (character) => ESCAPES[character] ?? character) : text;
}

/** fast-xml-parser's builder took as long over this as the whole check of the result. */
export function writeXml(root: XmlElement, namespace: string): Uint8Array {
  let xml = '<?xml version="1.0" encoding="utf-8"?>\n';
  const write = ({ name, attributes, children, text }: XmlElement, indent: string): void => {
    xml += `${indent}<${name}`;
    for (const key in attributes) xml += ` ${key}="${escaped(attributes[key] ?? "")}"`;
    if (children.length === 0) {
      xml += `>${escaped(text)}</${name}>\n`;
      return;
    }
    xml += ">\n";
    for (const child of children) write(child, `${indent}  `);
    xml += `${indent}</${name}>\n`;
  };
  write({ ...root, attributes: { xmlns: namespace, ...root.attributes } }, "");
  return utf8Bytes(xml);
}
