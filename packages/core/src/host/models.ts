// Rulesets, boxes and pictures as they are once read.

export { hasFixedCost, leastCost } from "../armycalc/ruleset/cost-range.ts";
export { excerptOf, findUnits, forFaction, outlineOf } from "../armycalc/ruleset/excerpt.ts";
export { categoryOrder, mainCategory, thumbnailsByName, unitsByUid } from "../armycalc/ruleset/lookup.ts";
export {
  type Choice,
  eachChoice,
  type Group,
  innerGroups,
  NO_LEAST_COST,
  type Option,
  type Ruleset,
  type Unit,
} from "../armycalc/ruleset/model.ts";
export { sheetOf } from "../armycalc/ruleset/unit-sheet.ts";
export { cellOf, sidesOf } from "../board18/cells.ts";
export { gridOf, type PieceManifest, type SurfaceManifest, type TrayManifest } from "../board18/manifest.ts";
export type { CellGrid, Grid } from "../board18/model.ts";
export { mediaTypeOf } from "../media/data-url.ts";
export type { Media, Picture } from "../media/picture.ts";
