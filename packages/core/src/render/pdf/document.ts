import type { Column, Content } from "pdfmake/interfaces.js";
import { dataUrl, type Picture } from "../../media/picture.ts";
import { clip, oneLine } from "../../text/wording.ts";
import type { Roster } from "../roster.ts";
import type { Setting } from "../setting.ts";
import { COLOURS, FONT_SIZE, MARGIN, type Room, roomOn } from "./page.ts";
import { FONT, print } from "./printer.ts";
import { unitsContent } from "./units.ts";

/** For what any visitor can make as long as they like. */
const LONGEST_TEXT: number = 2000;

/** What stands under the verdict, and the pictures that it shows. */
export interface PdfBody {
  readonly pictures: Iterable<Picture>;
  readonly content: Content[];
}

export function roomOf(setting: Setting): Room {
  return roomOn(setting.paper ?? "a4");
}

export function builtInBody(roster: Roster, setting: Setting): PdfBody {
  return {
    pictures: roster.sections.flatMap(({ units }) => units.flatMap(({ picture }) => picture ?? [])),
    content: unitsContent(roster, roomOf(setting)),
  };
}

export async function armyPdf(roster: Roster, setting: Setting, body: PdfBody): Promise<Uint8Array> {
  const pictures = new Map([...body.pictures].map((picture) => [picture.path, picture]));
  const images: Record<string, string> = Object.fromEntries(
    await Promise.all(
      [...pictures].map(async ([path, picture]) => [
        path,
        dataUrl(path, await setting.pictureBytes(picture)),
      ]),
    ),
  );
  const running = oneLine(
    `${clip(roster.name, 40)} · ${roster.verdict} · ${roster.total} · ${clip(roster.ruleset, 60)}`,
  );
  return print({
    // A fixed date makes the same army give the same bytes, and so the same ETag.
    info: { title: clip(roster.name, 200), creator: "Muster", producer: "Muster", creationDate: new Date(0) },
    pageSize: setting.paper === "letter" ? "LETTER" : "A4",
    pageMargins: MARGIN,
    defaultStyle: { font: FONT, fontSize: FONT_SIZE, color: COLOURS.ink },
    images,
    content: [masthead(roster, setting), ...findingsContent(roster), ...body.content],
    footer: (page, pages) => ({
      columns: [{ text: running }, { text: `${page} / ${pages}`, width: 50, alignment: "right" }],
      margin: [MARGIN, 12, MARGIN, 0],
      fontSize: 7,
      color: COLOURS.soft,
    }),
  });
}

function masthead(
  { name, ruleset, validator, valid, verdict, total }: Roster,
  { hosting }: Setting,
): Content {
  const shortLink = hosting?.isShortLink ? hosting.url : undefined;
  const title: Column = {
    stack: [
      { text: validator ? `${ruleset} · ${validator}` : ruleset, color: COLOURS.soft },
      { text: clip(name, LONGEST_TEXT), fontSize: 20, bold: true, margin: [0, 2, 0, 4] },
      {
        text: [{ text: verdict, bold: true, color: valid ? COLOURS.good : COLOURS.error }, `  ·  ${total}`],
        fontSize: 13,
      },
      ...(shortLink
        ? [{ text: shortLink, link: shortLink, fontSize: 8, color: COLOURS.accent, marginTop: 4 }]
        : []),
    ],
  };
  return {
    columns: [
      title,
      ...(shortLink
        ? [{ width: 100, stack: [{ qr: shortLink, fit: 100, alignment: "right" as const }] }]
        : []),
    ],
    columnGap: 16,
    marginBottom: 6,
  };
}

function findingsContent({ findings }: Roster): Content[] {
  return findings.map(({ severity, message }) => ({
    columns: [
      { text: severity, width: 44, bold: true, color: COLOURS[severity] },
      { text: clip(message, LONGEST_TEXT) },
    ],
    marginTop: 2,
  }));
}
