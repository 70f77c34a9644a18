// pdfmake breaks lines in reading order, which is right for every script, and then sets each from left to right.
// This puts the pieces of a finished line where the Unicode bidirectional algorithm has them.

import bidiModule, { type Bidi } from "bidi-js";
import type { Inline, Line } from "pdfmake/js/LayoutBuilder.js";
import { ISOLATE, SCRIPTS } from "../two-way.ts";

/** What moves as a whole. The font joins the letters of a word, and turns it round if its script asks for that. */
const PIECE: RegExp = new RegExp(
  `(?=\\p{L})[${SCRIPTS}](?:(?=\\p{L})[${SCRIPTS}]|[\\p{M}\u0640\u200c\u200d])*|(?:(?![${SCRIPTS}])\\p{L}\\p{M}*)+|[0-9]+|[^]\\p{M}*`,
  "gu",
);

const bidi: Bidi = (bidiModule as unknown as () => Bidi)();

/** Changes the lines of one paragraph in place. They must be given in their order. */
export function lineReorderer(allInlines: readonly Inline[]): (line: Line) => void {
  const allText = allInlines.map(({ text, lineEnd }) => (lineEnd ? `${text}\n` : text)).join("");
  const embedding = bidi.getEmbeddingLevels(allText);
  let next = 0;

  /** By where each begins in the paragraph, without the spaces at the line's ends. */
  const piecesOf = ({ inlines }: Line): Map<number, Inline> => {
    const whole = inlines.map(({ text }) => text).join("");
    const first = next + whole.length - whole.trimStart().length;
    const end = next + whole.trimEnd().length;
    const pieces = new Map<number, Inline>();
    for (const inline of inlines)
      for (const [piece] of inline.text.matchAll(PIECE)) {
        const at = next;
        next += piece.length;
        if (at < first || at >= end || ISOLATE.test(piece)) continue;
        const runsLeft = (embedding.levels[at] ?? 0) % 2 === 1;
        const text = (runsLeft && bidi.getMirroredCharacter(piece)) || piece;
        pieces.set(at, { ...inline, text, width: inline.font.widthOfString(text, inline.fontSize) });
      }
    return pieces;
  };

  /** A name on a line of its own stays in its column. Text that wraps begins each line at the right. */
  const isFlushRight = ({ inlines }: Line, start: number, end: number): boolean => {
    const paragraph = embedding.paragraphs.find((each) => each.end >= start);
    if (paragraph?.level !== 1 || inlines[0]?.alignment !== "left") return false;
    return start > paragraph.start || allText.slice(end, paragraph.end + 1).trim() !== "";
  };

  return (line) => {
    const start = next;
    const pieces = piecesOf(line);
    const end = next;
    if (allText[end] === "\n") next++;
    if (pieces.size === 0) return;

    const order = bidi.getReorderedIndices(allText, embedding, start, end - 1).slice(start, end);
    line.inlines = order.flatMap((index) => pieces.get(index) ?? []);
    let x = isFlushRight(line, start, end) ? line.maxWidth - line.getWidth() : 0;
    for (const inline of line.inlines) {
      inline.x = x;
      x += inline.width;
    }
  };
}
