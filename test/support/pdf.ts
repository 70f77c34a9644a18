import { extractText } from "unpdf";

/** The text of each page. */
export const pdfPages = async (bytes) => (await extractText(new Uint8Array(bytes))).text;
