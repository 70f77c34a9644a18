// A card for the army, one for each unit, and then the glossary. What does not fit goes on to a further card.

import type { Content } from "pdfmake/interfaces.js";
import { findingsByPlace, type Roster, unitsOf } from "../../roster/roster.ts";
import { clip, oneLine } from "../../text/wording.ts";
import { armyBlock, type Block, COLOURS, findingBlock } from "../blocks.ts";
import { labelOf, TERMS_HEADING } from "../phrases.ts";
import type { Setting } from "../setting.ts";
import { isolated } from "../two-way.ts";
import type { TooLarge } from "../weight.ts";
import { composed } from "./compose.ts";
import { printArmy } from "./document.ts";
import { drawn } from "./drawing.ts";
import { letteringNotices } from "./masthead.ts";
import { roomOn } from "./page.ts";
import {
  box,
  inColumns,
  keptTogether,
  moved,
  overlaid,
  type PageMark,
  type Strip,
  stacked,
} from "./strips.ts";
import type { Typesetter } from "./typesetter.ts";
import { glossaryBlocks, TEXT_SIZE, unitBlock } from "./units.ts";
import { isPlainlyTooLong, TOO_MANY_WORDS } from "./work.ts";

const POINTS_PER_MM: number = 72 / 25.4;
/** Six fit on both A4 and Letter. They touch, so that one cut parts two. */
const CARD = { width: 88 * POINTS_PER_MM, height: 80 * POINTS_PER_MM, across: 2, down: 3 } as const;
const PADDING: number = 9;
const FOOT: number = 10;
const INSIDE = {
  width: CARD.width - 2 * PADDING,
  height: CARD.height - 2 * PADDING - FOOT,
  picture: 30,
} as const;
const CUT_MARK = { length: 12, gap: 3, thickness: 0.4 } as const;

/** What begins on a card of its own. */
interface Deck {
  readonly name: string;
  readonly blocks: readonly Block[];
}

export async function cardsPdf(roster: Roster, setting: Setting): Promise<Uint8Array | TooLarge> {
  if (isPlainlyTooLong(roster)) return TOO_MANY_WORDS;
  const { above, below } = findingsByPlace(roster);
  const findings = [...above, ...below].map((finding) => findingBlock(finding, TEXT_SIZE));
  const army: Deck = {
    name: roster.name,
    blocks: [armyBlock(roster, setting.hosting, TEXT_SIZE), ...findings],
  };
  const rest: Deck[] = [
    ...roster.sections.flatMap(({ category, units }) =>
      units.map((unit): Deck => {
        const { title, picture, ...body } = unitBlock({ unit, times: 1 });
        const passages = [{ text: [{ text: category, color: COLOURS.accent }], size: TEXT_SIZE }];
        return { name: labelOf(unit), blocks: [{ title, picture, passages }, body] };
      }),
    ),
    { name: TERMS_HEADING, blocks: glossaryBlocks(roster) },
  ];
  const pictures = unitsOf(roster).flatMap(({ picture }) => picture ?? []);
  return printArmy(roster, setting, { said: [army, rest], pictures }, (typesetter) => {
    const [first, others] = [cardsOf(army, typesetter), rest.flatMap((deck) => cardsOf(deck, typesetter))];
    // Only now is it known what the fonts lack.
    const lack = letteringNotices(typesetter.lettering, TEXT_SIZE);
    const noted =
      lack.length > 0 ? cardsOf({ ...army, blocks: [...army.blocks, ...lack] }, typesetter) : first;
    const cards = [...noted, ...others];
    const [each, left] = [
      CARD.across * CARD.down,
      (roomOn(setting.paper).width - CARD.across * CARD.width) / 2,
    ];
    const content = Array.from(
      { length: Math.ceil(cards.length / each) },
      (_, page): Content => ({
        stack: [drawn(moved(sheetOf(cards.slice(page * each, (page + 1) * each)), left))],
        ...(page > 0 && { pageBreak: "before" }),
      }),
    );
    return { content };
  });
}

function cardsOf({ name, blocks }: Deck, typesetter: Typesetter): Strip[] {
  const small = (text: string, size: number, bold: boolean): Strip =>
    stacked(typesetter.lines([{ text, bold, color: COLOURS.soft }], size, INSIDE.width));
  const strips = keptTogether(
    blocks.map((block) => composed(block, typesetter, INSIDE)),
    INSIDE.height / 4,
  );
  const again = small(`${isolated(oneLine(clip(name, 60)))}, continued`, TEXT_SIZE, true);
  const faces = inColumns(strips, (card) => INSIDE.height - (card > 0 ? again.height : 0));
  return faces.map((face, card) =>
    overlaid([
      stacked(card > 0 ? [again, ...face] : face),
      ...(faces.length > 1
        ? [moved(small(`Card ${card + 1} of ${faces.length}`, 7, false), 0, INSIDE.height + 2)]
        : []),
    ]),
  );
}

function sheetOf(cards: readonly Strip[]): Strip {
  const { length, gap, thickness } = CUT_MARK;
  const rows = Math.ceil(cards.length / CARD.across);
  const [width, height] = [CARD.across * CARD.width, rows * CARD.height];
  const cuts = (count: number, step: number): number[] =>
    Array.from({ length: count + 1 }, (_, index) => index * step - thickness / 2);
  const marks: PageMark[] = [
    ...cuts(CARD.across, CARD.width).flatMap((x) => [
      box(x, 0, thickness, height, COLOURS.rule),
      ...[-gap - length, height + gap].map((y) => box(x, y, thickness, length, COLOURS.ink)),
    ]),
    ...cuts(rows, CARD.height).flatMap((y) => [
      box(0, y, width, thickness, COLOURS.rule),
      ...[-gap - length, width + gap].map((x) => box(x, y, length, thickness, COLOURS.ink)),
    ]),
  ];
  const placed = cards.map((card, index) =>
    moved(
      card,
      PADDING + (index % CARD.across) * CARD.width,
      PADDING + Math.floor(index / CARD.across) * CARD.height,
    ),
  );
  return overlaid([{ height, marks }, ...placed]);
}
