// An entry's list under its tournament's terms.

import { type CheckedArmy, decodeArmy, judge } from "#core/host/armies.ts";
import type { Ruleset } from "#core/host/models.ts";
import type { StoredEntry, Verdict } from "../stores/entries.ts";
import type { Stores } from "../stores/stores.ts";
import type { StoredTournament } from "../stores/tournaments.ts";

/** Also if it has been unpublished since: that is its author's affair, and must not end another's tournament. */
export async function rulesetOf(
  { catalogue, rulesets }: Stores,
  { ruleset: name, revision }: StoredTournament,
): Promise<Ruleset> {
  const stored = await catalogue.revision({ kind: "ruleset", name, version: String(revision) });
  if (!stored) throw new Error(`A tournament's ruleset is gone: ${name}, revision ${revision}.`);
  return rulesets.load(stored);
}

export function underTerms(
  twa: string,
  { size, validator, factions }: StoredTournament,
  ruleset: Ruleset,
  runner: Parameters<typeof judge>[3],
): Promise<CheckedArmy> {
  return judge(
    decodeArmy("army", twa),
    { ruleset, revisionPinned: true },
    { size, validator, factions },
    runner,
  );
}

export function verdictOf({ verdict }: StoredEntry, { round }: StoredTournament): Verdict | undefined {
  return verdict && verdict.round >= round ? verdict : undefined;
}

/** An acceptance is of one list under one set of terms. */
export function noteOn(
  { acceptance }: StoredEntry,
  { round, rulesRound = round }: StoredTournament,
): string | undefined {
  return acceptance && acceptance.round >= rulesRound ? acceptance.note : undefined;
}

export function tournamentUrl(publicUrl: string, { id }: Pick<StoredTournament, "id">): string {
  return `${publicUrl}/t/${id}`;
}
