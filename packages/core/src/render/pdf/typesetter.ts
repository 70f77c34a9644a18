// Breaks text into lines, in time that goes by its length. pdfmake takes ten times as long, cannot say how tall
// a text is before it is on a page, and draws only PDFs.

import type { Font } from "fontkit";
import { LineBreaker } from "linebreak";
import type { Inline } from "pdfmake/js/LayoutBuilder.js";
import type { Span } from "../blocks.ts";
import { ISOLATE, RIGHT_TO_LEFT } from "../two-way.ts";
import { lineReorderer } from "./direction.ts";
import { faceOf, fontIn } from "./faces.ts";
import type { Lettering } from "./lettering.ts";
import { paragraphsOf } from "./long-text.ts";
import type { LetteredSpan, PageMark, Strip } from "./strips.ts";

/** As multiples of the font's size. */
const LEADING: number = 1.24;
const BASELINE: number = 0.97;
const LETTER: RegExp = /.\p{M}{0,8}/gsu;
const MARKED: RegExp = /\p{M}/u;

/** Whether its glyphs depend on their neighbours. All other text is set letter by letter, which is far quicker. */
export function needsShaping(text: string): boolean {
  return RIGHT_TO_LEFT.test(text) || MARKED.test(text);
}

interface Word extends Inline {
  readonly span: LetteredSpan;
}

/** Measures in one font. */
class FontGauge {
  readonly #font: Font;
  readonly #ems: Map<string, number> = new Map();

  constructor(font: Font) {
    this.#font = font;
  }

  widthOfString(text: string, size: number): number {
    let ems = 0;
    for (const part of needsShaping(text) ? text.split(ISOLATE) : text) ems += this.#emsOf(part);
    return ems * size;
  }

  #emsOf(part: string): number {
    let ems = this.#ems.get(part);
    if (ems !== undefined) return ems;
    const font = this.#font;
    if (part === "" || ISOLATE.test(part)) ems = 0;
    else if ([...part].length > 1) ems = font.layout(part).advanceWidth / font.unitsPerEm;
    else ems = font.glyphForCodePoint(part.codePointAt(0) ?? 0).advanceWidth / font.unitsPerEm;
    this.#ems.set(part, ems);
    return ems;
  }
}

export class Typesetter {
  readonly lettering: Lettering;
  readonly #gauges: Map<Font, FontGauge> = new Map();

  constructor(lettering: Lettering) {
    this.lettering = lettering;
  }

  fontOf(span: LetteredSpan): Font {
    return (span.font && this.lettering.cjk.font(span.font, Boolean(span.bold))) || fontIn(faceOf(span));
  }

  /** Of text in the usual font, on one line. */
  widthOf(span: Span, size: number): number {
    return this.#gaugeOf(span).widthOfString(span.text, size);
  }

  /** A strip for each line. None is wider than `width`, unless one letter is. */
  lines(spans: readonly Span[], size: number, width: number, alignment: "left" | "center" = "left"): Strip[] {
    const isTwoWay = spans.some(({ text }) => RIGHT_TO_LEFT.test(text));
    // Reordering a line takes as long as its paragraph is.
    return (isTwoWay ? (paragraphsOf(spans) as Span[][]) : [spans]).flatMap((paragraph) => {
      const lettered = paragraph.flatMap(
        (span) => this.lettering.split(span, span, isTwoWay) as LetteredSpan[],
      );
      const lines = this.#broken(lettered, size, width, alignment);
      const reorder = isTwoWay && lineReorderer(lines.flat());
      return lines.map((words): Strip => {
        const line = { inlines: words, maxWidth: width, getWidth: (): number => widthOfAll(line.inlines) };
        if (reorder) reorder(line);
        else line.inlines = joined(words);
        const shift = alignment === "center" ? (width - line.getWidth()) / 2 : 0;
        // A no-break space has done its work, and would hide its words from a search.
        const marks = line.inlines.flatMap(({ text, span, x, width }): PageMark[] =>
          text && !ISOLATE.test(text)
            ? [
                {
                  kind: "text",
                  text: text.replaceAll("\u00a0", " "),
                  span,
                  size,
                  x: x + shift,
                  y: size * BASELINE,
                  width,
                },
              ]
            : [],
        );
        return { height: size * LEADING, marks };
      });
    });
  }

  #gaugeOf(span: LetteredSpan): FontGauge {
    const font = this.fontOf(span);
    const gauge = this.#gauges.get(font) ?? new FontGauge(font);
    this.#gauges.set(font, gauge);
    return gauge;
  }

  #broken(spans: readonly LetteredSpan[], fontSize: number, room: number, alignment: string): Word[][] {
    const whole = spans.map(({ text }) => text).join("");
    const breaker = new LineBreaker(whole);
    const lines: Word[][] = [];
    let [line, x]: [Word[], number] = [[], 0];
    const endLine = (): void => {
      if (line.length > 0) lines.push(line);
      [line, x] = [[], 0];
    };
    const add = (word: Word): void => {
      word.x = x;
      line.push(word);
      x += word.width;
    };
    const wordOf = (given: string, span: LetteredSpan): Word => {
      const [font, lineEnd] = [this.#gaugeOf(span), given.endsWith("\n")];
      const text = lineEnd ? given.slice(0, -1) : given;
      return {
        text,
        lineEnd,
        span,
        font,
        fontSize,
        alignment,
        width: font.widthOfString(text, fontSize),
        x: 0,
      };
    };
    const addByLetters = ({ text, span, font, lineEnd }: Word): void => {
      let [start, right] = [0, x];
      for (const { 0: letter, index } of text.matchAll(LETTER)) {
        const width = font.widthOfString(letter, fontSize);
        if (right + width > room) {
          if (index > start) add(wordOf(text.slice(start, index), span));
          endLine();
          [start, right] = [index, 0];
        }
        right += width;
      }
      add({ ...wordOf(text.slice(start), span), lineEnd });
    };
    let [at, index, spanStart] = [0, 0, 0];
    for (let end = breaker.nextBreak(); end && at < whole.length; end = breaker.nextBreak()) {
      // What stands between two places to break can run through several spans.
      const parts: Word[] = [];
      for (let span = spans[index]; span && at < end.position; span = spans[index]) {
        const until = Math.min(end.position, spanStart + span.text.length);
        parts.push(wordOf(whole.slice(at, until), span));
        at = until;
        if (at === spanStart + span.text.length) [index, spanStart] = [index + 1, at];
      }
      const last = parts.at(-1);
      const space = last?.text.endsWith(" ") ? last.font.widthOfString(" ", fontSize) : 0;
      const width = widthOfAll(parts) - space;
      if (x + width > room) endLine();
      if (width <= room) parts.forEach(add);
      else parts.forEach(addByLetters);
      if (last?.lineEnd) endLine();
    }
    endLine();
    return lines;
  }
}

function widthOfAll(words: readonly Inline[]): number {
  return words.reduce((sum, { width }) => sum + width, 0);
}

/** Neighbours in one span are drawn as one. */
function joined(words: readonly Word[]): Word[] {
  const runs: Word[] = [];
  for (const word of words) {
    const last = runs.at(-1);
    if (last?.span !== word.span) runs.push(word);
    else runs[runs.length - 1] = { ...last, text: last.text + word.text, width: last.width + word.width };
  }
  return runs;
}
