import { bandAt, centreOf, piecesAlong } from "./bands.ts";
import type { LaidTray, TrayCell } from "./check-cells.ts";
import { fitsBoard, overlappingAxes } from "./check-geometry.ts";
import { type TileArt, tileArtOf } from "./check-tile-art.ts";
import { AXES, type Grid } from "./model.ts";

/** How far a piece may stick out of its cell, as a share of the cell's size. Hand-made sheets pass 4%. */
const MOST_OVERHANG: number = 0.07;
/** A token is so small that the share alone would come to two pixels. */
const OVERHANG_IGNORED: number = 4;
/** A hand wanders both ways. Tiles that are all cut on the same side, by more than this, have a wrong start. */
const EVEN_SHIFT: number = 2;

/** Everything wrong with a tray that its measures could have caused. */
export interface Symptoms {
  readonly laid: LaidTray;
  /** Cells that are off the sheet, partly or wholly, or blank. */
  readonly faulty: readonly TrayCell[];
  readonly art: TileArt;
  /** Cells that cut through a row or column of artwork which would fit them. */
  readonly askew: readonly TrayCell[];
  readonly overlapping: boolean;
  readonly unlikeBoard: boolean;
}

export function symptomsOf(laid: LaidTray, board: Grid | undefined): Symptoms {
  const { tray, grid } = laid;
  const cells = laid.cells.flat();
  return {
    laid,
    faulty: cells.filter(({ fault }) => fault),
    art: tileArtOf(laid),
    askew: askewCells(laid, cells),
    overlapping: overlappingAxes(tray, grid).length > 0,
    unlikeBoard: !fitsBoard(tray, grid, board),
  };
}

/** Whether the grid misses the artwork, so that a blank or absent cell says nothing about what was drawn. */
export function isAdrift({ art, askew, overlapping }: Symptoms): boolean {
  return art.spills.length > 0 || askew.length > 0 || overlapping;
}

export function countSymptoms({ faulty, art, askew, overlapping, unlikeBoard }: Symptoms): number {
  return faulty.length + art.spills.length + askew.length + Number(overlapping) + Number(unlikeBoard);
}

/** Tokens, and tiles with a narrow gutter, can be far out and yet have no artwork in the gutter. */
function askewCells({ sheet, grid, tray }: LaidTray, cells: readonly TrayCell[]): TrayCell[] {
  const drawn = cells.filter(({ fault }) => !fault);
  const askew = AXES.flatMap((axis) => {
    const size = grid[`${axis}Size`];
    const allowed = Math.max(size * MOST_OVERHANG, OVERHANG_IGNORED);
    const pieces = piecesAlong(sheet, axis, size);
    const cuts = drawn.flatMap((cell) => {
      const centre = cell.area[axis] + size / 2;
      const piece = bandAt(pieces, centre);
      if (!piece || piece.length < size * 0.6 || piece.length > size + allowed) return [];
      const offset = centreOf(piece) - centre;
      const overhang = Math.abs(offset) + (piece.length - size) / 2;
      return Math.abs(offset) < size ? [{ cell, offset, overhang }] : [];
    });
    const isShifted = (side: number): boolean =>
      cuts.every(({ offset, overhang }) => side * offset > EVEN_SHIFT && overhang > EVEN_SHIFT);
    const allShifted =
      tray.type === "tile" && cuts.length === drawn.length && (isShifted(1) || isShifted(-1));
    return cuts.filter(({ overhang }) => allShifted || overhang > allowed).map(({ cell }) => cell);
  });
  return [...new Set(askew)];
}
