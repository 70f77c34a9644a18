// Pointed hexes. Their upright sides give the columns, and the way in which those alternate gives the rows.

import { type Grey, turned } from "../../media/grey.ts";
import { type Comb, combsOf, UPRIGHT_ROWS, uprightAt } from "./combs.ts";
import { type CellShape, type Combs, type Lattice, latticeFrom, latticesFrom } from "./lattice.ts";

const HEX: CellShape = {
  outline: [
    ["x", 0, 2 / 3, 0, 2 / 3],
    ["x", 2, 2 / 3, 0, 2 / 3],
    ["y", 0.5, 1 / 6, -1 / 3, 1],
    ["y", 1.5, 1 / 6, 1 / 3, 1],
    ["y", 0.5, 7 / 6, 1 / 3, 1],
    ["y", 1.5, 7 / 6, -1 / 3, 1],
  ],
  isStaggered: true,
  leastSides: 5,
  // Other sides meet at the corners, and track crosses the middle.
  share: 0.7,
  parts: 3,
};

/** A regular hex has √3. Maps are stretched to fit their paper, but by less than this. */
const RATIOS = { least: 1.4, most: 2.1 } as const;
/** Tables and frames give combs too, but no wave of rows, so many guesses cost little. */
const GUESSES: number = 16;

/** Going down the picture, the even columns have a side, and then the odd ones: a wave of two rows. */
function rowsFor(grey: Grey, { start, step }: Comb): Comb & { strength: number } {
  const stride = Math.ceil(step / 16);
  const wave: number[] = [];
  for (let y = 0; y + UPRIGHT_ROWS <= grey.height; y += stride) {
    let sum = 0;
    for (let column = Math.ceil((4 - start) / step); start + column * step < grey.width - 5; column++) {
      const x = Math.round(start + column * step);
      let surest = 0;
      for (let near = x - 2; near <= x + 2; near++) surest = Math.max(surest, uprightAt(grey, near, y));
      sum += column % 2 === 0 ? surest : -surest;
    }
    wave.push(sum);
  }
  let best = { strength: 0, start: 0, step };
  const finer = 1 + Math.min(0.005, step / grey.height / 8);
  for (let rowStep = RATIOS.least * step; rowStep < RATIOS.most * step; rowStep *= finer) {
    let [cosine, sine] = [0, 0];
    wave.forEach((value, index) => {
      const angle = (Math.PI * (index * stride + UPRIGHT_ROWS / 2)) / rowStep;
      cosine += value * Math.cos(angle);
      sine += value * Math.sin(angle);
    });
    const strength = Math.hypot(cosine, sine) * stride;
    if (strength > best.strength)
      best = { strength, start: (Math.atan2(sine, cosine) / Math.PI - 2 / 3) * rowStep, step: rowStep };
  }
  return best;
}

function swapped({ x, y, cells, strays }: Lattice): Lattice {
  return { x: y, y: x, cells: cells.map(([column, row]) => [row, column]), strays };
}

/** Flat-topped hexes are pointed ones in the turned picture. */
export function hexesOn(grey: Grey, leastStep: number): Lattice[] {
  const ways = [grey, turned(grey)].map((view) => ({
    view,
    guesses: combsOf(view, leastStep, GUESSES)
      .filter(({ step }) => 4 * step < view.width)
      .map((x) => ({ x, y: rowsFor(view, x) })),
  }));
  const strongest = Math.max(...ways.flatMap(({ guesses }) => guesses.map(({ y }) => y.strength)));
  return ways
    .flatMap(({ view, guesses }) => {
      const likely = guesses.filter(({ y }) => y.strength > strongest / 3);
      return latticesFrom(view, likely, HEX).map((found) => (view === grey ? found : swapped(found)));
    })
    .sort((a, b) => b.cells.length - a.cells.length);
}

export function hexesNear(grey: Grey, { x, y }: Combs): Lattice {
  return x.step > y.step
    ? swapped(latticeFrom(turned(grey), { x: y, y: x }, HEX))
    : latticeFrom(grey, { x, y }, HEX);
}
