import pLimit from "p-limit";
import type { Content, ContentColumns, ContentText } from "pdfmake/interfaces.js";
import { DeadlineExceeded, withDeadline } from "../../deadline.ts";
import { LIMITS } from "../../limits.ts";
import { dataUrl } from "../../media/data-url.ts";
import type { Picture } from "../../media/picture.ts";
import { findingsByPlace, type Roster, unitsOf } from "../../roster/roster.ts";
import { clip } from "../../text/wording.ts";
import { byteLimitOf, type Paper, type Setting } from "../setting.ts";
import { outweighs, TooLarge } from "../weight.ts";
import { FONT } from "./faces.ts";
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
import { COLOURS, FONT_SIZE, MARGIN, roomOn } from "./page.ts";
import { print } from "./printer.ts";
import { termsContent, unitsContent, wordsContent } from "./units.ts";
import { LEAST_WORDS, TOO_MANY_WORDS, TOO_SLOW, wordsIn, wordsOfCjk, wordsOfPicture } from "./work.ts";

const PICTURES_AT_ONCE: number = 16;

/** What stands under the verdict, and the pictures that it shows. */
export interface PdfBody {
  readonly pictures: Iterable<Picture>;
  readonly content: Content[];
}

/** The army's PDF. A display script's content takes the place of the units, but never of the verdict. */
export async function armyPdf(
  roster: Roster,
  setting: Setting,
  deadline: number,
  display?: PdfBody,
): Promise<Uint8Array | TooLarge> {
  if (!display && outweighs(roster, LEAST_WORDS, LIMITS.pdfWords)) return TOO_MANY_WORDS;
  const { paper, hosting } = setting;
  const room = roomOn(paper);
  const body = display ?? {
    pictures: unitsOf(roster).flatMap(({ picture }) => picture ?? []),
    content: unitsContent(roster, room),
  };
  const { above, below } = findingsByPlace(roster);
  // The masthead announces a recheck.
  const unsaid = above.filter(({ code }) => code !== "army.rechecked" || !hosting?.recheck);
  const content = [
    masthead(roster, hosting, room),
    ...findingsContent(unsaid, room),
    ...(display ? [displayBoundary(room)] : []),
    ...body.content,
    ...(display ? wordsContent(roster) : []),
    ...termsContent(roster),
    ...routineContent(below, room),
  ];
  const pictures = [...new Map([...body.pictures].map((picture) => [picture.path, picture])).values()];
  const words = pictures.reduce((sum, picture) => sum + wordsOfPicture(picture), wordsIn(content));
  if (words > LIMITS.pdfWords || words + wordsOfCjk(content) > LIMITS.pdfWords) return TOO_MANY_WORDS;
  const images = await imagesOf(pictures, setting);
  if (!images) return TooLarge.bytes(byteLimitOf(setting));
  const footer = (page: number, pages: number): ContentColumns => armyFooter(roster, room, page, pages);
  return printContent(
    { title: roster.name, paper, content, images, footer, noteAt: 1 + above.length },
    deadline,
  );
}

interface Printed {
  readonly title: string;
  readonly paper?: Paper;
  readonly content: Content[];
  readonly images?: Record<string, string>;
  readonly footer: (page: number, pages: number) => ContentText | ContentColumns;
  /** Where in the content to say what of its text could not be set. */
  readonly noteAt: number;
}

export async function printContent(
  { title, paper, content, images, footer, noteAt }: Printed,
  deadline: number,
): Promise<Uint8Array | TooLarge> {
  const lettering = new Lettering(content);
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
  try {
    breakLongText(content);
    withDeadline(deadline - performance.now(), () => lettering.apply(content));
    content.splice(noteAt, 0, ...letteringNotices(lettering, roomOn(paper)));
    return await print(document, { deadline, cjk: lettering.cjk });
  } catch (error) {
    if (error instanceof DeadlineExceeded) return TOO_SLOW;
    throw error;
  }
}

/** Nothing as soon as the pictures alone prove too large. In a PDF they can shrink, but not to half. */
async function imagesOf(
  pictures: readonly Picture[],
  setting: Setting,
): Promise<Record<string, string> | undefined> {
  const images: Record<string, string> = {};
  let room = 2 * byteLimitOf(setting);
  await pLimit(PICTURES_AT_ONCE).map(pictures, async (picture) => {
    if (room < 0) return;
    const bytes = await setting.pictureBytes(picture);
    room -= bytes.length;
    images[picture.path] = dataUrl(picture.path, bytes);
  });
  return room < 0 ? undefined : images;
}
