import type { CanvasLine, CustomTableLayout } from "pdfmake/interfaces.js";
import { COLOURS } from "../blocks.ts";
import type { Paper } from "../setting.ts";

export const MARGIN: number = 40;
export const FONT_SIZE: number = 9;
/** As a multiple of the font's size. */
export const LINE_HEIGHT: number = 1.164;

/** The room inside the margins, in points. */
export interface Room {
  readonly width: number;
  readonly height: number;
}

const SIZES: Record<Paper, Room> = {
  a4: { width: 595.28, height: 841.89 },
  letter: { width: 612, height: 792 },
};

export function roomOn(paper: Paper = "a4"): Room {
  const { width, height } = SIZES[paper];
  return { width: width - 2 * MARGIN, height: height - 2 * MARGIN };
}

export function rule(width: number, lineWidth: number, lineColor?: string): CanvasLine[] {
  return [{ type: "line", x1: 0, y1: 0, x2: width, y2: 0, lineWidth, lineColor }];
}

/** For a table with rules between its rows alone. */
export function ruled(hLineWidth: (line: number) => number, padding: number): CustomTableLayout {
  return {
    hLineWidth,
    vLineWidth: () => 0,
    hLineColor: () => COLOURS.rule,
    paddingLeft: () => padding,
    paddingRight: () => padding,
  };
}
