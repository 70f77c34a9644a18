// The parser notices most slips only further on, and in words of its own. This goes back to the cause.

import type { Unclosed } from "../findings/words/syntax.ts";
import { type Args, Halt } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";
import type { Source, Spot } from "../text/source.ts";
import { CURLY_QUOTE } from "../text/word-processing.ts";
import type { XmlElement } from "./element.ts";

/** Where the parser stood when it gave up. */
export interface Standstill {
  readonly source: Source;
  readonly offset: number;
  /** Where the last sound tag ends. */
  readonly soundTo: number;
  /** The elements that were open there, outermost first. */
  readonly open: readonly XmlElement[];
  readonly atEnd: boolean;
  /** In the parser's words. */
  readonly reason: string;
}

/** Markup in which tags are plain text. */
const SECTIONS = [
  { opener: "<!--", closer: "-->" },
  { opener: "<![CDATA[", closer: "]]>" },
  { opener: "<?", closer: "?>" },
] as const;
const SECTION: RegExp = /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<\?[\s\S]*?(?:\?>|$)/g;
const SECTION_OR_TAG: RegExp = new RegExp(`${SECTION.source}|<(/?)([^\\s<>/]+)[^<>]*`, "g");
const SECTION_OR_BRACKET: RegExp = new RegExp(`${SECTION.source}|<`, "g");
const TAG_NAME: RegExp = /^<\/?[\p{L}_:][^\s<>/]*/u;
const SOUND_ATTRIBUTE: RegExp = /\s+[^\s=<>"']+\s*=\s*(?:"[^"<]*"|'[^'<]*')(?=[\s/>?])/gy;
/** How far a tag is searched for its fault. */
const LONGEST_TAG: number = 2000;

export function malformed(standstill: Standstill): Halt {
  const { source, offset, open, atEnd, reason } = standstill;
  const innermost = open.at(-1);
  const here = source.spot(Math.max(0, offset - 1));
  if (source.text.trim() === "") return fault({ cause: "empty" }, here);
  const found = faultInSection(standstill) ?? faultInTag(standstill);
  if (found) return found;
  if (atEnd && innermost) return fault({ cause: "unclosed", open: unclosed(innermost), atEnd }, here);
  return fault({ cause: "other", reason }, here);
}

function fault(args: Args<"xml.malformed">, at: Spot): Halt {
  return new Halt("xml.malformed", args, at);
}

function faultInSection({ source, offset }: Standstill): Halt | undefined {
  for (const { 0: written, index } of source.text.matchAll(SECTION)) {
    if (index >= offset) break;
    const { opener, closer } = SECTIONS.find((each) => written.startsWith(each.opener)) ?? SECTIONS[0];
    const inside = written.slice(opener.length);
    const curly =
      opener === "<?" && /^xml\s/.test(inside) && curlyQuote(source, index, written.slice(0, 100));
    if (curly) return curly;
    // One that is left open runs on to the end of the next.
    if (!inside.endsWith(closer) || inside.includes(opener))
      return fault({ cause: "section", closer }, source.spot(index, opener.length));
    const dashes = opener === "<!--" ? inside.indexOf("--") : -1;
    if (dashes !== -1 && dashes < inside.length - closer.length)
      return fault({ cause: "hyphens" }, source.spot(index + opener.length + dashes, 2));
  }
  return undefined;
}

/** CDATA that is left open ends with the next such section. If the tags still pair up, the parser sees no fault. */
export function* runawayCdata(source: Source): Generator<Spot> {
  const opener = "<![CDATA[";
  if (!source.text.includes(opener)) return;
  for (const { 0: written, index } of source.text.matchAll(SECTION))
    if (written.startsWith(opener) && written.includes(opener, 1)) yield source.spot(index, opener.length);
}

function curlyQuote(source: Source, start: number, stretch: string): Halt | undefined {
  const at = stretch.split(">", 1)[0]?.search(CURLY_QUOTE) ?? -1;
  return at === -1 ? undefined : fault({ cause: "curlyQuotes" }, source.spot(start + at));
}

/** Examines the tag that the parser was reading, if it was reading one. */
function faultInTag(standstill: Standstill): Halt | undefined {
  const { source, offset, soundTo, atEnd } = standstill;
  const start = firstTag(source.text.slice(soundTo, offset)) + soundTo;
  if (start < soundTo) return undefined;
  const tag = source.text.slice(start, start + LONGEST_TAG);
  const opening = TAG_NAME.exec(tag)?.[0];
  if (!opening)
    return /^<[!/]/.test(tag) || atEnd ? undefined : fault({ cause: "bracket" }, source.spot(start));
  const isClosing = opening.startsWith("</");
  if (isClosing && /^\s*>/.test(tag.slice(opening.length)))
    return faultInNesting(standstill, opening.slice(2), source.spot(start, tag.indexOf(">") + 1));

  let sound = opening.length;
  for (const [attribute] of tag.slice(sound).matchAll(SOUND_ATTRIBUTE)) sound += attribute.length;
  const rest = tag.slice(sound);
  const [lead, name] = /^\s+([^\s=<>"']+)\s*=\s*/.exec(rest) ?? [];
  if (lead && name) return faultInValue(source, start + sound + lead.length, name, rest.slice(lead.length));
  return /^[^>]*</.test(rest)
    ? fault({ cause: "openTag", opening }, source.spot(start, opening.length))
    : undefined;
}

function firstTag(text: string): number {
  for (const match of text.matchAll(SECTION_OR_BRACKET)) if (match[0] === "<") return match.index;
  return -1;
}

/** `value` is the text from the attribute's value on, which starts at `start`. */
function faultInValue(source: Source, start: number, name: string, value: string): Halt | undefined {
  const mark = value.charAt(0);
  const at = source.spot(start);
  if (mark !== '"' && mark !== "'")
    return curlyQuote(source, start, mark) ?? fault({ cause: "unquoted", name }, at);
  const end = value.indexOf(mark, 1);
  const inside = value.slice(0, end === -1 ? undefined : end);
  if (end === -1 && value.length > LONGEST_TAG / 2 && !inside.includes("<")) return undefined;
  if (end === -1 || />[\s\S]*<|=\s*$/.test(inside))
    return curlyQuote(source, start, inside) ?? fault({ cause: "openQuote", name, mark }, at);
  const bracket = inside.indexOf("<");
  return bracket === -1 ? undefined : fault({ cause: "bracketInValue", name }, source.spot(start + bracket));
}

/** A closing tag that is not the innermost element's. Which of the two lacks its partner, the whole file tells. */
function faultInNesting({ source, open, offset }: Standstill, name: string, at: Spot): Halt {
  const innermost = open.at(-1);
  const stray = fault({ cause: "strayEnd", name }, at);
  if (!innermost) return stray;
  const own = writtenName(innermost);
  const [ownSurplus = 0, surplus = 0] = surplusesOf([own, name], source.text);
  const isOpen = open.some((element) => writtenName(element) === name);
  if (ownSurplus <= 0 && (!isOpen || surplus < 0)) return stray;
  if (!isOpen || ownSurplus <= 0)
    return fault({ cause: isOpen ? "earlyEnd" : "wrongEnd", name, open: unclosed(innermost) }, at);
  return fault({ cause: "unclosed", open: unclosed(innermost), atEnd: false }, source.spot(offset - 1));
}

/** For each name, how many more opening tags it has than closing ones. */
function surplusesOf(names: readonly string[], text: string): number[] {
  const surpluses = names.map(() => 0);
  let tagsLeft = 2 * LIMITS.xmlElements;
  for (const [tag, slash, name = ""] of text.matchAll(SECTION_OR_TAG)) {
    if (name && --tagsLeft < 0) break;
    const index = names.indexOf(name);
    if (index !== -1 && !tag.endsWith("/")) surpluses[index] = (surpluses[index] ?? 0) + (slash ? -1 : 1);
  }
  return surpluses;
}

function unclosed(element: XmlElement): Unclosed {
  return {
    name: element.name,
    written: writtenName(element),
    line: element.source.position(element.offset).line,
  };
}

/** With its prefix. */
export function writtenName({ source, offset, length }: XmlElement): string {
  return source.text.slice(offset + 1, offset + length);
}
