import { createRequire } from "node:module";
import pdfmake from "pdfmake";
import type { TDocumentDefinitions } from "pdfmake/interfaces.js";

export const FONT: string = "DejaVu";

function fontFile(style: string): string {
  return createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/DejaVuSansCondensed${style}.ttf`);
}

/** PDF's own fonts have no Polish, Greek or Cyrillic letters. */
const FONT_FILES = {
  normal: fontFile(""),
  bold: fontFile("-Bold"),
  italics: fontFile("-Oblique"),
  bolditalics: fontFile("-BoldOblique"),
};

pdfmake.addFonts({ [FONT]: FONT_FILES });
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy((path) => Object.values(FONT_FILES).includes(path));

export function print(document: TDocumentDefinitions): Promise<Uint8Array> {
  return pdfmake.createPdf(document).getBuffer();
}
