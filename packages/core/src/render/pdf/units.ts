// What a PDF says of units, whether in a list or on cards.

import { Armoury, type LikeUnits, likeUnits } from "../../roster/alike.ts";
import {
  annotatedUnits,
  pricedLines,
  type Roster,
  type RosterLine,
  type RosterUnit,
} from "../../roster/roster.ts";
import { CHANGE_MARK, type StatTable, statCells, statHeadings } from "../../roster/stats.ts";
import {
  type Block,
  COLOURS,
  headingBlock,
  labelled,
  optionsLine,
  type Passage,
  type Span,
  type StatGrid,
  termBlock,
  unitTitle,
} from "../blocks.ts";
import { labelOf, optionPrice, pointsText, TERMS_HEADING, WORDS_HEADING } from "../phrases.ts";
import { isolated, notesText } from "../two-way.ts";

export const TEXT_SIZE: number = 8;
const TITLE_SIZE: number = 10;
const HEADING_SIZE: number = 11;
const DESCRIPTION_SIZE: number = 7.5;
const COLUMNS_PER_TABLE: number = 10;

/** The units, with like ones merged, and then their weapons and their special rules, each once. */
export function listBlocks(roster: Roster): Block[] {
  const armoury = new Armoury();
  const units = roster.sections.flatMap(({ category, points, units }) => [
    headingBlock(category, pointsText(points), HEADING_SIZE),
    ...likeUnits(units).map(({ unit, times }): Block => {
      const { rest, taken } = armoury.take(unit);
      return { ...unitBlock({ unit: rest, times }, taken), look: "ruled" };
    }),
  ]);
  const profiles = armoury.tables.flatMap((table) => [
    headingBlock(table.heading, "", HEADING_SIZE),
    { grids: gridsOf({ ...table, heading: "" }, true) },
  ]);
  return [...units, ...profiles, ...glossaryBlocks(roster)];
}

/** For after a display script's content, which need not show the player's words or the special rules. */
export function afterwordBlocks(roster: Roster): Block[] {
  const words = annotatedUnits(roster).map(
    (unit): Block => ({
      passages: [...said({ text: labelOf(unit), bold: true }), ...notesPassages(unit)],
    }),
  );
  return [
    ...(words.length > 0 ? [headingBlock(WORDS_HEADING, "", HEADING_SIZE), ...words] : []),
    ...glossaryBlocks(roster),
  ];
}

export function glossaryBlocks({ terms }: Roster): Block[] {
  return terms.length === 0
    ? []
    : [headingBlock(TERMS_HEADING, "", HEADING_SIZE), ...terms.map((term) => termBlock(term, TEXT_SIZE))];
}

/** `elsewhere` has the unit's profiles that it only names. */
export function unitBlock(alike: LikeUnits, elsewhere: readonly StatTable[] = []): Block {
  const { unit } = alike;
  const named = (label: string, names: readonly string[]): Passage =>
    labelled(label, names.map(isolated).join(", "), TEXT_SIZE);
  const described = ({ name, description, options }: RosterLine): Passage[] => [
    ...(description ? [labelled(name, description, DESCRIPTION_SIZE, COLOURS.soft)] : []),
    ...options.flatMap(described),
  ];
  return {
    title: unitTitle(alike, TITLE_SIZE),
    picture: unit.picture,
    grids: unit.tables.flatMap((table) => gridsOf(table, false)),
    passages: [
      ...said({ text: optionsLine(pricedLines(unit), optionPrice) }),
      ...elsewhere.map(({ heading, rows }) =>
        named(
          heading,
          rows.map(({ label }) => label),
        ),
      ),
      ...unit.terms.map(({ of = TERMS_HEADING, uses }) =>
        named(
          of,
          uses.map(({ text }) => text),
        ),
      ),
      ...unit.remarks.flatMap((text) => said({ text })),
      ...said({ text: unit.reasons.map((reason) => `${CHANGE_MARK}\u00a0${isolated(reason)}`).join("  ") }),
      ...notesPassages(unit),
      ...said({ text: unit.description, color: COLOURS.soft }, DESCRIPTION_SIZE),
      ...unit.options.flatMap(described),
    ],
  };
}

function said(span: Span, size = TEXT_SIZE): Passage[] {
  return span.text ? [{ text: [span], size }] : [];
}

function notesPassages({ notes }: RosterUnit): Passage[] {
  return said({ text: notes ? notesText(notes) : "", italics: true });
}

/** A ruleset with many display fields gets several grids, one under another. */
function gridsOf(table: StatTable, withTerms: boolean): StatGrid[] {
  const whole = [statHeadings(table), ...statCells(table)];
  const terms = [TERMS_HEADING, ...table.rows.map(({ terms = [] }) => terms.map(isolated).join(", "))];
  const length = Math.max(1, Math.ceil(table.columns.length / COLUMNS_PER_TABLE));
  return Array.from({ length }, (_, index): StatGrid => {
    const from = 1 + index * COLUMNS_PER_TABLE;
    const endsInWords = withTerms && index === length - 1;
    const rows = whole.map((cells, row) =>
      [
        cells[0] ?? "",
        ...cells.slice(from, from + COLUMNS_PER_TABLE),
        ...(endsInWords ? [terms[row] ?? ""] : []),
      ].map((text) => (row === 0 ? { text, color: COLOURS.soft } : { text })),
    );
    return { rows, size: TEXT_SIZE, endsInWords };
  });
}
