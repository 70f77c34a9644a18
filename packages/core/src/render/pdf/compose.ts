// Sets a block at a width. Spaces go by the size of its text, so that a page and a picture are set alike.

import { type Block, COLOURS, type Passage, type StatGrid } from "../blocks.ts";
import { box, heightOfAll, moved, overlaid, type PageMark, type Strip, stacked } from "./strips.ts";
import type { Typesetter } from "./typesetter.ts";
import { fitColumns, Ruler, sum } from "./widths.ts";

/** In ems. */
const CELL_PADDING: number = 0.25;
const STAT_WIDTH: number = 3.4;
const LABEL_WIDTH: number = 10;
/** In ems. Stats stand beside the words in a block that is so wide and no taller. */
const WIDE: number = 45;
const TALLEST_BESIDE: number = 20;

export interface Frame {
  readonly width: number;
  /** The side of the square that a picture is fitted into. */
  readonly picture: number;
}

export function composed(block: Block, typesetter: Typesetter, frame: Frame): Strip[] {
  const { look, title, picture, grids = [], passages = [] } = block;
  const em = (passages[0] ?? grids[0] ?? title)?.size ?? 0;
  const indent = picture ? frame.picture + em / 2 : 0;
  const width = frame.width - indent;
  const words = (room: number): Strip[] => passages.flatMap((each) => passageStrips(each, typesetter, room));
  const stats = (room: number): Strip[] => grids.flatMap((each) => gridStrips(each, typesetter, room));
  const statsWidth = grids.reduce((most, grid) => Math.max(most, wantedWidth(grid)), 0.45 * width);
  const beside =
    grids.length > 0 && passages.length > 0 && width > WIDE * em && statsWidth < 0.65 * width
      ? [words(width - statsWidth - em), stats(statsWidth).map((strip) => moved(strip, width - statsWidth))]
      : undefined;
  const body = beside?.every((side) => heightOfAll(side) < TALLEST_BESIDE * em)
    ? [overlaid(beside.map(stacked))]
    : [...stats(width), ...words(width)];
  const head = title ? passageStrips(title, typesetter, width) : [];
  const leads = look === "heading" || body.length > 0;
  let strips = [...head.map((strip): Strip => ({ ...strip, leads })), ...body];
  if (picture) {
    strips = strips.map((strip) => moved(strip, indent));
    const scale = frame.picture / Math.max(picture.width, picture.height);
    const mark: PageMark = {
      kind: "picture",
      picture,
      x: 0,
      y: 0,
      width: picture.width * scale,
      height: picture.height * scale,
    };
    let count = 1;
    while (count < strips.length && heightOfAll(strips.slice(0, count)) < mark.height) count++;
    strips.splice(
      0,
      count,
      overlaid([stacked(strips.slice(0, count)), { height: mark.height, marks: [mark] }]),
    );
  }
  const rule = look === "ruled" ? [box(0, 0.3 * em, frame.width, em / 16, COLOURS.rule)] : [];
  return strips.length === 0
    ? []
    : [{ height: em * (look ? 0.6 : 0.2), marks: rule, leads: true }, ...strips];
}

function passageStrips({ text, size, price }: Passage, typesetter: Typesetter, width: number): Strip[] {
  if (!price) return typesetter.lines(text, size, width);
  const span = { text: price, bold: true, color: text[0]?.color };
  const priceWidth = Math.min(width / 2, typesetter.widthOf(span, size) + 0.01);
  const prices = typesetter.lines([span], size, priceWidth).map((strip) => moved(strip, width - priceWidth));
  return zipped([typesetter.lines(text, size, width - priceWidth - size / 2), prices]);
}

/** Columns of lines of one size, side by side. */
function zipped(columns: readonly (readonly Strip[])[]): Strip[] {
  const length = columns.reduce((most, lines) => Math.max(most, lines.length), 0);
  return Array.from({ length }, (_, line) => overlaid(columns.flatMap((lines) => lines[line] ?? [])));
}

function wantedWidth({ rows, size }: StatGrid): number {
  return size * (LABEL_WIDTH + STAT_WIDTH * ((rows[0]?.length ?? 1) - 1));
}

function gridStrips({ rows, size, endsInWords }: StatGrid, typesetter: Typesetter, width: number): Strip[] {
  const padding = CELL_PADDING * size;
  const sizeIn = (row: number): number => (row === 0 ? 0.85 * size : size);
  const rulers = (rows[0] ?? []).map(() => new Ruler());
  for (const [row, cells] of rows.entries())
    for (const [column, { text }] of cells.entries())
      rulers[column]?.text(text, { fontSize: sizeIn(row) }).block();
  const isWords = (column: number): boolean =>
    column === 0 ||
    (rulers[column]?.most ?? 0) > LABEL_WIDTH * size ||
    (endsInWords === true && column === rulers.length - 1);
  const room = width - 2 * padding * rulers.length;
  // Even columns line up from unit to unit, so only a long text makes them differ.
  const even = Math.min(STAT_WIDTH * size, (room - LABEL_WIDTH * size * 0.8) / (rulers.length - 1));
  const wanted = rulers.map(({ most }, column) => (isWords(column) ? undefined : Math.max(even, most)));
  const { widths, scale } = fitColumns(rulers, room, wanted);
  const lefts = widths.map((_, column) => sum(widths.slice(0, column)) + padding * (2 * column + 1));
  const strips = rows.flatMap((cells, row) => {
    const lines = zipped(
      cells.map((cell, column) =>
        typesetter
          .lines([cell], sizeIn(row) * scale, widths[column] ?? 0, isWords(column) ? "left" : "center")
          .map((strip) => moved(strip, lefts[column] ?? 0)),
      ),
    );
    return lines.map(({ height, marks }, line): Strip => {
      if (row === 0)
        return { height, marks: [box(0, 0, width, height, COLOURS.band), ...marks], leads: true };
      return {
        height,
        marks: row > 1 && line === 0 ? [box(0, 0, width, size / 24, COLOURS.rule), ...marks] : marks,
      };
    });
  });
  return [...strips, { height: padding, marks: [] }];
}
