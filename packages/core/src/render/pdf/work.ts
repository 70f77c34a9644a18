import { LIMITS } from "../../limits.ts";
import type { Picture } from "../../media/picture.ts";
import type { Roster } from "../../roster/roster.ts";
import { grouped } from "../../text/wording.ts";
import { outweighs, type Scale, TooLarge } from "../weight.ts";
import { CJK_LETTERS } from "./cjk.ts";
import { eachParagraph, runsOf } from "./paragraphs.ts";
import { needsShaping } from "./typesetter.ts";

// The work of laying out is counted beforehand. Time and memory go by the word,
// and all else is counted as the words that cost as much.

const WORDS_PER_BLOCK: number = 1;
const CHARACTERS_PER_WORD: number = 12;
const PIXELS_PER_WORD: number = 500;
/** Each different one is drawn out of a variable font. */
const WORDS_PER_CJK_GLYPH: number = 40;
const CJK_LETTER: RegExp = new RegExp(`[${CJK_LETTERS}]`, "gu");
/** A line can break after a space, and around most characters that are not letters of an alphabet. */
const BREAK: RegExp = /[^0-9A-Za-z\u00c0-\u052f.,]/g;

export const TOO_MANY_WORDS: TooLarge = new TooLarge(
  `would have more than the limit of ${grouped(LIMITS.pdfWords)} words, counting its lines, cells and pictures`,
);

/** For what the count cannot foresee in a display script's markup, such as long words in narrow columns. */
export const TOO_SLOW: TooLarge = new TooLarge(
  `takes longer than the limit of ${LIMITS.pdfMilliseconds / 1000} s to lay out`,
  true,
);

/** The least work, which is known before any content is made. */
export const LEAST_WORDS: Scale = {
  line: ({ name, description }) =>
    4 * WORDS_PER_BLOCK + (name.length + description.length) / CHARACTERS_PER_WORD,
  character: 1 / CHARACTERS_PER_WORD,
  cell: WORDS_PER_BLOCK,
};

/** Like units count each time here, so that there are never too many to compare. */
export function isPlainlyTooLong(roster: Roster): boolean {
  return outweighs(roster, LEAST_WORDS, LIMITS.pdfWords);
}

/** The work in blocks, or in pdfmake's content. */
export function wordsIn(node: unknown): number {
  if (typeof node !== "object" || node === null) return 0;
  let words = Array.isArray(node) ? 0 : WORDS_PER_BLOCK;
  for (const [key, child] of Object.entries(node))
    words += key === "text" && typeof child === "string" ? wordsOfText(child) : wordsIn(child);
  return words;
}

/** The further work of CJK letters in pdfmake's content: most are a run of their own, in another font. */
export function wordsOfCjk(content: unknown): number {
  const glyphs = new Set<string>();
  let letters = 0;
  eachParagraph(content, (paragraph) => {
    for (const { text } of runsOf(paragraph))
      for (const [letter] of text.matchAll(CJK_LETTER)) {
        glyphs.add(letter);
        letters++;
      }
  });
  return letters * WORDS_PER_BLOCK + glyphs.size * WORDS_PER_CJK_GLYPH;
}

export function wordsOfPicture({ width, height }: Picture): number {
  return (width * height) / PIXELS_PER_WORD;
}

function wordsOfText(text: string): number {
  if (needsShaping(text)) return 1 + text.length;
  return text.length - text.replace(BREAK, "").length + 1 + text.length / CHARACTERS_PER_WORD;
}
