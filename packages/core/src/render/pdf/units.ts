import type { Column, Content, CustomTableLayout, Style, TableCell } from "pdfmake/interfaces.js";
import {
  annotatedUnits,
  pricedLines,
  type Roster,
  type RosterLine,
  type RosterSection,
  type RosterUnit,
} from "../../roster/roster.ts";
import { type StatTable, statCells, statHeadings } from "../../roster/stats.ts";
import {
  labelOf,
  optionPrice,
  pointsText,
  sheetLines,
  TERMS_HEADING,
  unitPrice,
  WORDS_HEADING,
} from "../phrases.ts";
import { notesText } from "./direction.ts";
import { COLOURS, FONT_SIZE, LINE_HEIGHT, ROOM_TO_BEGIN, type Room, rule, ruled } from "./page.ts";
import { fitColumns, Ruler, sum, textWidth } from "./widths.ts";

const PICTURE: number = 46;
const GAP: number = 10;
const PRICE_WIDTH: number = 90;
const LABEL_WIDTH: number = 110;
const DESCRIPTION_SIZE: number = 7.5;
const OPTION_GAP: number = 1.5;
/** Kerning and ligatures leave a text at least this much of its letters' widths. */
const TIGHTEST: number = 0.85;
/** In characters: more than a page of description. */
const LONGEST_MEASURED: number = 30_000;
const HEADING_SIZE: number = 7;
const CELL_PADDING: number = 3;
const COLUMNS_PER_TABLE: number = 10;

const HEADING: Style = { fontSize: 12, bold: true, color: COLOURS.accent };
const RULED: CustomTableLayout = ruled((line) => (line > 1 ? 0.4 : 0), CELL_PADDING);

/**
 * No unit that fits on a page is split, and one that does not begins where it stands. pdfmake finds out which is
 * which, but lays the whole document out again for it, so it is spared the units that certainly do not fit.
 */
export function unitsContent({ sections }: Roster, room: Room, withPictures = true): Content[] {
  return sections.flatMap((section) =>
    section.units.map((unit, index): Content => {
      const keeping =
        leastHeight(unit, room) > room.height ? { roomNeeded: ROOM_TO_BEGIN } : { unbreakable: true };
      const stack = unitBlock(withPictures ? unit : { ...unit, picture: undefined }, room);
      const block = { stack, marginBottom: 7, ...keeping };
      return index === 0 ? { stack: [sectionHeading(section, room), block], ...keeping } : block;
    }),
  );
}

function leastHeight({ description, options }: RosterLine, room: Room): number {
  // Only letters are sure to take room.
  const letters = description.slice(0, LONGEST_MEASURED).normalize().replace(/\P{L}/gu, "");
  const lines = Math.ceil((TIGHTEST * textWidth(letters, { fontSize: DESCRIPTION_SIZE })) / room.width);
  const own = OPTION_GAP + LINE_HEIGHT * (FONT_SIZE + lines * DESCRIPTION_SIZE);
  return own + sum(options.map((option) => leastHeight(option, room)));
}

function pricedLine(label: string, price: string, width: number, style: Style): Content {
  const columns: Column[] = [
    { text: label, width: width - PRICE_WIDTH },
    { text: price, width: PRICE_WIDTH, alignment: "right", noWrap: true },
  ];
  return { columns, columnGap: 0, ...style };
}

function sectionHeading({ category, points }: RosterSection, { width }: Room): Content {
  return pricedLine(category, pointsText(points), width, { ...HEADING, margin: [0, 12, 0, 3] });
}

function description(text: string, marginLeft: number): Content[] {
  return text ? [{ text, fontSize: DESCRIPTION_SIZE, color: COLOURS.soft, marginLeft }] : [];
}

function notesContent({ notes }: RosterUnit): Content[] {
  return notes ? [{ text: notesText(notes), italics: true, marginTop: 2 }] : [];
}

