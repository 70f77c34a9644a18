import type { Content, ContentColumns, ContentText } from "pdfmake/interfaces.js";
import { DeadlineExceeded, withDeadline } from "../../deadline.ts";
import { LIMITS } from "../../limits.ts";
import type { Picture } from "../../media/picture.ts";
import { findingsByPlace, type Roster } from "../../roster/roster.ts";
import { clip } from "../../text/wording.ts";
import { type Block, COLOURS, findingBlock } from "../blocks.ts";
import { byteLimitOf, type Paper, type Setting } from "../setting.ts";
import { TooLarge } from "../weight.ts";
import { flowed } from "./drawing.ts";
import { FONT } from "./faces.ts";
import { eachOnce, imagesOf } from "./images.ts";
import { Lettering } from "./lettering.ts";
import { breakLongText } from "./long-text.ts";
import { armyFooter, displayBoundary, letteringNotices, masthead } from "./masthead.ts";
import { FONT_SIZE, MARGIN, roomOn } from "./page.ts";
import { print } from "./printer.ts";
import { Typesetter } from "./typesetter.ts";
import { afterwordBlocks, listBlocks } from "./units.ts";
import { isPlainlyTooLong, TOO_MANY_WORDS, TOO_SLOW, wordsIn, wordsOfCjk, wordsOfPicture } from "./work.ts";

const SMALL_PRINT: number = 7;

/** What a display script puts under the verdict, and the pictures that it shows. */
export interface PdfBody {
  readonly pictures: Iterable<Picture>;
  readonly content: Content[];
  /** On the clock of `performance.now`. The work of a script's markup cannot all be counted beforehand. */
  readonly deadline: number;
}

/** The army's PDF. A display script's content takes the place of the units, but never of the verdict. */
export async function armyPdf(
  roster: Roster,
  setting: Setting,
  display?: PdfBody,
): Promise<Uint8Array | TooLarge> {
  if (!display && isPlainlyTooLong(roster)) return TOO_MANY_WORDS;
  const { paper, hosting } = setting;
  const room = roomOn(paper);
  const { above, below } = findingsByPlace(roster);
  // The masthead announces a recheck.
  const unsaid = above.filter(({ code }) => code !== "army.rechecked" || !hosting?.recheck);
  const head = masthead(roster, hosting, room);
  const findings = unsaid.map((finding) => findingBlock(finding, FONT_SIZE));
  const scripted = display ? [displayBoundary(room), ...display.content] : [];
  const blocks = [
    ...(display ? afterwordBlocks(roster) : listBlocks(roster)),
    ...below.map((finding): Block => ({ ...findingBlock(finding, SMALL_PRINT), look: "ruled" })),
  ];
  const pictures = display?.pictures ?? blocks.flatMap(({ picture }) => picture ?? []);
  return printArmy(roster, setting, { said: [head, findings, scripted, blocks], pictures }, (typesetter) => {
    const before = [head, ...flowed(findings, typesetter, room)];
    return {
      content: [...before, ...scripted, ...flowed(blocks, typesetter, room)],
      noteAt: before.length,
      deadline: display?.deadline,
    };
  });
}

/** Counts the work in all that is `said`, and only if that is within the limit has it `set`. */
export async function printArmy(
  roster: Roster,
  setting: Setting,
  { said, pictures }: { readonly said: unknown; readonly pictures: Iterable<Picture> },
  set: (typesetter: Typesetter) => Pick<Printed, "content" | "noteAt" | "deadline">,
): Promise<Uint8Array | TooLarge> {
  const { paper } = setting;
  const shown = eachOnce(pictures);
  const words = shown.reduce((sum, picture) => sum + wordsOfPicture(picture), wordsIn(said));
  if (words > LIMITS.pdfWords || words + wordsOfCjk(said) > LIMITS.pdfWords) return TOO_MANY_WORDS;
  const images = await imagesOf(shown, setting);
  if (!images) return TooLarge.bytes(byteLimitOf(setting));
  const footer = (page: number, pages: number): ContentColumns =>
    armyFooter(roster, roomOn(paper), page, pages);
  const typesetter = new Typesetter(new Lettering(said));
  const printed = { title: roster.name, paper, images, footer, typesetter, ...set(typesetter) };
  try {
    return await printContent(printed);
  } catch (error) {
    if (error instanceof DeadlineExceeded) return TOO_SLOW;
    throw error;
  }
}

interface Printed {
  readonly title: string;
  readonly paper?: Paper;
  readonly content: Content[];
  readonly images?: Record<string, string>;
  readonly footer: (page: number, pages: number) => ContentText | ContentColumns;
  /** Where in the content to say what of its text could not be set. */
  readonly noteAt?: number;
  readonly typesetter: Typesetter;
  readonly deadline?: number;
}

export function printContent({
  title,
  paper,
  content,
  images,
  footer,
  noteAt,
  typesetter,
  deadline,
}: Printed): Promise<Uint8Array> {
  const { lettering } = typesetter;
  const document: Parameters<typeof print>[0] = {
    // A fixed date makes the same army give the same bytes, and so the same ETag.
    info: { title: clip(title, 200), creator: "Muster", producer: "Muster", creationDate: new Date(0) },
    pageSize: paper === "letter" ? "LETTER" : "A4",
    pageMargins: MARGIN,
    defaultStyle: { font: FONT, fontSize: FONT_SIZE, color: COLOURS.ink },
    images,
    content,
    footer: (page, pages) =>
      lettering.apply({
        ...footer(page, pages),
        margin: [MARGIN, 7, MARGIN, 0],
        fontSize: SMALL_PRINT,
        color: COLOURS.soft,
      }),
  };
  breakLongText(content);
  if (deadline === undefined) lettering.apply(content);
  else withDeadline(deadline - performance.now(), () => lettering.apply(content));
  if (noteAt !== undefined)
    content.splice(noteAt, 0, ...flowed(letteringNotices(lettering, FONT_SIZE), typesetter, roomOn(paper)));
  return print(document, { deadline, cjk: lettering.cjk });
}
