import type { Findings } from "../findings/findings.ts";
import { mendedBy } from "../findings/place.ts";
import type { LaidTray } from "./check-cells.ts";
import { pieceOf } from "./naming.ts";
import { symmetryOf } from "./symmetry.ts";

export function checkRotations({ tray, sheet, cells }: LaidTray, findings: Findings): void {
  if (tray.type !== "tile") return;
  for (const [index, { rots, at }] of tray.pieces.entries()) {
    const front = cells[index]?.[0];
    if (!rots || rots >= 6 || !front || front.fault) continue;
    const needed = symmetryOf(sheet, front.area).least;
    if (needed > rots)
      findings.add(
        "box.too-few-rotations",
        { part: pieceOf(tray, index), rots, needed },
        mendedBy(at, needed),
      );
  }
}
