// Which factions lose a part that both revisions have.

import { factionsById, footingOf, isFor } from "../ruleset/factions.ts";
import type { Faction } from "../ruleset/game-schema.ts";
import type { Part, Ruleset, Unit } from "../ruleset/model.ts";

type PartInUnit = readonly [part: Part, unit: Unit];

/** Nothing for an option whose unit is not on offer, since that is said of the unit. */
function offers(ruleset: Ruleset, faction: Faction, [part, unit]: PartInUnit): boolean | undefined {
  const footing = footingOf(ruleset, faction, unit);
  return part === unit ? footing !== undefined : footing && isFor(part, footing.lineage);
}

export function withdrawalFinder(
  before: Ruleset,
  after: Ruleset,
): (old: PartInUnit, next: PartInUnit) => Faction[] {
  const kept = (before.factions ?? []).flatMap((was) => {
    const now = factionsById(after).get(was.id);
    return now ? { was, now } : [];
  });
  const areTiesKept = kept.every(
    ({ was, now }) => was.basedOn === now.basedOn && String(was.allies) === String(now.allies),
  );
  return (old, next) =>
    (areTiesKept || !next[0].factions) && String(old[0].factions) === String(next[0].factions)
      ? []
      : kept.flatMap(({ was, now }) =>
          offers(before, was, old) && offers(after, now, next) === false ? now : [],
        );
}
