// The factions that an organiser allows, checked against the revision.

import { clip, listed, quote, revisionText } from "#core/host/basics.ts";
import { playableFactions, type Ruleset } from "#core/host/models.ts";
import { Problem } from "../http/problem.ts";
import type { TournamentTerms } from "../stores/tournaments.ts";

const LONGEST_ADVICE: number = 4000;

export function allowedIn(
  ruleset: Ruleset,
  ids: readonly string[],
): Pick<TournamentTerms, "factions" | "factionNames"> {
  const factions = playableFactions(ruleset);
  const where = `In ${revisionText(ruleset.revision, "the")}`;
  if (factions.length === 0)
    throw new Problem(422, `${where}, the ruleset has no factions. Lift the limit on them.`);
  const [asked, known] = [new Set(ids), new Set(factions.map(({ id }) => id))];
  const advice = `Choose among ${clip([...known].join(", "), LONGEST_ADVICE)}; or lift the limit, to allow all.`;
  if (asked.size === 0) throw new Problem(422, `At least one faction must be allowed. ${advice}`);
  const unknown = [...asked].filter((id) => !known.has(id));
  if (unknown.length > 0)
    throw new Problem(
      422,
      `${where}, no faction that can be played has the id ${listed(unknown, quote, "or")}. ${advice}`,
    );
  const allowed = factions.filter(({ id }) => asked.has(id));
  return { factions: allowed.map(({ id }) => id), factionNames: allowed.map(({ name }) => clip(name, 200)) };
}
