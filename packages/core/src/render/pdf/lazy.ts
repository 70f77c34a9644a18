// All of PDFs is loaded through this one module. A bundler splits the code that they share with pages once for each way in.

export { printBooklet } from "./booklet.ts";
export { cardsPdf } from "./cards.ts";
export { displayContent } from "./display.ts";
export { armyPdf } from "./document.ts";
