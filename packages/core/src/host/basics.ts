// Limits, numbers, wording and hashes. Every command and thread loads all that this reaches.

export { isLitter } from "../archive/paths.ts";
export { COUNT, REVISION, SIZE } from "../armycalc/ruleset/numbers.ts";
export { faultText } from "../findings/words/numbers.ts";
export { sha256 } from "../hash.ts";
export { append, groupedBy, indexed } from "../indexed.ts";
export { LIMITS } from "../limits.ts";
export { decodeText } from "../text/decode.ts";
export { nearest } from "../text/nearest.ts";
export type { NumberKind } from "../text/numbers.ts";
export { isPlaytest, PLAYTESTS, revisionLabel, revisionText } from "../text/revisions.ts";
export { type SourceExcerpt, whereIs } from "../text/source.ts";
export { readTyped, typedText } from "../text/typed-numbers.ts";
export {
  capitalised,
  clip,
  disarmed,
  folded,
  grouped,
  listed,
  mebibytes,
  oneLine,
  plural,
  quote,
} from "../text/wording.ts";
export { VERSION } from "../version.ts";
