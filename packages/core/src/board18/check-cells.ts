import type { Findings } from "../findings/findings.ts";
import type { Remedy } from "../findings/words/box.ts";
import { countInk, isFlat, type Pixels, type Rectangle, within } from "../media/pixels.ts";
import { cellOf, sidesOf } from "./cells.ts";
import { type CellGrid, HEX_ROTATIONS, type Piece, type Tray } from "./model.ts";
import { pieceOf } from "./naming.ts";

/** Faint placeholder hexes stay below this alpha. */
const VISIBLE_ALPHA: number = 32;
const LEAST_COVER: number = 0.02;

export type CellFault = "off-sheet" | "clipped" | "blank";

export interface TrayCell {
  readonly piece: number;
  readonly side: number;
  readonly area: Rectangle;
  readonly fault: CellFault | undefined;
}

/** A tray beside the decoded sheet that it is cut from. */
export interface LaidTray {
  readonly tray: Tray;
  readonly grid: CellGrid;
  readonly sheetName: string;
  readonly sheet: Pixels;
  /** By piece. */
  readonly cells: readonly (readonly TrayCell[])[];
}

function isBlank(sheet: Pixels, area: Rectangle): boolean {
  const enough = area.width * area.height * LEAST_COVER;
  return countInk(sheet, area, VISIBLE_ALPHA, enough) < enough || isFlat(sheet, area);
}

/** The pixels that laying a tray looks at. */
export function workOf({ type, pieces }: Tray, { xSize, ySize }: CellGrid, sheet: Pixels): number {
  const cells = pieces.reduce((sum, piece) => sum + sidesOf(type, piece).length, 0);
  return cells * Math.min(xSize, sheet.width) * Math.min(ySize, sheet.height);
}

export function layTray(tray: Tray, grid: CellGrid, sheetName: string, sheet: Pixels): LaidTray {
  const cells = tray.pieces.map((declared, piece) =>
    sidesOf(tray.type, declared).map((side): TrayCell => {
      const area = cellOf(tray.type, grid, piece, side);
      return { piece, side, area, fault: faultOf(sheet, area) };
    }),
  );
  return { tray, grid, sheetName, sheet, cells };
}

export function faultOf(sheet: Pixels, area: Rectangle): CellFault | undefined {
  const part = within(area, sheet);
  if (!part) return "off-sheet";
  if (part.width < area.width || part.height < area.height) return "clipped";
  return isBlank(sheet, area) ? "blank" : undefined;
}

/** One finding for each piece and kind of fault. Only a grid that is on the artwork shows what was drawn. */
export function checkCells(
  { tray, sheet, sheetName, cells }: LaidTray,
  isOnArtwork: boolean,
  findings: Findings,
): void {
  const lastDrawn = cells.findLastIndex((sides) => sides.some(isDrawn));
  for (const [index, piece] of tray.pieces.entries()) {
    const all = cells[index] ?? [];
    for (const fault of ["off-sheet", "clipped", "blank"] as const) {
      const faulty = all.filter((cell) => cell.fault === fault);
      const [first, last] = [faulty[0], faulty.at(-1)];
      if (!first || !last) continue;
      const args = {
        cause: "cells",
        part: pieceOf(tray, index),
        sides: faulty.map(({ side }) => side),
        sheet: sheetName,
        sheetSize: [sheet.width, sheet.height],
      } as const;
      const remedy =
        isOnArtwork && lastDrawn >= 0 ? remedyFor(tray, piece, all, index > lastDrawn) : "measure";
      if (fault === "clipped") findings.add("box.cell-clipped", { ...args, ...last.area }, piece.at);
      else findings.add(`box.cell-${fault}`, { ...args, ...first.area, remedy }, piece.at);
    }
  }
}

function isDrawn({ fault }: TrayCell): boolean {
  return fault === undefined || fault === "clipped";
}

/** A piece's cell follows from its position, so only what comes last can be left out without moving the rest. */
function remedyFor(tray: Tray, { rots }: Piece, cells: readonly TrayCell[], isPastArtwork: boolean): Remedy {
  const drawn = cells.filter(isDrawn).length;
  if (drawn === 0) return isPastArtwork ? "end" : "draw";
  const lacksOnlyLast = cells.slice(0, drawn).every(isDrawn);
  if (tray.type !== "tile") return lacksOnlyLast ? "flip" : "front";
  return lacksOnlyLast && HEX_ROTATIONS.includes(drawn) ? { drawn, rots } : "rotations";
}
