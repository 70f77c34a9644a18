// Strips as pdfmake's content. It sees only their heights, and so has nothing to do but begin pages.

import type { Glyph } from "fontkit";
import type { Content } from "pdfmake/interfaces.js";
import type { Drawn, EmbeddedFont, PdfDocument } from "pdfmake/js/LayoutBuilder.js";
import { indexed } from "../../indexed.ts";
import { type Block, COLOURS } from "../blocks.ts";
import { composed } from "./compose.ts";
import { FONT } from "./faces.ts";
import type { Room } from "./page.ts";
import { keptTogether, type PageMark, type Strip } from "./strips.ts";
import { needsShaping, type Typesetter } from "./typesetter.ts";

const PICTURE: number = 36;

/** No block that fits on a page is split, and one that does not begins where it stands. */
export function flowed(blocks: readonly Block[], typesetter: Typesetter, { width, height }: Room): Content[] {
  const strips = blocks.map((block) => composed(block, typesetter, { width, picture: PICTURE }));
  return keptTogether(strips, height).map(drawn);
}

export function drawn({ height, marks }: Strip): Content {
  const draw: Drawn["draw"] = (document, left, top) => {
    for (const mark of marks) drawMark(document, mark, left + mark.x, top + mark.y);
  };
  return { canvas: [{ type: "rect", x: 0, y: 0, w: 1, h: height, ...{ draw } }] };
}

/** The same font, setting each letter at its own width, as the typesetter measured it. */
const unshaped = indexed((font: EmbeddedFont): EmbeddedFont => {
  const letters = new Map<string, readonly [Glyph, object, number]>();
  const letterOf = (character: string): readonly [Glyph, object, number] => {
    const glyph = font.font.glyphForCodePoint(character.codePointAt(0) ?? 0);
    const width = glyph.advanceWidth * font.scale;
    const letter = [
      glyph,
      { xAdvance: width, yAdvance: 0, xOffset: 0, yOffset: 0, advanceWidth: width },
      width,
    ] as const;
    letters.set(character, letter);
    return letter;
  };
  const layout = (text: string): object => {
    const all = Array.from(text, (character) => letters.get(character) ?? letterOf(character));
    return {
      glyphs: all.map(([glyph]) => glyph),
      positions: all.map(([, position]) => position),
      advanceWidth: all.reduce((sum, [, , width]) => sum + width, 0),
    };
  };
  // Only a font that has been referred to is embedded.
  font.ref();
  return Object.assign(Object.create(font), { layout });
});

function drawMark(document: PdfDocument, mark: PageMark, x: number, y: number): void {
  if (mark.kind === "box") document.rect(x, y, mark.width, mark.height).fill(mark.color);
  else if (mark.kind === "picture")
    document.image(document.provideImage(mark.picture.path), x, y, {
      width: mark.width,
      height: mark.height,
    });
  else {
    const { text, span, size, width } = mark;
    const font = document.provideFont(span.font ?? FONT, Boolean(span.bold), Boolean(span.italics));
    document._font = needsShaping(text) ? font : unshaped(font);
    document
      .fontSize(size)
      .fillColor(span.color ?? COLOURS.ink)
      .text(text, x, y, { lineBreak: false, baseline: "alphabetic" });
    if (span.link) document.link(x, y - size, width, 1.2 * size, span.link);
  }
}
