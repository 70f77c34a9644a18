import { type Rectangle, within } from "../media/pixels.ts";
import type { CellGrid, Tray, TrayType } from "./model.ts";

/** Twice what a hex can have. Rotations past this are not looked at one by one. */
const MOST_ROTATIONS: number = 12;

/** The rectangle of a tile's rotation, or of a token's side (0 the front, 1 the flipped). */
export function cellOf(type: TrayType, grid: CellGrid, piece: number, side: number): Rectangle {
  const [column, row] = type === "tile" ? [piece, side] : [side, piece];
  return {
    x: grid.xStart + column * grid.xStep,
    y: grid.yStart + row * grid.yStep,
    width: grid.xSize,
    height: grid.ySize,
  };
}

/** The rotations or sides that a piece declares. */
export function sidesOf(
  type: TrayType,
  { rots = 1, flip }: { readonly rots?: number; readonly flip?: boolean },
): number[] {
  if (type !== "tile") return flip === false ? [0] : [0, 1];
  return Array.from({ length: Math.min(rots, MOST_ROTATIONS) }, (_, rotation) => rotation);
}

/** The rectangle around all of a tray's cells. */
export function extentOf({ type, pieces }: Tray, grid: CellGrid): Rectangle {
  const sides = pieces.reduce((most, piece) => Math.max(most, sidesOf(type, piece).length), 0);
  const { x, y, width, height } = cellOf(type, grid, pieces.length - 1, sides - 1);
  return { x: grid.xStart, y: grid.yStart, width: x + width - grid.xStart, height: y + height - grid.yStart };
}

export function overlap(a: Rectangle, b: Rectangle): boolean {
  return within({ ...a, x: a.x - b.x, y: a.y - b.y }, b) !== undefined;
}

/** Its name, if it has one, and always its position, by which findings and saved games know it. */
export function pieceLabel(type: TrayType, { name }: { readonly name?: string }, position: number): string {
  const place = `${type === "tile" ? "Tile" : "Token"} ${position}`;
  return name ? `${name} (${place.toLowerCase()})` : place;
}

export function sideLabel(type: TrayType, side: number): string {
  return type === "tile" ? `rotation ${side}` : side === 0 ? "front" : "flipped";
}
