// Noto Sans comes in about a hundred slices for each language, each with every weight. Only the slices that a
// document needs are read.

import { createRequire } from "node:module";
import type { Font } from "fontkit";
import { packagedFile } from "../../packaged-file.ts";
import { openFont } from "./faces.ts";

type Language = "sc" | "jp" | "kr";

/** Characters between which a line may break without a space, for a class in a regular expression. */
export const CJK_LETTERS: string = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}";

/** DejaVu's, in thousandths of an em, so that a line is as tall in either font. Ideographs fit within them. */
const ASCENT: number = 928;
const DESCENT: number = -236;

/** For each language, the slice that claims each code point. */
const indexes: Partial<Record<Language, ReadonlyMap<number, string>>> = {};

function readIndex(language: Language): Map<number, string> {
  const slices: Record<string, string> = createRequire(import.meta.url)(
    `@fontsource-variable/noto-sans-${language}/unicode.json`,
  );
  const index = new Map<number, string>();
  for (const [key, ranges] of Object.entries(slices)) {
    const slice = `noto-sans-${language}-${key.replace(/[[\]]/g, "")}`;
    for (const [, first = "", last = first] of ranges.matchAll(/U\+(\w+)(?:-(\w+))?/g))
      for (let point = Number.parseInt(first, 16); point <= Number.parseInt(last, 16); point++)
        index.set(point, slice);
  }
  return index;
}

/** One document's slices. A font remembers what it has printed, so a shared one would make the bytes vary. */
export class CjkFonts {
  readonly #languages: readonly Language[];
  readonly #slices: Map<string, Font> = new Map();
  readonly #weights: Map<string, Font> = new Map();

  /** Japanese and Chinese draw some of the same ideographs differently. */
  constructor(isJapanese: boolean) {
    this.#languages = isJapanese ? ["jp", "sc", "kr"] : ["sc", "jp", "kr"];
  }

  /** The name of a slice that has the character. */
  sliceWith(codePoint: number): string | undefined {
    for (const language of this.#languages) {
      indexes[language] ??= readIndex(language);
      const slice = indexes[language].get(codePoint);
      if (!slice) continue;
      const font =
        this.#slices.get(slice) ??
        openFont(packagedFile(`@fontsource-variable/noto-sans-${language}/files/${slice}-wght-normal.woff2`));
      this.#slices.set(slice, font);
      // The index claims characters, such as emoji, that the slices lack.
      if (font.hasGlyphForCodePoint(codePoint)) return slice;
    }
    return undefined;
  }

  /** Nothing unless `sliceWith` gave that name. */
  font(slice: string, bold: boolean): Font | undefined {
    const variable = this.#slices.get(slice);
    if (!variable) return undefined;
    const name = `${slice}-${bold ? "bold" : "regular"}`;
    const font =
      this.#weights.get(name) ??
      Object.defineProperties(variable.getVariation({ wght: bold ? 700 : 400 }), {
        // pdfkit takes two fonts of one name and one file for the same font.
        postscriptName: { value: name },
        ascent: { value: ASCENT },
        descent: { value: DESCENT },
      });
    this.#weights.set(name, font);
    return font;
  }
}
