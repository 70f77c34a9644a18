import type { Grid } from "./model.ts";

/** A mistyped step could ask for millions. */
const MOST_SHAPES: number = 6000;

interface PictureSize {
  readonly width: number;
  readonly height: number;
}

/** The columns or rows, from 0, that touch a picture. */
function indexes(start: number, step: number, extent: number): number[] {
  const first = Math.max(0, Math.floor(-start / step) - 1);
  const count = Math.min(MOST_SHAPES, Math.ceil((extent - start) / step) - first);
  return Array.from({ length: Math.max(0, count) }, (_, index) => first + index);
}

/** The width and height of the board's hexes, unrounded. */
export function hexExtent({ xStep, yStep }: Grid, flatTopped: boolean): [width: number, height: number] {
  return flatTopped ? [(xStep * 4) / 3, yStep * 2] : [xStep * 2, (yStep * 4) / 3];
}

/** An SVG path of the board's hexes. Hex (c, r) has its top left at the start plus its steps, and c + r is even. */
export function hexPath(grid: Grid, flatTopped: boolean, { width, height }: PictureSize): string {
  const { xStart, xStep, yStart, yStep } = grid;
  const [w, h] = hexExtent(grid, flatTopped);
  const corners = flatTopped
    ? [
        [0.25, 0],
        [0.75, 0],
        [1, 0.5],
        [0.75, 1],
        [0.25, 1],
        [0, 0.5],
      ]
    : [
        [0.5, 0],
        [1, 0.25],
        [1, 0.75],
        [0.5, 1],
        [0, 0.75],
        [0, 0.25],
      ];
  const hexes: string[] = [];
  for (const row of indexes(yStart, yStep, height - h / 2)) {
    for (const column of indexes(xStart, xStep, width - w / 2).filter((index) => (index + row) % 2 === 0)) {
      if (hexes.length === MOST_SHAPES) return hexes.join("");
      const points = corners.map(
        ([x = 0, y = 0]) =>
          `${Math.round(xStart + column * xStep + x * w)} ${Math.round(yStart + row * yStep + y * h)}`,
      );
      hexes.push(`M${points.join(" ")}z`);
    }
  }
  return hexes.join("");
}

/** An SVG path of the market's price boxes. */
export function marketPath({ xStart, xStep, yStart, yStep }: Grid, { width, height }: PictureSize): string {
  const columns = indexes(xStart, xStep, width).map(
    (column) => `M${xStart + column * xStep} ${yStart}V${height}`,
  );
  const rows = indexes(yStart, yStep, height).map((row) => `M${xStart} ${yStart + row * yStep}H${width}`);
  return [...columns, ...rows].join("");
}
