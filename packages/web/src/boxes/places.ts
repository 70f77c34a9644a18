// Where a piece lies on the map or the market.

import { hexExtent } from "#core/browser.ts";
import type { LooseSide, SurfaceDraft } from "./surface.ts";

/** Across and down: pixels of the picture, or a column and a row. */
export type XY = readonly [number, number];

function middleOf({ role, grid: { value: grid }, isFlatTopped }: SurfaceDraft, [column, row]: XY): XY {
  const [width, height] = role === "board" ? hexExtent(grid, isFlatTopped) : [grid.xStep, grid.yStep];
  return [grid.xStart + column * grid.xStep + width / 2, grid.yStart + row * grid.yStep + height / 2];
}

/** BOARD18 puts a tile's top left corner on its hex's, whatever its size. A token is centred. */
export function cornerOf(surface: SurfaceDraft, cell: XY, { area }: LooseSide): XY {
  const [{ xStart, xStep, yStart, yStep }, [x, y]] = [surface.grid.value, middleOf(surface, cell)];
  return surface.role === "board"
    ? [xStart + cell[0] * xStep, yStart + cell[1] * yStep]
    : [Math.round(x - area.width / 2), Math.round(y - area.height / 2)];
}

/** The hex or the price box whose middle is nearest. */
export function cellAt(surface: SurfaceDraft, [x, y]: XY): XY {
  const [{ xStep, yStep }, [left, top]] = [surface.grid.value, middleOf(surface, [0, 0])];
  const [column, row] = [
    Math.max(0, Math.floor((x - left) / xStep)),
    Math.max(0, Math.floor((y - top) / yStep)),
  ];
  const distance = (cell: XY): number => {
    const [across, down] = middleOf(surface, cell);
    return surface.role === "board" && (cell[0] + cell[1]) % 2 === 1
      ? Number.MAX_VALUE
      : Math.hypot(across - x, down - y);
  };
  return [0, 1]
    .flatMap((across) => [0, 1].map((down): XY => [column + across, row + down]))
    .reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
}

/** The next cell in a direction, if that is on the picture. Across the hexes' grain, the way zigzags. */
export function cellBeside(surface: SurfaceDraft, cell: XY, [across, down]: XY): XY {
  const [column, row] = [cell[0] + across, cell[1] + down];
  const isAlong = surface.isFlatTopped === (down !== 0);
  const zigzag: XY = down === 0 ? [column, row ^ 1] : [column ^ 1, row];
  const next: XY =
    surface.role === "market" ? [column, row] : isAlong ? [column + across, row + down] : zigzag;
  const [x, y] = middleOf(surface, next);
  const isLeaving = (across > 0 && x > surface.size.width) || (down > 0 && y > surface.size.height);
  return Math.min(...next) < 0 || isLeaving ? cell : next;
}
