import type { Spot } from "../text/source.ts";

/** An element, without namespace prefixes. As a spot, it covers its opening tag's name. */
export interface XmlElement extends Spot {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>> | undefined;
  readonly children: readonly XmlElement[];
  /** Its text, trimmed. Where text and elements mix, their text is part of it. */
  readonly text: string;
}

/** The value between an element's tags, or the element itself if that is not on show. */
export function valueSpot(element: XmlElement): Spot {
  const { source, offset, text } = element;
  const at = text ? source.text.slice(offset, offset + 400).indexOf(`>${text}`) : -1;
  return at === -1 ? element : source.spot(offset + at + 1, text.length);
}

export function attributeSpot(element: XmlElement, name: string): Spot {
  const { source, offset } = element;
  for (const match of source.text
    .slice(offset, offset + 2000)
    .matchAll(/([^\s=<>"']+)\s*=\s*("[^"]*"|'[^']*')/g)) {
    if (match[1] === name) return source.spot(offset + match.index, match[0].length);
  }
  return element;
}
