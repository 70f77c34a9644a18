import { type Font, openSync } from "fontkit";
import type { Style } from "pdfmake/interfaces.js";
import { packagedFile } from "../../packaged-file.ts";

export type Face = "normal" | "bold" | "italics" | "bolditalics";

export const FONT: string = "DejaVu";

export function openFont(path: string): Font {
  return openSync(path) as Font;
}

function fontFile(style: string): string {
  return packagedFile(`dejavu-fonts-ttf/ttf/DejaVuSansCondensed${style}.ttf`);
}

/** PDF's own fonts have no Polish, Greek or Cyrillic letters. */
export const FONT_FILES: Readonly<Record<Face, string>> = {
  normal: fontFile(""),
  bold: fontFile("-Bold"),
  italics: fontFile("-Oblique"),
  bolditalics: fontFile("-BoldOblique"),
};

const opened: Partial<Record<Face, Font>> = {};
const advances: Readonly<Record<Face, Map<number, number>>> = {
  normal: new Map(),
  bold: new Map(),
  italics: new Map(),
  bolditalics: new Map(),
};

export function faceOf({ bold, italics }: Style): Face {
  if (bold) return italics ? "bolditalics" : "bold";
  return italics ? "italics" : "normal";
}

export function fontIn(face: Face): Font {
  opened[face] ??= openFont(FONT_FILES[face]);
  return opened[face];
}

/** A character's width in ems, or nothing if the face lacks it. */
export function advanceIn(face: Face, codePoint: number): number | undefined {
  const known = advances[face].get(codePoint);
  if (known !== undefined) return known;
  const font = fontIn(face);
  if (!font.hasGlyphForCodePoint(codePoint)) return undefined;
  const advance = font.glyphForCodePoint(codePoint).advanceWidth / font.unitsPerEm;
  advances[face].set(codePoint, advance);
  return advance;
}