/** For after a display script's content, which need not show the player's words. */
export function wordsContent(roster: Roster): Content[] {
  const lines = annotatedUnits(roster).flatMap((unit): Content[] => [
    { text: labelOf(unit), bold: true, marginTop: 4 },
    ...notesContent(unit),
  ]);
  return lines.length === 0 ? [] : [{ text: WORDS_HEADING, ...HEADING, marginTop: 12 }, ...lines];
}

export function termsContent({ terms }: Roster): Content[] {
  const lines = terms.map(({ term, text, link }): Content => {
    const more = link ? [" ", { text: link, link, color: COLOURS.accent }] : [];
    return { text: [{ text: term, bold: true }, text && `: ${text}`, ...more], fontSize: 8, marginTop: 3 };
  });
  return lines.length === 0
    ? []
    : [
        {
          stack: [{ text: TERMS_HEADING, ...HEADING, marginTop: 12 }, ...lines],
          roomNeeded: ROOM_TO_BEGIN,
        } as Content,
      ];
}

function unitBlock(unit: RosterUnit, room: Room): Content[] {
  const picture = unit.picture?.path;
  const width = picture ? room.width - PICTURE - GAP : room.width;
  const stack = [
    pricedLine(labelOf(unit), unitPrice(unit), width, { fontSize: 10.5, bold: true }),
    ...description(unit.description, 0),
    ...notesContent(unit),
    ...unit.tables.flatMap((table) => statTables(table, width)),
    ...sheetLines(unit).map((text): Content => ({ text, fontSize: 8, marginTop: OPTION_GAP })),
    ...pricedLines(unit).flatMap((option) => optionLines(option, width, 0)),
  ];
  const body: Content = picture
    ? {
        columns: [
          { width: PICTURE, stack: [{ image: picture, fit: [PICTURE, PICTURE] }] },
          { width, stack },
        ],
        columnGap: GAP,
      }
    : { stack };
  return [{ canvas: rule(room.width, 0.6, COLOURS.soft), margin: [0, 0, 0, 6] }, body];
}

function optionLines(line: RosterLine, width: number, depth: number): Content[] {
  const indent = Math.min(depth, 20) * 10;
  return [
    pricedLine(`• ${labelOf(line)}`, optionPrice(line), width - indent, {
      margin: [indent, OPTION_GAP, 0, 0],
    }),
    ...description(line.description, indent + 8),
    ...line.options.flatMap((option) => optionLines(option, width, depth + 1)),
  ];
}

/** A ruleset with many display fields gets several tables, one under another. */
function statTables(table: StatTable, width: number): Content[] {
  const [{ columns }, whole] = [table, [statHeadings(table), ...statCells(table)]];
  const sizeIn = (row: number): number => (row === 0 ? HEADING_SIZE : FONT_SIZE);
  return Array.from({ length: Math.ceil(columns.length / COLUMNS_PER_TABLE) }, (_, index): Content => {
    const from = 1 + index * COLUMNS_PER_TABLE;
    const texts = whole.map((cells) => [cells[0] ?? "", ...cells.slice(from, from + COLUMNS_PER_TABLE)]);
    const shown = Math.min(COLUMNS_PER_TABLE, columns.length + 1 - from);
    const rulers = Array.from({ length: 1 + shown }, () => new Ruler());
    for (const [row, cells] of texts.entries())
      for (const [column, text] of cells.entries())
        rulers[column]?.text(text, { fontSize: sizeIn(row) }).block();
    const room = width - rulers.length * 2 * CELL_PADDING;
    // Even columns line up from unit to unit, so only a long word makes them differ.
    const even = [LABEL_WIDTH, ...Array(shown).fill((room - LABEL_WIDTH) / shown)];
    const { widths, scale } = fitColumns(rulers, room, even);
    const body = texts.map((cells, row) =>
      cells.map(
        (text, column): TableCell => ({
          text,
          alignment: column === 0 ? "left" : "center",
          fontSize: sizeIn(row) * scale,
          ...(row === 0 && { fillColor: COLOURS.band, color: COLOURS.soft }),
        }),
      ),
    );
    return { table: { widths, body }, layout: RULED, margin: [0, 4, 0, 2] };
  });
}
