// An entry's list under its tournament's terms.

import { type CheckedArmy, decodeArmy, judge } from "#core/host/armies.ts";
import type { Ruleset } from "#core/host/models.ts";
import type { Entry, Verdict } from "../stores/entries.ts";
import type { Stores } from "../stores/stores.ts";
import type { Tournament } from "../stores/tournaments.ts";

/** Also if it has been unpublished since: that is its author's affair, and must not end another's tournament. */
export async function rulesetOf(
  { catalogue, rulesets }: Stores,
  { ruleset: name, revision }: Tournament,
): Promise<Ruleset> {
  const stored = await catalogue.revision({ kind: "ruleset", name, version: String(revision) });
  if (!stored) throw new Error(`A tournament's ruleset is gone: ${name}, revision ${revision}.`);
  return rulesets.load(stored);
}

export function underTerms(
  twa: string,
  { size, validator }: Tournament,
  ruleset: Ruleset,
  runner: Parameters<typeof judge>[3],
): Promise<CheckedArmy> {
  return judge(decodeArmy("army", twa), { ruleset, revisionPinned: true }, { size, validator }, runner);
}

export function verdictOf({ verdict }: Entry, { round }: Tournament): Verdict | undefined {
  return verdict && verdict.round >= round ? verdict : undefined;
}

/** An acceptance is of one list under one set of terms. */
export function noteOn({ acceptance }: Entry, { round, rulesRound = round }: Tournament): string | undefined {
  return acceptance && acceptance.round >= rulesRound ? acceptance.note : undefined;
}

export function tournamentUrl(publicUrl: string, { id }: Pick<Tournament, "id">): string {
  return `${publicUrl}/t/${id}`;
}
