import type { UnitSheet } from "../../roster/roster.ts";
import { capitalised } from "../../text/wording.ts";
import type { GameChange } from "./game-schema.ts";
import type { Option, Ruleset, Unit } from "./model.ts";
import { findProfile, profilesOf, tablesOf } from "./profiles.ts";
import { reasonsFor } from "./sentences.ts";
import { termLinesOf, usesOf } from "./terms.ts";

/** Limits are of no account once an army is built. */
function isSeenInPlay({ change }: GameChange): boolean {
  return change !== "min" && change !== "max" && change !== "maxPoints";
}

function isOfPrice({ change }: GameChange): boolean {
  return change === "points" || change === "perModel";
}

/** Of a unit and the options that it has taken, or of one option. */
export function sheetOf(ruleset: Ruleset, parts: readonly (Unit | Option)[]): UnitSheet {
  const altered = parts.filter(({ alterations }) => alterations);
  const reasonsOf = (isWanted: (change: GameChange) => boolean): Set<string> =>
    new Set(
      altered.flatMap((part) =>
        reasonsFor(part, isWanted).map((reason) =>
          part === parts[0] ? capitalised(reason) : `${part.name}: ${reason}`,
        ),
      ),
    );
  return {
    tables: tablesOf(profilesOf(ruleset, parts)),
    terms: termLinesOf(ruleset, parts),
    reasons: [...reasonsOf(isSeenInPlay)],
    priceReasons: parts.some(isRepriced) ? reasonsOf(isOfPrice) : undefined,
  };
}

/** Of one row of a profile table, by itself. */
export function profileSheet(ruleset: Ruleset, named: { table: string; name: string }): UnitSheet {
  const profile = findProfile(ruleset, named);
  return {
    tables: tablesOf(profile ? [profile] : []),
    terms: profile?.terms ? [{ uses: usesOf(ruleset)(profile.terms) }] : [],
    reasons: [],
  };
}

export function isRepriced({ alterations }: Unit | Option): boolean {
  return alterations?.some(({ change, why }) => why && isOfPrice(change)) ?? false;
}
