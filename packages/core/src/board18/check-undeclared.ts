import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import type { Rectangle } from "../media/pixels.ts";
import { cellOf, overlap } from "./cells.ts";
import { faultOf, type LaidTray } from "./check-cells.ts";
import { trayOf } from "./naming.ts";

/** Looks for painted cells that none of the trays on one sheet declares. */
export function checkUndeclared(trays: readonly LaidTray[], findings: Findings): void {
  const accounted: Rectangle[] = trays.flatMap(({ cells }) => cells.flat().map(({ area }) => area));

  const gridsSeen = new Set<string>();
  for (const laid of trays) {
    if (accounted.length > LIMITS.undeclaredCells || gridsSeen.size === LIMITS.undeclaredGrids) return;
    const { tray, sheet, sheetName, grid } = laid;
    const gridKey = JSON.stringify([tray.type === "tile", grid]);
    const rotationsUnknown = tray.type === "tile" && tray.pieces.some(({ rots }) => rots === undefined);
    if (gridsSeen.has(gridKey) || rotationsUnknown) continue;
    gridsSeen.add(gridKey);
    const painted = cellsOnSheet(laid).filter(
      ({ area }) => !accounted.some((other) => overlap(area, other)) && !faultOf(sheet, area),
    );
    if (painted.length === 0) continue;
    accounted.push(...painted.map(({ area }) => area));
    const cells = painted.map(({ piece, side }) => ({ piece, side }));
    findings.add(
      "box.undeclared-cell",
      { tray: trayOf(tray), sheet: sheetName, areTiles: tray.type === "tile", cells },
      tray.at("imgLoc"),
    );
  }
}

function cellsOnSheet({
  tray: { type },
  grid,
  sheet,
}: LaidTray): { piece: number; side: number; area: Rectangle }[] {
  const fitting = (start: number, step: number, size: number, extent: number): number =>
    step < size ? 1 : Math.floor((extent - start - size) / step) + 1;
  const columns = fitting(grid.xStart, grid.xStep, grid.xSize, sheet.width);
  const rows = fitting(grid.yStart, grid.yStep, grid.ySize, sheet.height);
  const [pieces, sides] = type === "tile" ? [columns, Math.min(rows, 6)] : [rows, Math.min(columns, 2)];
  if (pieces < 1 || sides < 1 || pieces * sides > LIMITS.undeclaredCells) return [];
  return Array.from({ length: pieces * sides }, (_, index) => {
    const [piece, side] = [Math.floor(index / sides), index % sides];
    return { piece, side, area: cellOf(type, grid, piece, side) };
  });
}
