// The package's public interface. What is exported here must keep working in every later release.

export type { Entry } from "./archive/entry.ts";
export type { Input } from "./archive/open.ts";
export type { ArmyReading } from "./armycalc/army/draft.ts";
export { decodeArmy, encodeArmy } from "./armycalc/army/in-url.ts";
export type { GroupOffer, Offer, OptionOffer } from "./armycalc/army/offers.ts";
export { type OfferingItem, type Pricing, priceArmy } from "./armycalc/army/price-army.ts";
export { readArmy } from "./armycalc/army/read.ts";
export {
  readSelection,
  type SelectedItem,
  type Selection,
  selectionOf,
  writeArmy,
} from "./armycalc/army/selection.ts";
export { newUnit } from "./armycalc/army/starting.ts";
export { diffRulesets } from "./armycalc/diff/rulesets.ts";
export type { ArmyOptions, CheckedArmy, JudgedArmy } from "./armycalc/judge.ts";
export { type Rendering, renderArmy, tryRenderArmy } from "./armycalc/output.ts";
export type { Choice, Group, Option, Ruleset, Unit } from "./armycalc/ruleset/model.ts";
export { diffBoxes } from "./board18/diff.ts";
export { type Checked, type CheckOptions, checkFile, pack } from "./check.ts";
export { checkArmy } from "./check-army.ts";
export { type Exported, toWorkbook } from "./convert.ts";
export { CATALOGUE, type Code } from "./findings/catalogue.ts";
export type { Finding, Severity } from "./findings/finding.ts";
export type { Contents } from "./kinds.ts";
export { LIMITS } from "./limits.ts";
export type { Media, Picture } from "./media/picture.ts";
export { FORMAT_NAMES, type FormatName } from "./render/format-names.ts";
export type { Paper, Setting } from "./render/setting.ts";
export { standalone } from "./render/standalone.ts";
export type { Change, Changes } from "./report/changes.ts";
export { reportsAsCsv } from "./report/csv.ts";
export type { ArmyReport, ItemReport, Report } from "./report/report.ts";
export { reportsAsSarif } from "./report/sarif.ts";
export type { BoxManifest, Manifest, RulesetManifest } from "./report/subject.ts";
export { reportAsText } from "./report/text.ts";
export { VERSION } from "./version.ts";
