// One PDF of many lists. The more there are, the more briefly each is set, so that all fit in the time of one.

import type { Content, ContentText } from "pdfmake/interfaces.js";
import { LIMITS } from "../../limits.ts";
import { type Roster, unitsOf } from "../../roster/roster.ts";
import { switched } from "../../roster/switches.ts";
import { clip, oneLine } from "../../text/wording.ts";
import { type Block, COLOURS, findingBlock, headingBlock } from "../blocks.ts";
import { type BookletEntry, summaryOf } from "../booklet.ts";
import { labelOf, optionsText, pointsText, termNames } from "../phrases.ts";
import type { Paper } from "../setting.ts";
import { notesText } from "../two-way.ts";
import { outweighs } from "../weight.ts";
import { printContent } from "./document.ts";
import { flowed } from "./drawing.ts";
import { Lettering } from "./lettering.ts";
import { FONT_SIZE, roomOn } from "./page.ts";
import { Typesetter } from "./typesetter.ts";
import { listBlocks } from "./units.ts";
import { sum } from "./widths.ts";
import { LEAST_WORDS, wordsIn, wordsOfCjk } from "./work.ts";

/** Only so many lists get stats and descriptions. */
const MOST_IN_FULL: number = 64;
const MOST_WORDS_IN_A_LIST: number = 40_000;
const MOST_FINDINGS: number = 5;

/** One way to set a list, and its work. */
interface BookletForm {
  readonly player: string;
  readonly head: Content[];
  readonly blocks: readonly Block[];
  readonly words: number;
}

/** What pdfmake has noted on a node by the time that it asks for footers. */
interface LaidOut {
  readonly positions?: readonly { readonly pageNumber: number }[];
}

export interface Booklet {
  readonly title: string;
  readonly count: number;
  readonly paper: Paper;
  /** Where a list that is shortened can be read whole. */
  readonly url: string;
  /** Each is let go once it is set. */
  readonly entries: AsyncIterable<BookletEntry>;
}

/** The fullest form of each list for which there is room. */
async function chosenForms({ count, url, entries }: Booklet): Promise<BookletForm[]> {
  const lists: BookletForm[][] = [];
  for await (const entry of entries) lists.push(formsOf(entry, url, count <= MOST_IN_FULL));
  const chosen = (most: number): BookletForm[] =>
    lists.flatMap((forms) => forms.find(({ words }) => words <= most) ?? forms.slice(-1));
  let most = MOST_WORDS_IN_A_LIST;
  while (most > 1 && sum(chosen(most).map(({ words }) => words)) > LIMITS.bookletWords) most *= 0.9;
  return chosen(most);
}

export async function printBooklet(booklet: Booklet): Promise<Uint8Array> {
  const { title, paper } = booklet;
  const [room, forms] = [roomOn(paper), await chosenForms(booklet)];
  const players = forms.map(({ player }) => player);
  const typesetter = new Typesetter(new Lettering(forms));
  // Taken out, so that they can be freed while the pages are drawn.
  const content = forms.splice(0).map(
    ({ head, blocks }, index): Content => ({
      stack: [...head, ...flowed(blocks, typesetter, room)],
      ...(index > 0 && { pageBreak: "before" }),
    }),
  );
  const playerOn = (page: number): string =>
    players[content.findLastIndex((list) => ((list as LaidOut).positions?.[0]?.pageNumber ?? 1) <= page)] ??
    "";
  const footer = (page: number, pages: number): ContentText => ({
    text: [clip(playerOn(page), 50), oneLine(clip(title, 60)), `${page} / ${pages}`]
      .filter(Boolean)
      .join(" · "),
  });
  const pages = content.length > 0 ? [...content] : [{ text: "No list was handed in." }];
  return printContent({
    title,
    paper,
    content: pages,
    footer,
    noteAt: pages.length,
    typesetter,
  });
}

/** From the fullest to the briefest. */
function formsOf(
  { player, verdict, look, findings, roster, remarks }: BookletEntry,
  url: string,
  mayBeFull: boolean,
): BookletForm[] {
  const head = (said: readonly string[]): Content[] => [
    { text: player, fontSize: 20, bold: true },
    { text: verdict, fontSize: 13, bold: true, color: COLOURS[look], marginTop: 2 },
    ...(roster
      ? [{ text: oneLine(summaryOf(roster)), color: COLOURS.soft, margin: [0, 2, 0, 4] } satisfies Content]
      : []),
    ...said.map((text): Content => ({ text, marginBottom: 4 })),
  ];
  const faults = findings.filter(({ severity }) => severity !== "notice");
  const shown = faults.slice(0, MOST_FINDINGS).map(({ severity, message }) => ({ severity, message }));
  if (faults.length > MOST_FINDINGS)
    shown.push({ severity: "notice", message: `More findings are at ${url}` });
  const whole = (blocks: Block[], ...said: string[]): Pick<BookletForm, "head" | "blocks"> => ({
    head: head([...remarks, ...said]),
    blocks: [...shown.map((finding) => findingBlock(finding, FONT_SIZE)), ...blocks],
  });
  const isLight =
    roster &&
    !outweighs(roster, { line: ({ name }) => 1 + name.length / 6, character: 0 }, MOST_WORDS_IN_A_LIST);
  const forms = [
    roster &&
      mayBeFull &&
      !outweighs(roster, LEAST_WORDS, MOST_WORDS_IN_A_LIST / 4) &&
      whole(listBlocks(switched(roster, { pictures: false }))),
    isLight &&
      whole([
        ...briefly(roster, true),
        {
          look: "ruled",
          passages: [{ text: [{ text: clip(termNames(roster) ?? "", 2000) }], size: FONT_SIZE }],
        },
      ]),
    roster &&
      unitsOf(roster).length <= 200 &&
      whole(briefly(roster, false), `Options and notes are left out for room. The whole list is at ${url}`),
    !roster && whole([]),
    { head: head([`This list is left out for room. It is at ${url}`]), blocks: [] },
  ];
  // Lists share most of their CJK glyphs, and each glyph is drawn once.
  return forms.flatMap((form) =>
    form ? { ...form, player, words: wordsIn(form) + wordsOfCjk(form) / 10 } : [],
  );
}

/** A paragraph for each unit. */
function briefly({ sections }: Roster, withOptions: boolean): Block[] {
  return sections.flatMap(({ category, points, units }): Block[] => [
    headingBlock(clip(category, 200), pointsText(points), 11),
    ...units.map((unit): Block => {
      const rest = withOptions
        ? [optionsText(unit), ...unit.remarks, unit.notes && notesText(unit.notes)].filter(Boolean).join(". ")
        : "";
      const text = [
        { text: clip(labelOf(unit), 400), bold: true },
        { text: `${unit.points === null ? "" : `, ${pointsText(unit.points)}`}${rest && `: ${rest}`}` },
      ];
      return { passages: [{ text, size: FONT_SIZE }] };
    }),
  ]);
}
