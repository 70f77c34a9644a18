import type { Style } from "pdfmake/interfaces.js";
import { ISOLATE, RIGHT_TO_LEFT } from "../two-way.ts";
import { CjkFonts } from "./cjk.ts";
import { advanceIn, faceOf } from "./faces.ts";
import { eachParagraph, type Run, runsOf } from "./paragraphs.ts";

export const STAND_IN: string = "\ufffd";

const PLAIN: RegExp = /^[\n -~·×•…]*$/;
const KANA: RegExp = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;
const CONTROL: RegExp = /[^\P{Cc}\n]/gu;
const INVISIBLE: RegExp = /\p{Default_Ignorable_Code_Point}/u;

const AS_IT_IS: Style = {};
const REGULAR: Style = { bold: false, italics: false };

/** pdfmake prints an empty box for what a font lacks. This gives each character a font that has it. */
export class Lettering {
  readonly cjk: CjkFonts;
  /** The code points that no font has, each of which was replaced with `STAND_IN`. */
  readonly missing: Set<number> = new Set();

  constructor(content: unknown) {
    let hasKana = false;
    eachParagraph(content, (paragraph) => {
      hasKana ||= runsOf(paragraph).some(({ text }) => KANA.test(text));
    });
    this.cjk = new CjkFonts(hasKana);
  }

  /** Changes pdfmake's content in place. */
  apply<T>(content: T): T {
    eachParagraph(content, (paragraph, style) => {
      const runs = runsOf(paragraph);
      if (runs.every(({ text }) => PLAIN.test(text))) return;
      const isTwoWay = runs.some(({ text }) => RIGHT_TO_LEFT.test(text));
      paragraph.isTwoWay = isTwoWay;
      paragraph.text = runs.flatMap((run) => this.split(run, { ...style, ...run }, isTwoWay));
    });
    return content;
  }

  /** A run in pieces, each with a font that has its characters. */
  split(run: Run, style: Style, isTwoWay: boolean): Run[] {
    if (PLAIN.test(run.text)) return run.text ? [run] : [];
    const pieces: { text: string; change: Style }[] = [];
    // Kana and Hangul can come in parts, which the slices hold apart or not at all.
    for (const character of run.text.normalize().replace(/\r\n?/g, "\n").replace(CONTROL, " ")) {
      const codePoint = character.codePointAt(0) ?? 0;
      const found =
        character === "\n" || (isTwoWay && ISOLATE.test(character))
          ? AS_IT_IS
          : this.#changeFor(codePoint, style);
      if (!found && INVISIBLE.test(character)) continue;
      if (!found) this.missing.add(codePoint);
      const [text, change] = found ? [character, found] : [STAND_IN, AS_IT_IS];
      const last = pieces.at(-1);
      if (last && last.change.font === change.font && last.change.bold === change.bold) last.text += text;
      else pieces.push({ text, change });
    }
    return pieces.map(({ text, change }) => ({ ...run, ...change, text }));
  }

  #changeFor(codePoint: number, style: Style): Style | undefined {
    if (advanceIn(faceOf(style), codePoint) !== undefined) return AS_IT_IS;
    if (advanceIn("normal", codePoint) !== undefined) return REGULAR;
    const font = this.cjk.sliceWith(codePoint);
    return font === undefined ? undefined : { font };
  }
}
