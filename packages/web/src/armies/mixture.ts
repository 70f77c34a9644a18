// Without terms, each army of a batch is judged by what it names. Verdicts by different rules cannot be added up.

import { isPlaytest, plural, revisionLabel } from "#core/browser.ts";
import type { Answer, ShownReport } from "./answer.ts";

export interface Mixture {
  /** Each ruleset that judged an army, with the highest of its revisions that did. */
  readonly games: readonly { readonly uid: string; readonly name: string; readonly revision: number }[];
  /** What is to be said of the batch as a whole. */
  readonly warnings: readonly string[];
  /** Why an army's verdict does not count with the others', if it does not. */
  readonly oddity: (verdict: ShownReport) => string | undefined;
}

export function mixtureOf({ verdicts, uid, newest }: Answer): Mixture {
  // A playtest's number says nothing of its age.
  const rank = (revision: number): number => (isPlaytest(revision) ? 0 : revision);
  const used = verdicts
    .flatMap(({ army }) => army?.ruleset ?? [])
    .sort((a, b) => rank(a.revision) - rank(b.revision));
  const games = [...new Map(used.map((ruleset) => [ruleset.uid, ruleset])).values()];
  const revisions = [...new Set(used.flatMap((ruleset) => (ruleset.uid === uid ? ruleset.revision : [])))];
  const highest = revisions.at(-1) ?? 0;
  const sizes = [
    ...new Set(verdicts.flatMap(({ army }) => (army && army.ruleset.uid === uid ? army.size : []))),
  ].sort((a, b) => a - b);
  const [lowest = 0] = sizes;
  const warnings = [
    games.length > 1 &&
      `These armies are for ${plural(games.length, "different game")}, and each was checked against its own. Choose the one that you are playing.`,
    revisions.length > 1 &&
      `These armies were checked against different revisions (${revisions.map(revisionLabel).join(", ")}), so their points may not compare. Choose one for all.`,
    revisions.length === 1 &&
      newest !== undefined &&
      newest > highest &&
      `Revision ${highest} was used, but revision ${newest} is newer.`,
    sizes.length > 1 &&
      `These armies name different points limits, from ${lowest} to ${sizes.at(-1)}, and each was checked against its own. Fill in the points limit to hold all to one.`,
  ].filter((warning) => warning !== false);
  const oddity = ({ army }: ShownReport): string | undefined => {
    if (!army) return undefined;
    if (army.ruleset.uid !== uid) return uid ? "for another game" : "for its own game only";
    if (army.ruleset.revision !== highest)
      return isPlaytest(army.ruleset.revision) ? "by a playtest" : "by an older revision";
    return army.points > lowest ? `over the ${lowest} points that another army names` : undefined;
  };
  return { games, warnings, oddity };
}
