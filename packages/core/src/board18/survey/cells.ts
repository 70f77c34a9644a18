import { type Grey, turned } from "../../media/grey.ts";
import { combsOf } from "./combs.ts";
import { type CellShape, type Combs, type Lattice, latticeFrom, latticesFrom } from "./lattice.ts";

const CELL: CellShape = {
  outline: [
    ["x", 0, 0.5, 0, 1],
    ["x", 1, 0.5, 0, 1],
    ["y", 0.5, 0, 0, 1],
    ["y", 0.5, 1, 0, 1],
  ],
  isStaggered: false,
  leastSides: 4,
  // The top of a price is as good a line as any, but is not so long. Boxes may have gaps between them, or round corners.
  share: 0.66,
  parts: 6,
};

const GUESSES: number = 6;

export function cellsOn(grey: Grey, leastStep: number): Lattice[] {
  const rows = combsOf(turned(grey), leastStep, GUESSES, true);
  const guesses = combsOf(grey, leastStep, GUESSES, true).flatMap((x) => rows.map((y) => ({ x, y })));
  return latticesFrom(grey, guesses, CELL).filter(hasRun);
}

/** Fewer columns side by side may be boxes with gaps, whose width is not their step. */
function hasRun({ cells }: Lattice): boolean {
  const columns = new Set(cells.map(([column]) => column));
  return [...columns].some((first) => [1, 2, 3].every((more) => columns.has(first + more)));
}

export function cellsNear(grey: Grey, guess: Combs): Lattice {
  return latticeFrom(grey, guess, CELL);
}
