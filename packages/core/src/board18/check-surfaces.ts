import type { Findings } from "../findings/findings.ts";
import { mendedBy } from "../findings/place.ts";
import type { Darkroom, Negative } from "../media/darkroom.ts";
import type { Grey } from "../media/grey.ts";
import { AXES, type Grid, type Surface, type SurfaceRole } from "./model.ts";
import { isOff, mended, worstMiss } from "./survey/measures.ts";
import { coverOf, surveyNear, surveyOf } from "./survey/survey.ts";

/** Compares a grid with its picture. Gives the grid that its findings suggest, if they do. */
export async function checkSurface(
  role: SurfaceRole,
  { grid, at }: Surface,
  negative: Negative,
  darkroom: Darkroom,
  findings: Findings,
): Promise<Grid | undefined> {
  if (!grid) return undefined;
  const { file, width, height } = negative;
  // A grid runs right and down without end, so only a start past the far edge puts it wholly off its picture.
  const beyond = AXES.filter((axis) => grid[`${axis}Start`] >= (axis === "x" ? width : height));
  for (const key of beyond.map((axis) => `${axis}Start` as const))
    findings.add(
      "box.grid-off-picture",
      { role, key, value: grid[key], path: file.path, size: [width, height] },
      at(key),
    );
  const needsNoMore = (grey: Grey | undefined): boolean => {
    const near = grey && surveyNear(role, grey, grid);
    return !grey || (near !== undefined && !isOff(role, near, grid));
  };
  // Most grids are right, and a quick look shows it.
  if (beyond.length > 0 || needsNoMore(await darkroom.grey(negative, "green"))) return undefined;
  const grey = await darkroom.grey(negative);
  if (!grey || needsNoMore(grey)) return undefined;
  const drawn = surveyOf(role, grey);
  if (!drawn || !isOff(role, drawn, grid)) return undefined;
  // A small table may be some other than the market.
  if (role === "market" && coverOf(drawn, grey) < 0.25) return undefined;

  const fitting = mended(role, drawn, grid);
  const keys = (Object.keys(fitting) as (keyof Grid)[]).filter((key) => fitting[key] !== grid[key]);
  const args = {
    role,
    path: file.path,
    miss: Math.round(worstMiss(role, drawn, grid)),
    corrections: keys.map((key) => ({ key, value: fitting[key] })),
  };
  for (const key of keys)
    findings.add("box.grid-askew", { ...args, key, value: grid[key] }, mendedBy(at(key), fitting[key]));
  return fitting;
}
