// The grid that is drawn on a map or a market, if it is beyond doubt.

import type { Grey } from "../../media/grey.ts";
import type { Axis, Grid, SurfaceRole } from "../model.ts";
import { cellsNear, cellsOn } from "./cells.ts";
import { type Comb, offsetFrom } from "./combs.ts";
import { hexesNear, hexesOn } from "./hexes.ts";
import type { Combs, Lattice } from "./lattice.ts";

/** Strays are as a share of the cells, and a market has other tables beside it. A smaller cover of the picture is a legend. */
const SURVEYS = {
  board: { on: hexesOn, near: hexesNear, leastStep: 14, mostStrays: 0.4, leastCover: 0.02 },
  market: { on: cellsOn, near: cellsNear, leastStep: 20, mostStrays: 0.6, leastCover: 0.05 },
} as const;

const LEAST_CELLS: number = 6;
/** Bounds the work, whatever the picture's size. */
const MOST_STEPS_ACROSS: number = 200;

function leastStepOn(role: SurfaceRole, { width, height }: Grey): number {
  return Math.max(SURVEYS[role].leastStep, Math.max(width, height) / MOST_STEPS_ACROSS);
}

/** The share of the picture that its cells take, or half that for hexes. */
export function coverOf({ x, y, cells }: Lattice, { width, height }: Grey): number {
  return (cells.length * x.step * y.step) / (width * height);
}

function isLarge(role: SurfaceRole, drawn: Lattice, grey: Grey): boolean {
  return drawn.cells.length >= LEAST_CELLS && coverOf(drawn, grey) >= SURVEYS[role].leastCover;
}

/** A map that is skewed or pieced together has many cells that are only near any one grid. */
function isEven(role: SurfaceRole, { cells, strays }: Lattice): boolean {
  return strays <= cells.length * SURVEYS[role].mostStrays;
}

export function combsFor({ xStart, xStep, yStart, yStep }: Grid): Combs {
  return { x: { start: xStart, step: xStep }, y: { start: yStart, step: yStep } };
}

/** How far from its place the worst placed of the drawn cells is, along each axis, if it takes the grid's nearest. */
export function missOf(role: SurfaceRole, drawn: Lattice, grid: Combs): Record<Axis, number> {
  // A tile is placed by its corner, and a token in the middle of its cell.
  const share = role === "board" ? 0 : 0.5;
  const at = ({ start, step }: Comb, index: number): number => start + (index + share) * step;
  const worst = { x: 0, y: 0 };
  for (const [column, row] of drawn.cells) {
    const [x, y] = [at(drawn.x, column), at(drawn.y, row)];
    const fromRow = (index: number): Record<Axis, number> => {
      const columns =
        role === "board"
          ? { start: at(grid.x, index % 2), step: 2 * grid.x.step }
          : { start: at(grid.x, 0), step: grid.x.step };
      return { x: Math.abs(offsetFrom(columns, x)), y: Math.abs(y - at(grid.y, index)) };
    };
    const above = Math.floor((y - at(grid.y, 0)) / grid.y.step);
    const [one, other] = [fromRow(above), fromRow(above + 1)];
    const nearest = Math.hypot(one.x, one.y) < Math.hypot(other.x, other.y) ? one : other;
    [worst.x, worst.y] = [Math.max(worst.x, nearest.x), Math.max(worst.y, nearest.y)];
  }
  return worst;
}

export function surveyOf(role: SurfaceRole, grey: Grey): Lattice | undefined {
  const [best, ...others] = SURVEYS[role]
    .on(grey, leastStepOn(role, grey))
    .filter((each) => isLarge(role, each, grey));
  if (!best || !isEven(role, best)) return undefined;
  const isRival = (other: Lattice): boolean => {
    const { x, y } = missOf(role, other, best);
    return (
      isEven(role, other) &&
      other.cells.length > 0.6 * best.cells.length &&
      (x > best.x.step / 5 || y > best.y.step / 5)
    );
  };
  return others.some(isRival) ? undefined : best;
}

/** What is drawn close to a known grid, which is much less work to find. Of a market's tables, any may be the one in use. */
export function surveyNear(role: SurfaceRole, grey: Grey, grid: Grid): Lattice | undefined {
  if (Math.min(grid.xStep, grid.yStep) < leastStepOn(role, grey)) return undefined;
  if (Math.max(grid.xStep, grid.yStep) > Math.max(grey.width, grey.height)) return undefined;
  const drawn = SURVEYS[role].near(grey, combsFor(grid));
  // Even a wrong step meets a few of a market's cells, and misses more.
  const holds = role === "market" ? drawn.strays < drawn.cells.length : isEven(role, drawn);
  return holds && isLarge(role, drawn, grey) ? drawn : undefined;
}
