// Findings, reports and lists of changes.

export { CATALOGUE, type Code } from "../findings/catalogue.ts";
export { briefFinding, type Finding, placeOf, type Summary } from "../findings/finding.ts";
export { Findings } from "../findings/findings.ts";
export { pageHint } from "../findings/page-hint.ts";
export { codesByTopic } from "../findings/topics.ts";
export { notText, VOICES } from "../findings/words/phrases.ts";
export { renamingText } from "../findings/words/ruleset.ts";
export { type Args, type Fault, faultOf, Halt, wordsFor } from "../findings/words.ts";
export { type Changes, changesSummary, countChanges, firstChanges } from "../report/changes.ts";
export { KIND_NAMES, type Kind } from "../report/kind-names.ts";
export {
  type AffectedArmy,
  amendReport,
  type Impact,
  isLeftOut,
  type Report,
  type ReportDetails,
  type Standing,
  strictly,
  summaryText,
  unreadReport,
} from "../report/report.ts";
export { type LocatedReport, reportsAsSarif } from "../report/sarif.ts";
export {
  type BoxManifest,
  gistOf,
  isKind,
  type Manifest,
  type Manifests,
  type RulesetManifest,
  type Subject,
  subjectOf,
  supplyText,
} from "../report/subject.ts";
export { contentsText, type Paint, reportAsText, type Tone } from "../report/text.ts";
export type { FileDigests } from "../report/unpacked.ts";
