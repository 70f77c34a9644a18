// Reading, pricing and judging armies. Scripts run only through the runner that is passed in.

export { leastBytesOf } from "../armycalc/army/army-report.ts";
export type { Terms } from "../armycalc/army/check-claims.ts";
export { chooseScripts, type ScriptNames } from "../armycalc/army/choose-scripts.ts";
export { decodeArmy, encodeArmy } from "../armycalc/army/in-url.ts";
export { withStatedEncoding } from "../armycalc/army/migration.ts";
export { readSelection } from "../armycalc/army/plain.ts";
export { looksLikeArmy, readArmy } from "../armycalc/army/read.ts";
export { rosterOf } from "../armycalc/army/roster.ts";
export { hasSecrets, listForOpponent } from "../armycalc/army/secrets.ts";
export type { ArmyReading, Selection } from "../armycalc/army/selection.ts";
export { unreadOf } from "../armycalc/army/unread.ts";
export { ARMY_TOO_LARGE, unreadArmy } from "../armycalc/army/within-limits.ts";
export { writeTwa, xmlComment } from "../armycalc/army/write-twa.ts";
export { type ArmyOptions, type CheckedArmy, type Found, type JudgedArmy, judge } from "../armycalc/judge.ts";
