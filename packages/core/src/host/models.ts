// Rulesets, boxes and pictures as they are once read.

export { unitAsOffered } from "../armycalc/army/as-offered.ts";
export { spendingOf } from "../armycalc/army/budgets.ts";
export { termsGiven } from "../armycalc/ruleset/changes.ts";
export { hasFixedCost, leastCost } from "../armycalc/ruleset/cost-range.ts";
export { excerptOf, findUnits, forFaction, mayHold, outlineOf } from "../armycalc/ruleset/excerpt.ts";
export {
  alliesOf,
  factionsById,
  footingOf,
  isFor,
  lineageOf,
  playableFactions,
  rulesFor,
} from "../armycalc/ruleset/factions.ts";
export type {
  Faction,
  GameChange,
  PerModels,
  Rule,
  Selector,
  SharedList,
  Term,
} from "../armycalc/ruleset/game-schema.ts";
export {
  categoryOrder,
  eachOwnChoice,
  hasPoints,
  mainCategory,
  optionsOfLists,
  ownChoices,
  thumbnailsByName,
  unitsByUid,
} from "../armycalc/ruleset/lookup.ts";
export {
  type Choice,
  eachChoice,
  type Group,
  innerGroups,
  NO_LEAST_COST,
  type Option,
  type Part,
  type Ruleset,
  type Unit,
} from "../armycalc/ruleset/model.ts";
export { anyOf, eachPart, keysOfPart, keysOfSelector } from "../armycalc/ruleset/selectors.ts";
export { changeText, ruleText } from "../armycalc/ruleset/sentences.ts";
export { findTerm, termsIn } from "../armycalc/ruleset/terms.ts";
export { profileSheet, sheetOf } from "../armycalc/ruleset/unit-sheet.ts";
export { cellOf, pieceLabel, sideLabel, sidesOf } from "../board18/cells.ts";
export { hexPath, marketPath } from "../board18/grid-paths.ts";
export type { PieceManifest, SurfaceManifest, TrayManifest } from "../board18/manifest.ts";
export { type CellGrid, type Grid, gridOf, type SurfaceRole } from "../board18/model.ts";
export { mediaTypeOf } from "../media/data-url.ts";
export type { Media, Picture } from "../media/picture.ts";
export type { UnitSheet } from "../roster/roster.ts";
