// Marks as SVG. Letters are outlines, so that no font of the machine has a say in the picture.

import type { Glyph } from "fontkit";
import { COLOURS } from "../blocks.ts";
import type { PageMark } from "../pdf/strips.ts";
import { needsShaping, type Typesetter } from "../pdf/typesetter.ts";

/** `pictures` has a data URL for each picture's path. No text of the army's is in what this gives. */
export function svgElements(
  marks: readonly PageMark[],
  typesetter: Typesetter,
  pictures: Readonly<Record<string, string>>,
): string {
  const outlines = new Map<Glyph, number>();
  const used = (glyph: Glyph, x: number, y: number): string => {
    if (!outlines.has(glyph)) outlines.set(glyph, outlines.size);
    return `<use href="#g${outlines.get(glyph)}" x="${x}" y="${y}"/>`;
  };
  const elements = marks.map((mark) => {
    if (mark.kind !== "text") {
      const place = `x="${mark.x}" y="${mark.y}" width="${mark.width}" height="${mark.height}"`;
      return mark.kind === "box"
        ? `<rect ${place} fill="${mark.color}"/>`
        : `<image ${place} href="${pictures[mark.picture.path]}"/>`;
    }
    const font = typesetter.fontOf(mark.span);
    const shaped = needsShaping(mark.text) ? font.layout(mark.text) : undefined;
    const glyphs =
      shaped?.glyphs ?? Array.from(mark.text, (letter) => font.glyphForCodePoint(letter.codePointAt(0) ?? 0));
    let pen = 0;
    const letters = glyphs.map((glyph, index) => {
      const { xAdvance = glyph.advanceWidth, xOffset = 0, yOffset = 0 } = shaped?.positions[index] ?? {};
      pen += xAdvance;
      return used(glyph, pen - xAdvance + xOffset, yOffset);
    });
    const scale = mark.size / font.unitsPerEm;
    return `<g fill="${mark.span.color ?? COLOURS.ink}" transform="matrix(${scale} 0 0 ${-scale} ${mark.x} ${mark.y})">${letters.join("")}</g>`;
  });
  const paths = Array.from(outlines, ([glyph, id]) => `<path id="g${id}" d="${glyph.path.toSVG()}"/>`);
  return `<defs>${paths.join("")}</defs>${elements.join("")}`;
}
