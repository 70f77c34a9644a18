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
  breakLongWords(document.content);
  return pdfmake.createPdf(document).getBuffer();
}

/** pdfmake wraps a word that is wider than its line in quadratic time and memory, so none is left that long. */
function breakLongWords(node: unknown): void {
  if (typeof node !== "object" || node === null) return;
  if ("text" in node && typeof node.text === "string")
    node.text = node.text.replace(/[^ \n]{80}(?=[^ \n])/gu, "$&\u200b");
  for (const child of Object.values(node)) breakLongWords(child);
}
