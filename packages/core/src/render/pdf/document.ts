import type { Content, ContentColumns, ContentText } from "pdfmake/interfaces.js";
import { DeadlineExceeded, withDeadline } from "../../deadline.ts";
import { LIMITS } from "../../limits.ts";
import type { Picture } from "../../media/picture.ts";
import { findingsByPlace, type Roster } from "../../roster/roster.ts";
import { clip } from "../../text/wording.ts";
import { COLOURS } from "../blocks.ts";
import { byteLimitOf, type Paper, type Setting } from "../setting.ts";
import { TooLarge } from "../weight.ts";
import { flowed } from "./drawing.ts";
import { FONT } from "./faces.ts";
import { eachOnce, imagesOf } from "./images.ts";
import { Lettering } from "./lettering.ts";
import { breakLongText } from "./long-text.ts";
import {
  armyFooter,
  displayBoundary,
  findingsContent,
  letteringNotices,
  masthead,
  routineContent,
} from "./masthead.ts";
import { FONT_SIZE, MARGIN, roomOn } from "./page.ts";
import { print } from "./printer.ts";
import { Typesetter } from "./typesetter.ts";
import { afterwordBlocks, listBlocks } from "./units.ts";
import { isPlainlyTooLong, TOO_MANY_WORDS, TOO_SLOW, wordsIn, wordsOfCjk, wordsOfPicture } from "./work.ts";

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
  const before = [masthead(roster, hosting, room), ...findingsContent(unsaid, room)];
  const scripted = display ? [displayBoundary(room), ...display.content] : [];
  const blocks = display ? afterwordBlocks(roster) : listBlocks(roster);
  const after = routineContent(below, room);
  const pictures = display?.pictures ?? blocks.flatMap(({ picture }) => picture ?? []);
  return printArmy(roster, setting, { said: [before, scripted, blocks, after], pictures }, (typesetter) => ({
    content: [...before, ...scripted, ...flowed(blocks, typesetter, room), ...after],
    noteAt: before.length,
    deadline: display?.deadline,
  }));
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
  const lettering = new Lettering(said);
  const printed = { title: roster.name, paper, images, footer, lettering, ...set(new Typesetter(lettering)) };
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
  readonly lettering: Lettering;
  readonly deadline?: number;
}

export function printContent({
  title,
  paper,
  content,
  images,
  footer,
  noteAt,
  lettering,
  deadline,
}: Printed): Promise<Uint8Array> {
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
        fontSize: 7,
        color: COLOURS.soft,
      }),
  };
  breakLongText(content);
  if (deadline === undefined) lettering.apply(content);
  else withDeadline(deadline - performance.now(), () => lettering.apply(content));
  if (noteAt !== undefined) content.splice(noteAt, 0, ...letteringNotices(lettering, roomOn(paper)));
  return print(document, { deadline, cjk: lettering.cjk });
}
