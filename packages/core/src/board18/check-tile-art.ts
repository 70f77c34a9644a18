import type { Findings } from "../findings/findings.ts";
import { countInk, type Rectangle } from "../media/pixels.ts";
import { SOLID_ALPHA } from "./bands.ts";
import type { LaidTray, TrayCell } from "./check-cells.ts";
import { trayOf } from "./naming.ts";

/** Published boxes reach 3.7%; a known wrong step gives 8.3%. */
const MOST_SPILL: number = 0.05;

/** How a tray's tiles sit in their cells. */
export interface TileArt {
  readonly opaque: readonly TrayCell[];
  readonly spills: readonly { readonly cell: TrayCell; readonly share: number }[];
}

export function tileArtOf(laid: LaidTray): TileArt {
  const drawn = laid.tray.type === "tile" ? laid.cells.flat().filter(({ fault }) => fault === undefined) : [];
  const opaque = new Set(drawn.filter(({ area }) => isOpaque(laid, area)));
  const spills = drawn
    .filter((cell) => !opaque.has(cell))
    .map((cell) => ({ cell, share: spillOf(laid, cell.area) }))
    .filter(({ share }) => share > MOST_SPILL);
  return { opaque: [...opaque], spills };
}

export function checkTileArt(
  { tray, sheetName }: LaidTray,
  { opaque, spills }: TileArt,
  findings: Findings,
): void {
  const tiles = [...new Set(opaque.map(({ piece }) => piece))];
  if (tiles.length > 0)
    findings.add("box.opaque-tiles", { tray: trayOf(tray), tiles, sheet: sheetName }, tray.at("imgLoc"));
  const worst = spills.toSorted((a, b) => b.share - a.share)[0];
  if (!worst) return;
  const { cell, share } = worst;
  findings.add(
    "box.tile-spill",
    { tray: trayOf(tray), cells: spills.length, tile: cell.piece, rotation: cell.side, share },
    tray.at("xStart"),
  );
}

/** A hex fills three quarters of its rectangle. The corners are tried first, since that settles most cells. */
function isOpaque({ sheet }: LaidTray, area: Rectangle): boolean {
  const { x, y, width, height } = area;
  const corners = [x, x + width - 1].flatMap((left) =>
    [y, y + height - 1].map((top) => ({ x: left, y: top, width: 1, height: 1 })),
  );
  return (
    corners.every((corner) => countInk(sheet, corner, SOLID_ALPHA) === 1) &&
    countInk(sheet, area, SOLID_ALPHA) > 0.97 * width * height
  );
}

/** The share of a tile's artwork that lies in its half of the gutter. */
function spillOf({ sheet, grid }: LaidTray, area: Rectangle): number {
  // A very wide gutter may hold another tray's cells, so no more than a quarter of the size is looked at.
  const half = (step: number, size: number): number =>
    Math.max(0, Math.floor(Math.min((step - size) / 2, size / 4)));
  const [dx, dy] = [half(grid.xStep, grid.xSize), half(grid.yStep, grid.ySize)];
  const { x, y, width, height } = area;
  const gutter: Rectangle[] = [
    { x: x - dx, y: y - dy, width: width + 2 * dx, height: dy },
    { x: x - dx, y: y + height, width: width + 2 * dx, height: dy },
    { x: x - dx, y, width: dx, height },
    { x: x + width, y, width: dx, height },
  ];
  const outside = gutter.reduce((sum, strip) => sum + countInk(sheet, strip, SOLID_ALPHA), 0);
  return outside === 0 ? 0 : outside / (outside + countInk(sheet, area, SOLID_ALPHA));
}
