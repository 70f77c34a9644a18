import { LIMITS } from "../../limits.ts";
import { openWithSharp } from "../../media/darkroom.ts";
import { blankPixels, copyPixels, type Pixels } from "../../media/pixels.ts";
import { cellOf } from "../cells.ts";
import type { CellGrid } from "../model.ts";
import { drawTile, drawToken, tokenSize } from "./draw-pieces.ts";
import type { PieceSize, SourceTray } from "./read-pieces.ts";
import type { Studio } from "./studio.ts";

export interface LaidSheet {
  readonly bytes: Uint8Array;
  readonly grid: CellGrid;
  /** How many cells each piece has. */
  readonly sides: readonly number[];
}

const GUTTER: number = 10;

/** Draws a tray's sheet. Its cells are the size of its largest piece, and a smaller one lies in the middle. */
export async function layOut(
  { name, type, pieces }: SourceTray,
  hex: PieceSize,
  studio: Studio,
): Promise<LaidSheet | undefined> {
  const usual = type === "tile" ? hex : tokenSize(hex);
  const sizes = pieces.length > 0 ? pieces.map(({ size = usual }) => size) : [usual];
  const [xSize, ySize] = [
    Math.max(...sizes.map(([width]) => width)),
    Math.max(...sizes.map(([, height]) => height)),
  ];
  const grid = { xStart: GUTTER, xSize, xStep: xSize + GUTTER, yStart: GUTTER, ySize, yStep: ySize + GUTTER };
  const extent = (sides: number): PieceSize => {
    const { x, y } = cellOf(type, grid, Math.max(1, pieces.length), Math.max(1, sides));
    return [x, y];
  };
  const most = Math.max(...pieces.map(({ rotations = 6 }) => (type === "tile" ? rotations : 2)));
  const [width, height] = extent(most);
  if (width * height > LIMITS.picturePixels)
    return studio.findings.refuse(
      "picture.too-large",
      { cause: "one", path: name.text, width, height },
      name,
    );

  const drawn: (Pixels[] | undefined)[] = [];
  for (const piece of pieces) drawn.push(await (type === "tile" ? drawTile : drawToken)(piece, hex, studio));
  if (!drawn.every((cells) => cells !== undefined)) return undefined;
  const sides = drawn.map(({ length }) => length);
  const sheet = blankPixels(...extent(Math.max(...sides)));
  for (const [piece, cells] of drawn.entries())
    for (const [side, cell] of cells.entries()) {
      const { x, y } = cellOf(type, grid, piece, side);
      const [left, top] = [x + ((xSize - cell.width) >> 1), y + ((ySize - cell.height) >> 1)];
      copyPixels(cell, { x: 0, y: 0, width: cell.width, height: cell.height }, sheet, left, top);
    }
  return { bytes: await (await openWithSharp(sheet)).png().toBuffer(), grid, sides };
}
