// Guesses at evenly spaced upright lines, from how much of each column of pixels is a line.

import { type Grey, slopeAt } from "../../media/grey.ts";

/** Lines at `start` and at every whole number of steps from it. */
export interface Comb {
  readonly start: number;
  readonly step: number;
}

interface Peak {
  readonly x: number;
  readonly weight: number;
}

/** A black line counts no more than a grey one. */
const FULL_SLOPE: number = 40;
const ROWS_APART: number = 4;
const SEEDS: number = 80;
const MOST_MISSED: number = 3;

/** How surely an upright line runs down from a pixel. Slanted lines and most lettering give nothing. */
export function uprightAt(grey: Grey, x: number, y: number): number {
  const top = Math.abs(slopeAt(grey, x, y));
  return (
    top &&
    Math.min(
      FULL_SLOPE,
      top,
      Math.abs(slopeAt(grey, x, y + ROWS_APART)),
      Math.abs(slopeAt(grey, x, y + 2 * ROWS_APART)),
    )
  );
}

export const UPRIGHT_ROWS: number = 2 * ROWS_APART + 1;

/** The heaviest first. */
function peaksOf(grey: Grey): Peak[] {
  const { width, height } = grey;
  const sums = new Float64Array(width);
  for (let y = 0; y + UPRIGHT_ROWS <= height; y += UPRIGHT_ROWS)
    for (let x = 1; x < width - 1; x++) sums[x] = (sums[x] ?? 0) + uprightAt(grey, x, y);
  const around = (values: Float64Array, x: number, reach: number): Float64Array =>
    values.subarray(Math.max(0, x - reach), x + reach + 1);
  // A thin line has a slope on each side, and none in its middle.
  const smooth = sums.map(
    (own, x) => own + around(sums, x, 1).reduce((a, b) => a + b) + around(sums, x, 2).reduce((a, b) => a + b),
  );
  const peaks: Peak[] = [];
  smooth.forEach((value, x) => {
    if (value <= (smooth[x - 1] ?? 0) || value < Math.max(...around(smooth, x, 3))) return;
    peaks.push({ x, weight: value - Math.min(...around(smooth, x, 10)) });
  });
  return peaks.sort((a, b) => b.weight - a.weight);
}

/** The likeliest first. `isBorderALine`: a table may run to the picture's edge, and have no line there. */
export function combsOf(grey: Grey, leastStep: number, most: number, isBorderALine = false): Comb[] {
  const found = peaksOf(grey);
  // A frame or a table's side is longer than any line of the grid, and must not outweigh it.
  const heavy = found[Math.min(4, found.length - 1)]?.weight ?? 0;
  const borders = isBorderALine ? [0, grey.width - 1].map((x) => ({ x, weight: heavy / 2 })) : [];
  const peaks = [...borders, ...found.filter(({ weight }) => weight > heavy / 20)];
  const near: (Peak | undefined)[] = new Array(grey.width);
  for (const peak of peaks.toReversed()) near.fill(peak, Math.max(0, peak.x - 2), peak.x + 3);

  const follow = (first: Peak, second: Peak): Comb & { score: number } => {
    let [step, weight, slots] = [second.x - first.x, Math.min(heavy, first.weight), 1];
    for (let slot = 1; slot - slots < MOST_MISSED; slot++) {
      const peak = near[Math.round(first.x + slot * step)];
      if (!peak) continue;
      [step, weight, slots] = [(peak.x - first.x) / slot, weight + Math.min(heavy, peak.weight), slot + 1];
    }
    // Half the step, and twice the step, then each score less than the step itself.
    return { start: first.x, step, score: weight / Math.sqrt(slots) };
  };
  const seeds = peaks.slice(0, SEEDS).sort((a, b) => a.x - b.x);
  const guesses = seeds
    .flatMap((first, index) =>
      seeds
        .slice(index + 1, index + 13)
        .filter(({ x }) => x - first.x >= leastStep)
        .map((second) => follow(first, second)),
    )
    .sort((a, b) => b.score - a.score);
  const distinct: Comb[] = [];
  for (const guess of guesses)
    if (distinct.length < most && !distinct.some((known) => isWithin(guess, known))) distinct.push(guess);
  return distinct;
}

/** How far a place is past the nearest line. */
export function offsetFrom({ start, step }: Comb, place: number): number {
  return place - start - Math.round((place - start) / step) * step;
}

/** Whether its lines are those of another, or every second or third of them. */
function isWithin({ start, step }: Comb, other: Comb): boolean {
  const slack = Math.max(3, other.step / 12);
  return [start, start + step, start + 2 * step].every((x) => Math.abs(offsetFrom(other, x)) <= slack);
}
