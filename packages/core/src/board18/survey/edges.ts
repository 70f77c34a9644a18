// Looks for the sides of a guessed grid's cells in the picture, and moves the guess onto them.

import { type Grey, slopeAt } from "../../media/grey.ts";
import type { Comb } from "./combs.ts";

/** A side of a cell, by its middle. It runs `across` to the right while it runs `along` down. */
export interface Side {
  readonly x: number;
  readonly y: number;
  readonly across: number;
  readonly along: number;
}

/** Where a side was seen: `line` steps from a comb's start, and `offset` pixels past that. */
export interface Sighting {
  readonly line: number;
  readonly offset: number;
}

/** The middle `share` of a side is looked at, and a line must show in each of so many `parts` of that. */
export interface Scrutiny {
  readonly share: number;
  readonly parts: 3 | 6;
}

/** Of 255. Fainter than this is the noise of compression. */
const LEAST_SLOPE: number = 5;
const SAMPLES: number = 12;

/** How far to the right of a side the picture has a line, if it has one within reach. Of a thick or double line, the middle. */
export function offsetOf(
  grey: Grey,
  { x, y, across, along }: Side,
  reach: number,
  { share, parts }: Scrutiny,
): number | undefined {
  const [half, slant] = [(along * share) / 2, Math.abs(across * share) / 2];
  const left = Math.max(-reach, Math.ceil(1 + slant - x));
  const right = Math.min(reach, Math.floor(grey.width - 2 - slant - x));
  if (y - half < 0 || y + half >= grey.height || left > reach / 2 || right < -reach / 2) return undefined;
  const [slopes, sums, peaks]: [number[], number[], number[]] = [[], [], []];
  let rounding = 0;
  for (let sample = 0, each = SAMPLES / parts; sample < SAMPLES; sample++) {
    const row = Math.floor(y + (sample / (SAMPLES - 1) - 0.5) * 2 * half);
    const exact = x + ((row + 0.5 - y) * across) / along;
    const column = Math.floor(exact);
    rounding += (column + 0.5 - exact) / SAMPLES;
    for (let at = 0; at <= right - left; at++) {
      const [slope, isFirst] = [slopeAt(grey, column + left + at, row), sample % each === 0];
      const sum = slope + (isFirst ? 0 : (sums[at] ?? 0));
      const peak = Math.max(Math.abs(slope), isFirst ? 0 : (peaks[at] ?? 0));
      sums[at] = sum;
      peaks[at] = peak;
      // Without its steepest sample, a part has nothing of a line that only crosses it.
      if (sample % each === each - 1)
        slopes[at] = Math.min(slopes[at] ?? 255, (Math.abs(sum) - peak) / (each - 1));
    }
  }
  const steepest = Math.max(...slopes);
  const isSteep = (slope: number): boolean => slope >= steepest / 3;
  // Where nearly all is steep, it is a texture.
  if (steepest < LEAST_SLOPE || slopes.filter(isSteep).length > 0.75 * (2 * reach + 1)) return undefined;
  return left + rounding + (slopes.findIndex(isSteep) + slopes.findLastIndex(isSteep)) / 2;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** By least squares, several times, each time without the sightings that lie furthest from the last result. */
export function movedOnto({ start, step }: Comb, sightings: readonly Sighting[]): Comb {
  let [shift, stretch, kept] = [0, 0, sightings];
  for (let round = 0; round < 4 && kept.length > 0; round++) {
    const mean = (of: (sighting: Sighting) => number): number =>
      kept.reduce((sum, sighting) => sum + of(sighting), 0) / kept.length;
    const [line, offset] = [mean((each) => each.line), mean((each) => each.offset)];
    const spread = mean((each) => (each.line - line) ** 2);
    stretch = spread > 0.01 ? mean((each) => (each.line - line) * (each.offset - offset)) / spread : 0;
    shift = offset - stretch * line;
    const miss = (each: Sighting): number => Math.abs(each.offset - shift - stretch * each.line);
    const furthest = Math.max(1, 2.5 * median(sightings.map(miss)));
    kept = sightings.filter((each) => miss(each) <= furthest);
  }
  return { start: start + shift, step: step + stretch };
}
