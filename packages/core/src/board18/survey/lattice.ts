// What hexes and a market's cells have in common: a guess is moved onto the picture, and then counted.

import { type Grey, turned } from "../../media/grey.ts";
import type { Comb } from "./combs.ts";
import { median, movedOnto, offsetOf, type Scrutiny, type Side, type Sighting } from "./edges.ts";

export interface Combs {
  readonly x: Comb;
  readonly y: Comb;
}

/** A side of a cell in steps from that cell's corner: which axis it measures, its middle, and its run. */
export type CellSides = readonly (readonly [
  "x" | "y",
  x: number,
  y: number,
  across: number,
  along: number,
])[];

export interface CellShape extends Scrutiny {
  readonly outline: CellSides;
  /** Whether only the places whose column and row add up to an even number hold a cell. */
  readonly isStaggered: boolean;
  /** How many of a cell's sides must show. */
  readonly leastSides: number;
}

export interface Lattice extends Combs {
  /** The column and row of each cell that the picture has just where the combs put it. */
  readonly cells: readonly (readonly [number, number])[];
  /** How many others it has near their places, but not on them. */
  readonly strays: number;
}

/** As a share of a step. */
const REACH: number = 0.2;
const MOST_ROUNDS: number = 4;

function indicesOver({ start, step }: Comb, length: number): number[] {
  const first = Math.floor(-start / step) - 1;
  return Array.from({ length: Math.ceil(length / step) + 2 }, (_, index) => first + index);
}

/** A cell that the picture's border closes needs no line there. */
function borderNear({ width, height }: Grey, { x, y, across }: Side, reach: number): number | undefined {
  const offsets = across === 0 && y > 0 && y < height ? [-x, width - x] : [];
  return offsets.find((offset) => Math.abs(offset) <= reach);
}

function sight(
  grey: Grey,
  combs: Combs,
  shape: CellShape,
): Omit<Lattice, "x" | "y"> & Record<"xs" | "ys", Sighting[]> {
  const views = { x: grey, y: turned(grey) };
  const seen = { x: new Map<number, Sighting | undefined>(), y: new Map<number, Sighting | undefined>() };
  const least = Math.min(combs.x.step, combs.y.step);
  const [reach, slack] = [Math.ceil(least * REACH), Math.max(2, least / 11)];
  const sideOf = (
    axis: "x" | "y",
    line: number,
    place: number,
    across: number,
    along: number,
  ): Sighting | undefined => {
    // Neighbours share their sides.
    const key = Math.round(line * 6) * 65536 + Math.round(place * 6);
    if (seen[axis].has(key)) return seen[axis].get(key);
    const [own, other] = axis === "x" ? [combs.x, combs.y] : [combs.y, combs.x];
    const side: Side = {
      x: own.start + line * own.step,
      y: other.start + place * other.step,
      across: across * own.step,
      along: along * other.step,
    };
    const offset = offsetOf(views[axis], side, reach, shape) ?? borderNear(views[axis], side, reach);
    seen[axis].set(key, offset === undefined ? undefined : { line, offset });
    return seen[axis].get(key);
  };
  const uses = new Map<Sighting, number>();
  const found = indicesOver(combs.y, grey.height).flatMap((row) =>
    indicesOver(combs.x, grey.width).flatMap((column) => {
      if (shape.isStaggered && (column + row) % 2 !== 0) return [];
      const sides = shape.outline.flatMap(([axis, x, y, across, along]) => {
        const [line, place] = axis === "x" ? [column + x, row + y] : [row + y, column + x];
        return sideOf(axis, line, place, across, along) ?? [];
      });
      if (sides.length < shape.leastSides) return [];
      for (const side of sides) uses.set(side, (uses.get(side) ?? 0) + 1);
      return { cell: [column, row] as const, sides };
    }),
  );
  // Where cells have gaps between them, a side with no neighbour lies half a gap inside its place.
  const isShared = (side: Sighting): boolean => uses.get(side) === 2;
  const lone = [...uses.keys()].flatMap((side) => (isShared(side) ? [] : Math.abs(side.offset)));
  const halfGap = median(lone);
  const isAtGap = (offset: number): boolean => Math.abs(Math.abs(offset) - halfGap) <= slack / 3;
  const hasGaps = lone.filter(isAtGap).length > 0.75 * lone.length;
  const isNear = ({ offset }: Sighting): boolean => Math.abs(offset) <= slack || (hasGaps && isAtGap(offset));
  const cells = found.flatMap(({ cell, sides }) =>
    sides.filter(isNear).length >= shape.leastSides ? [cell] : [],
  );
  const [xs = [], ys = []] = [seen.x, seen.y].map((known) => {
    const all = [...known.values()].flatMap((side) => (side && uses.has(side) ? side : []));
    const shared = all.filter(isShared);
    return new Set(shared.map(({ line }) => line)).size > 2 ? shared : all;
  });
  return { cells, strays: found.length - cells.length, xs, ys };
}

/** Rounds end once the combs rest, or show too little to matter beside a lattice of `rival` cells. */
export function latticeFrom(grey: Grey, guess: Combs, shape: CellShape, rival = 0): Lattice {
  for (let round = 0, combs = guess; ; round++) {
    const { cells, strays, xs, ys } = sight(grey, combs, shape);
    const next = { x: movedOnto(combs.x, xs), y: movedOnto(combs.y, ys) };
    const rests = agree(next.x, combs.x, grey.width) && agree(next.y, combs.y, grey.height);
    // Noise can draw the combs anywhere, and finer ones are more work.
    if (Math.abs(next.x.step / guess.x.step - 1) + Math.abs(next.y.step / guess.y.step - 1) > REACH)
      return { ...combs, cells: [], strays };
    if (rests || round === MOST_ROUNDS || cells.length + strays < rival / 2)
      return { ...next, cells, strays };
    combs = next;
  }
}

function agree(one: Comb, other: Comb, length: number): boolean {
  return [0, length].every((place) => {
    const line = (place - one.start) / one.step;
    return Math.abs(other.start + line * other.step - place) < 1;
  });
}

/** The guesses' lattices, from the one with most cells. */
export function latticesFrom(grey: Grey, guesses: readonly Combs[], shape: CellShape): Lattice[] {
  const found: Lattice[] = [];
  for (const guess of guesses) {
    found.push(latticeFrom(grey, guess, shape, found[0]?.cells.length));
    found.sort((a, b) => b.cells.length - a.cells.length);
  }
  return found;
}
