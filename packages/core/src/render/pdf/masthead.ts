// What Muster itself says in a PDF, above and at the foot of the army.

import type { Column, Content, ContentColumns } from "pdfmake/interfaces.js";
import type { Roster } from "../../roster/roster.ts";
import { clip, listed, oneLine, plural } from "../../text/wording.ts";
import { type Block, COLOURS, findingBlock } from "../blocks.ts";
import { factionText, inBrackets, rulesetText, standingOf, totalText } from "../phrases.ts";
import type { Hosting } from "../setting.ts";
import { isolated } from "../two-way.ts";
import { type Lettering, STAND_IN } from "./lettering.ts";
import { type Room, rule } from "./page.ts";

const QR_SIDE: number = 100;
const GAP: number = 16;
const PAGE_NUMBER_WIDTH: number = 50;
/** In characters. With these, the verdict is always in the top half of the first page. */
const LONGEST_NAME: number = 300;
const LONGEST_LARGE_NAME: number = 80;

export function masthead(roster: Roster, hosting: Hosting | undefined, { width }: Room): Content {
  const shortLink = hosting?.isShortLink ? hosting.url : undefined;
  const name = oneLine(clip(roster.name, LONGEST_NAME));
  const { text, note, look, remarks } = standingOf(roster, hosting);
  const judge = roster.validator && !note ? ` · ${clip(roster.validator, LONGEST_NAME)}` : "";
  const title: Column = {
    // Without a width, pdfmake widens a column to its longest word.
    width: shortLink ? width - QR_SIDE - GAP : width,
    stack: [
      { text: oneLine(factionText(roster) + rulesetText(roster, LONGEST_NAME) + judge), color: COLOURS.soft },
      { text: name, fontSize: name.length > LONGEST_LARGE_NAME ? 13 : 20, bold: true, margin: [0, 2, 0, 4] },
      {
        text: [
          { text, bold: true, color: COLOURS[look] },
          ...(note ? [{ text: ` (${note})`, color: COLOURS.warning }] : []),
          `  ·  ${totalText(roster)}`,
        ],
        fontSize: 13,
      },
      ...remarks.map((text) => ({ text, fontSize: 11, bold: true, color: COLOURS.warning, marginTop: 4 })),
      ...(shortLink
        ? [{ text: shortLink, link: shortLink, fontSize: 8, color: COLOURS.accent, marginTop: 4 }]
        : []),
    ],
  };
  const qr: Column[] = shortLink
    ? [{ width: QR_SIDE, stack: [{ qr: shortLink, fit: QR_SIDE, alignment: "right" }] }]
    : [];
  return { columns: [title, ...qr], columnGap: GAP, marginBottom: 6 };
}

/** The characters that a PDF cannot show. */
export function letteringNotices({ missing }: Lettering, size: number): Block[] {
  if (missing.size === 0) return [];
  const names = listed([...missing], (point) => `U+${point.toString(16).toUpperCase().padStart(4, "0")}`);
  const message = `The fonts of this PDF lack ${plural(missing.size, "character")}, shown as ${STAND_IN}: ${names}.`;
  return [
    findingBlock({ severity: "notice", message, hint: "The html format keeps every character." }, size),
  ];
}

/** A script can print any words, so the reader is told which are not Muster's. */
export function displayBoundary({ width }: Room): Content {
  return {
    stack: [
      { canvas: rule(width, 1, COLOURS.ink) },
      {
        text: "The ruleset's own layout follows. Muster's verdict is the one above, and at the foot of each page.",
        fontSize: 7,
        color: COLOURS.soft,
        marginTop: 2,
      },
    ],
    margin: [0, 6, 0, 6],
  };
}

/** The verdict comes first, since what does not fit in the margin is cut off. */
export function armyFooter(roster: Roster, { width }: Room, page: number, pages: number): ContentColumns {
  const { text, note, look } = standingOf(roster);
  const names = [clip(roster.name, 40), rulesetText(roster, 45)].map((name) => isolated(oneLine(name)));
  return {
    columns: [
      {
        width: width - PAGE_NUMBER_WIDTH,
        text: [
          { text: text + inBrackets(note), bold: true, color: COLOURS[look] },
          ` · ${[totalText(roster), ...names].join(" · ")}`,
        ],
      },
      { text: `${page} / ${pages}`, width: PAGE_NUMBER_WIDTH, alignment: "right" },
    ],
  };
}
