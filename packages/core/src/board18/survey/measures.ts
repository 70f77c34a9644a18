// From what is drawn to the measures of a control file, which are whole pixels.

import type { Axis, Grid, SurfaceRole } from "../model.ts";
import type { Comb } from "./combs.ts";
import type { Lattice } from "./lattice.ts";
import { combsFor, missOf } from "./survey.ts";

/** In pixels. No eye sees that a piece is so far from its place. */
export const NEAR_ENOUGH: number = 2.5;

/** The first and the last column, or row, that is drawn. */
function spanOf({ cells }: Lattice, axis: Axis): [first: number, last: number] {
  const indices = cells.map((cell) => cell[axis === "x" ? 0 : 1]);
  return [indices.reduce((a, b) => Math.min(a, b)), indices.reduce((a, b) => Math.max(a, b))];
}

/** With this step, the start that shares the error between the first and the last cell. */
function startWith(drawn: Lattice, axis: Axis, step: number): number {
  const [first, last] = spanOf(drawn, axis);
  return drawn[axis].start + ((first + last) / 2) * (drawn[axis].step - step);
}

/** It starts within a step of the picture's corner if it is a board's, and at the first cell if a market's. */
export function gridFor(role: SurfaceRole, drawn: Lattice, decimals = 0): Grid {
  const round = (value: number): number => Number(value.toFixed(decimals)) + 0;
  const [xStep, yStep] = [round(drawn.x.step), round(drawn.y.step)];
  const [[first], [row]] = [spanOf(drawn, "x"), spanOf(drawn, "y")];
  const column = role === "board" && (first + row) % 2 !== 0 ? first - 1 : first;
  const [x, y] = [startWith(drawn, "x", xStep) + column * xStep, startWith(drawn, "y", yStep) + row * yStep];
  // Hexes that were not recognised, such as the sea's, may lie before those that were.
  const back = (place: number, step: number): number =>
    role === "board" ? place - 2 * step * Math.max(0, Math.floor((place + step / 4) / (2 * step))) : place;
  return { xStart: round(back(x, xStep)), xStep, yStart: round(back(y, yStep)), yStep };
}

export function worstMiss(role: SurfaceRole, drawn: Lattice, grid: Grid): number {
  const { x, y } = missOf(role, drawn, combsFor(grid));
  return Math.max(x, y);
}

/** Whether the grid puts pieces visibly off their places, and one of whole pixels would not. */
export function isOff(role: SurfaceRole, drawn: Lattice, grid: Grid): boolean {
  const [combs, best] = [combsFor(grid), worstMiss(role, drawn, gridFor(role, drawn))];
  const miss = missOf(role, drawn, combs);
  return (["x", "y"] as const).some((axis) => {
    const [own, declared] = [drawn[axis].step, combs[axis].step];
    if (miss[axis] < 2 * best) return false;
    if (role === "market") {
      // A price track in two rows may well be used as one.
      const [first, last] = spanOf(drawn, axis);
      return miss[axis] > own / 3 && (last - first > 1 || declared < 1.25 * own);
    }
    const width = 2 * Math.min(drawn.x.step, drawn.y.step);
    // Rounding a step explains half a pixel of it. More is a slip, which may count sooner.
    const slip = Math.abs(declared - own);
    return slip > own / 4 || miss[axis] > width * (slip > 1.4 ? 0.05 : 0.15);
  });
}

/** Each way to keep, or to mend, the start and the step of one axis. */
function waysFor(drawn: Lattice, axis: Axis, declared: Comb): Comb[] {
  const steps = new Set([declared.step, Math.floor(drawn[axis].step), Math.ceil(drawn[axis].step)]);
  return [...steps].flatMap((step) => {
    const start = startWith(drawn, axis, step);
    const nearest = Math.round((declared.start - start) / step);
    const starts = [nearest - 1, nearest, nearest + 1].map((cells) => Math.round(start + cells * step) + 0);
    return [declared.start, ...starts].map((each) => ({ start: each, step }));
  });
}

/** The grid that fits with the fewest measures changed, and with its start nearest to the old: saved games count from that. */
export function mended(role: SurfaceRole, drawn: Lattice, grid: Grid): Grid {
  const { x, y } = combsFor(grid);
  const whole = gridFor(role, drawn);
  const enough = worstMiss(role, drawn, whole) + Math.min(whole.xStep, whole.yStep) / 12;
  const keys = Object.keys(whole) as (keyof Grid)[];
  const tries = waysFor(drawn, "x", x).flatMap((across) =>
    waysFor(drawn, "y", y).flatMap((down) => {
      const tried = { xStart: across.start, xStep: across.step, yStart: down.start, yStep: down.step };
      if (Math.abs(across.step - drawn.x.step) + Math.abs(down.step - drawn.y.step) > whole.xStep / 4)
        return [];
      const [miss, changed] = [worstMiss(role, drawn, tried), keys.filter((key) => tried[key] !== grid[key])];
      const moved = Math.abs(across.start - x.start) + Math.abs(down.start - y.start);
      return miss > enough ? [] : { tried, cost: 1000 * changed.length + miss + moved / 10 };
    }),
  );
  return (
    tries.sort((a, b) => a.cost - b.cost).find(({ tried }) => !isOff(role, drawn, tried))?.tried ?? whole
  );
}
