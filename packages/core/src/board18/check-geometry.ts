import type { Findings } from "../findings/findings.ts";
import { mendedBy } from "../findings/place.ts";
import type { Artwork } from "./manifest.ts";
import {
  AXES,
  type Axis,
  type Board,
  type Box,
  type CellGrid,
  type Grid,
  isFlatTopped,
  type Tray,
} from "./model.ts";
import { trayOf } from "./naming.ts";

/** Published boxes lay 116-pixel tiles on steps from 86 to 89, and draw them a few pixels large or small. */
const PITCH_TOLERANCE: number = 0.08;

/** A regular hex's longer step is √3 times its shorter. */
const HEX_RATIO: number = Math.sqrt(3);

/** It goes by the grids that findings have already suggested, so that their faults are not reported twice. */
export function checkGeometry(
  { board, trays: declared }: Box,
  { cured, mendedBoard }: Artwork,
  findings: Findings,
): void {
  const trays = declared.map((tray): Tray => {
    const grid = cured.get(tray);
    return grid ? { ...tray, grid, measures: grid } : tray;
  });
  for (const tray of trays) {
    checkSizes(tray, findings);
    if (tray.grid) checkSteps(tray, tray.grid, findings);
  }
  if (!board?.grid) return;
  const hexes = mendedBoard ?? board.grid;
  checkOrientation(board, hexes, trays, findings);
  for (const tray of trays) {
    if (tray.grid && !fitsBoard(tray, tray.grid, hexes)) reportTileFit(tray, tray.grid, hexes, findings);
  }
}

function checkSizes(tray: Tray, findings: Findings): void {
  for (const key of ["xSize", "ySize"] as const) {
    const size = tray.measures[key];
    if (size === undefined || size >= 1) continue;
    findings.add("box.bad-value", { cause: "size", tray: trayOf(tray), key, value: size }, tray.at(key));
  }
}

/** A step matters only along an axis that has more than one cell. */
export function overlappingAxes({ type, pieces }: Tray, grid: CellGrid): Axis[] {
  const severalPieces = pieces.length > 1;
  const severalSides = pieces.some(({ rots = 1, flip }) => (type === "tile" ? rots > 1 : flip !== false));
  const stepped =
    type === "tile" ? { x: severalPieces, y: severalSides } : { x: severalSides, y: severalPieces };
  return AXES.filter((axis) => stepped[axis] && grid[`${axis}Step`] < grid[`${axis}Size`]);
}

function checkSteps(tray: Tray, grid: CellGrid, findings: Findings): void {
  for (const axis of overlappingAxes(tray, grid)) {
    const [step, size] = [grid[`${axis}Step`], grid[`${axis}Size`]];
    findings.add(
      "box.step-below-size",
      { cause: "step", tray: trayOf(tray), axis, step, size },
      tray.at(`${axis}Step`),
    );
  }
}

function checkOrientation(
  { orientation, at }: Board,
  { xStep, yStep }: Grid,
  trays: readonly Tray[],
  findings: Findings,
): void {
  const stepsAreFlat = xStep > yStep;
  const contradicts = xStep !== yStep && stepsAreFlat !== isFlatTopped(orientation);
  if (!contradicts && (!orientation || /^[FP]$/i.test(orientation))) return;
  const args = { cause: "board", orientation, steps: [xStep, yStep], contradicts } as const;

  // The steps may be what is mistyped, so they are believed only if the tiles, or failing those their ratio, agree.
  const tiles = trays.flatMap((tray) => (hasTiles(tray) && tray.grid ? [tray.grid] : []));
  const stepsAreSound =
    tiles.length > 0
      ? tiles.some(({ xSize, ySize }) => xSize > ySize === stepsAreFlat)
      : isNear(Math.max(xStep, yStep) / Math.min(xStep, yStep), HEX_RATIO);
  const meant = stepsAreFlat ? "F" : "P";
  if (contradicts && !stepsAreSound) findings.add("box.orientation", args, at("xStep"));
  else findings.add("box.orientation", { ...args, meant }, mendedBy(at("orientation"), meant));
}

function hasTiles({ type, pieces }: Tray): boolean {
  return type === "tile" && pieces.length > 0;
}

function isNear(value: number, wanted: number): boolean {
  return Math.abs(value - wanted) <= wanted * PITCH_TOLERANCE;
}

export function hexSize({ xStep, yStep }: Grid): [width: number, height: number] {
  return xStep > yStep ? [Math.round((xStep * 4) / 3), yStep * 2] : [xStep * 2, Math.round((yStep * 4) / 3)];
}

/** False only for tiles that are not the size of a known board's hexes. */
export function fitsBoard(tray: Tray, { xSize, ySize }: CellGrid, board: Grid | undefined): boolean {
  if (!board || !hasTiles(tray)) return true;
  const [width, height] = hexSize(board);
  return isNear(xSize, width) && isNear(ySize, height);
}

function reportTileFit(tray: Tray, { xSize, ySize }: CellGrid, board: Grid, findings: Findings): void {
  const [width, height] = hexSize(board);
  findings.add(
    isNear(xSize, height) && isNear(ySize, width) ? "box.orientation" : "box.tile-pitch",
    {
      cause: "tiles",
      tray: trayOf(tray),
      tile: [xSize, ySize],
      steps: [board.xStep, board.yStep],
      hex: [width, height],
    },
    tray.at("xSize"),
  );
}
