import { INK, PHASE, RUST, SALT, WHITE } from "./palette.ts";
import { label, type Picture, place } from "./picture.ts";
import { titleBar } from "./title-bar.ts";

export const MARKET_FILE = "Market.png";
export const MARKET_GRID = { xStart: 30, xStep: 70, yStart: 90, yStep: 70 } as const;

const WIDTH = 900;
const HEIGHT = 540;
const PAR = "#b7d0a2";
const PAR_COLUMN = 4;
const UNLIMITED_BELOW = 50;

/** Every row is a stretch of this ladder, starting one rung below the row above. */
const LADDER = [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 125, 140, 160, 180, 210, 250];
const ROW_LENGTHS = [12, 12, 10, 8, 6, 4];

function pricesOf(row: number, length: number): number[] {
  const first = ROW_LENGTHS.length - 1 - row;
  return LADDER.slice(first, first + length);
}

function boxColour(price: number, column: number): string {
  if (price < UNLIMITED_BELOW) return PHASE.yellow;
  return column === PAR_COLUMN ? PAR : WHITE;
}

function drawRow(length: number, row: number): string[] {
  const { xStart, xStep, yStart, yStep } = MARKET_GRID;
  // A token that would move right off the end of a row moves up instead.
  const arrow = `<path d="M58 50 l5 11 h-10z" fill="${RUST}"/>`;
  return pricesOf(row, length).map((price, column) =>
    place({ x: xStart + column * xStep, y: yStart + row * yStep }, [
      `<rect width="${xStep}" height="${yStep}" fill="${boxColour(price, column)}" stroke="${INK}" stroke-width="2"/>`,
      label(price, { x: xStep / 2, y: 15 }, { size: 15, colour: INK }),
      row > 0 && column === length - 1 ? arrow : "",
    ]),
  );
}

function key(colour: string, meaning: string, y: number): string {
  return place({ x: 630, y }, [
    `<rect width="240" height="32" rx="16" fill="${colour}"/>`,
    label(meaning, { x: 120, y: 16 }, { size: 13, colour: INK }),
  ]);
}

export function drawMarket(): Picture {
  return {
    file: MARKET_FILE,
    width: WIDTH,
    height: HEIGHT,
    shapes: [
      `<rect width="${WIDTH}" height="${HEIGHT}" fill="${SALT}"/>`,
      ...titleBar("18Marsh · Stock Market", WIDTH),
      ...ROW_LENGTHS.flatMap(drawRow),
      key(PAR, "Starting prices", 436),
      key(PHASE.yellow, "Outside the certificate limit", 478),
    ],
  };
}
