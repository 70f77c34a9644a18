import type { Findings } from "../findings/findings.ts";
import type { Negative } from "../media/darkroom.ts";
import { AXES, type Surface } from "./model.ts";

/** A grid runs right and down without end, so only a start past the far edge puts it wholly off its picture. */
export function checkSurface(
  role: "board" | "market",
  { grid, at }: Surface,
  { file, width, height }: Negative,
  findings: Findings,
): void {
  for (const axis of AXES) {
    const key = `${axis}Start` as const;
    if (!grid || grid[key] < (axis === "x" ? width : height)) continue;
    findings.add(
      "box.grid-off-picture",
      { role, key, value: grid[key], path: file.path, size: [width, height] },
      at(key),
    );
  }
}
