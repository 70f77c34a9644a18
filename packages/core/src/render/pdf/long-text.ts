// pdfmake takes quadratic time over the letters of a word that is wider than its line, and over the words of a
// paragraph. So neither is left long.

import { CJK_LETTERS } from "./cjk.ts";
import { eachParagraph, type Run, runsOf } from "./paragraphs.ts";

const LONG_WORD: RegExp = new RegExp(`[^ \\n${CJK_LETTERS}]{80}(?=[^ \\n])`, "gu");
const LONGEST_PARAGRAPH: number = 4000;
/** Ends at a line's end if it can, and otherwise between words. */
const PIECE: RegExp = /[\s\S]{1,4000}$|[\s\S]{2000,4000}\n|[\s\S]{1,4000}[ \u200b]|[\s\S]{1,4000}/gu;

/** Changes pdfmake's content in place. */
export function breakLongText(content: unknown): void {
  eachParagraph(content, (node) => {
    const paragraphs = paragraphsOf(runsOf(node));
    if (paragraphs.length > 1)
      Object.assign(node, { text: undefined, stack: paragraphs.map((text) => ({ text })) });
    else node.text = Array.isArray(node.text) ? (paragraphs[0] ?? []) : (paragraphs[0]?.[0]?.text ?? "");
  });
}

export function paragraphsOf(runs: readonly Run[]): Run[][] {
  const paragraphs: Run[][] = [[]];
  let length = 0;
  for (const run of runs) {
    const whole = run.text.replace(LONG_WORD, "$&\u200b");
    for (const text of whole.length > LONGEST_PARAGRAPH ? (whole.match(PIECE) ?? []) : [whole]) {
      if (length > 0 && length + text.length > LONGEST_PARAGRAPH) {
        paragraphs.push([]);
        length = 0;
      }
      paragraphs.at(-1)?.push({ ...run, text });
      length += text.length;
    }
  }
  return paragraphs;
}
