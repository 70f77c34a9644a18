// The package's interface for browsers. Nothing under it needs Node, or the DOM.

import type { ArmyReading } from "./armycalc/army/selection.ts";
import { type ArmyOptions, type CheckedArmy, judge } from "./armycalc/judge.ts";
import type { Ruleset } from "./armycalc/ruleset/model.ts";
import type { ScriptRunner } from "./lua/job.ts";

export { isBesideContent, isLitter } from "./archive/paths.ts";
export { archiveFormat } from "./archive/sniff.ts";
export { newUnit } from "./armycalc/army/as-offered.ts";
export { catalogueOf, headingOf, sentencesOf } from "./armycalc/army/catalogue.ts";
export { evaluate } from "./armycalc/army/evaluate.ts";
export { type Gauge, gaugesOf } from "./armycalc/army/gauges.ts";
export { decodeArmy, encodeArmy } from "./armycalc/army/in-url.ts";
export { hostOf, joinFault, joiningOf, unitLabel } from "./armycalc/army/joins.ts";
export {
  type GroupOffer,
  type Offer,
  type OptionOffer,
  offersOf,
  type UnitOffer,
  unitOffer,
} from "./armycalc/army/offers.ts";
export { readSelection, selectionOf, writeArmy } from "./armycalc/army/plain.ts";
export { ownPoints } from "./armycalc/army/price.ts";
export { type OfferingItem, type Pricing, priceArmy } from "./armycalc/army/price-army.ts";
export { looksLikeArmy, readArmy } from "./armycalc/army/read.ts";
export { optionsAround, optionsAtSize } from "./armycalc/army/recount.ts";
export { sectionsOf } from "./armycalc/army/sections.ts";
export type { ArmyReading, SelectedItem, Selection } from "./armycalc/army/selection.ts";
export {
  type Army,
  type ArmyNode,
  isUnknown,
  partsOf,
  timesUnder,
  unitOf,
  wayOf,
} from "./armycalc/army/tree.ts";
export { type ArmyOptions, type CheckedArmy, type JudgedArmy, judgeEvaluated } from "./armycalc/judge.ts";
export { hasFixedCost, leastCost } from "./armycalc/ruleset/cost-range.ts";
export {
  categoriesOf,
  type Excerpt,
  excerptOf,
  findUnits,
  type Outline,
  type UnitQuery,
  withExcerpt,
} from "./armycalc/ruleset/excerpt.ts";
export { alliesOf, factionsById, footingOf, lineageOf } from "./armycalc/ruleset/factions.ts";
export type { Faction, GameChange } from "./armycalc/ruleset/game-schema.ts";
export { findScript, mainCategory, thumbnailsByName, unitsByUid } from "./armycalc/ruleset/lookup.ts";
export type { Choice, Group, Option, Part, Ruleset, Unit } from "./armycalc/ruleset/model.ts";
export { countIn, sizeFault, sizeIn } from "./armycalc/ruleset/numbers.ts";
export { perModelsText, reasonsFor } from "./armycalc/ruleset/sentences.ts";
export { termsIn } from "./armycalc/ruleset/terms.ts";
export { sheetOf } from "./armycalc/ruleset/unit-sheet.ts";
export { armyAsMarkup, armyAsText } from "./armycalc/sharing.ts";
export { cellOf, pieceLabel, sideLabel, sidesOf } from "./board18/cells.ts";
export { hexExtent, hexPath, marketPath } from "./board18/grid-paths.ts";
export { type BoxMending, mendedZip } from "./board18/mend.ts";
export { type CellGrid, type Grid, gridOf, SURFACE_ROLES, type SurfaceRole } from "./board18/model.ts";
export { GRID_KEYS, SURFACE_SETTINGS } from "./board18/sources/headings.ts";
export type { Finding, Severity } from "./findings/finding.ts";
export { pageHint } from "./findings/page-hint.ts";
export { append, groupedBy, indexed } from "./indexed.ts";
export { LIMITS } from "./limits.ts";
export type { ScriptJob, ScriptRun, ScriptRunner } from "./lua/job.ts";
export { type ScriptWorker, scriptServer, workerRunner } from "./lua/worker-runner.ts";
export { FORMATS } from "./render/format-names.ts";
export type { TextFormat } from "./render/lists.ts";
export { labelOf, optionsText, pointsText } from "./render/phrases.ts";
export type { ArmyReport, ItemReport, Report } from "./report/report.ts";
export type { BoxManifest } from "./report/subject.ts";
export { verdictLine, verdictNote, verdictText } from "./report/verdict.ts";
export type { RosterTerm, TermLine } from "./roster/roster.ts";
export { CHANGE_MARK, type StatTable, statCells, statHeadings } from "./roster/stats.ts";
export { nameKey } from "./text/names.ts";
export { isPlaytest, revisionLabel, revisionText } from "./text/revisions.ts";
export { typedText } from "./text/typed-numbers.ts";
export { capitalised, grouped, isMatch, listed, mebibytes, plural } from "./text/wording.ts";
export { VERSION } from "./version.ts";

/** Judges an army by a ruleset, as a server would, running its validator through `runner`. With null, none runs, and an army that has one is not valid. */
export function checkArmy(
  reading: ArmyReading,
  ruleset: Ruleset,
  { runner, ...options }: ArmyOptions & { readonly runner: ScriptRunner | null },
): Promise<CheckedArmy> {
  if (runner === undefined) throw new TypeError("checkArmy needs a runner, such as workerRunner gives.");
  return judge(reading, { ruleset }, options, runner);
}
export { budgetsOf, spendingOf } from "./armycalc/army/budgets.ts";
export { hasSecrets, listForOpponent } from "./armycalc/army/secrets.ts";
export { playableFactions } from "./armycalc/ruleset/factions.ts";
export { hasPoints } from "./armycalc/ruleset/lookup.ts";
export { isSheetRole } from "./armycalc/sheets/roles.ts";
export { SWITCH_NAMES, SWITCHES } from "./roster/switches.ts";
