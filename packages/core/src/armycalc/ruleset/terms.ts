// Special rules, and the glossary that explains them.

import { indexed } from "../../indexed.ts";
import type { TermLine } from "../../roster/roster.ts";
import { CHANGE_MARK } from "../../roster/stats.ts";
import { nameKey } from "../../text/names.ts";
import { folded } from "../../text/wording.ts";
import { termsGiven, withoutDetail } from "./changes.ts";
import type { Game, Term } from "./game-schema.ts";
import type { Option, Unit } from "./model.ts";
import { type Profiled, profilesOf } from "./profiles.ts";

type Glossed = Pick<Game, "glossary">;

/** A glossary may write "Hatred (X)" for the term "Hatred". */
const termsByKey = indexed(({ glossary = [] }: Glossed) => {
  const keyed = (keyOf: (term: string) => string): [string, Term][] =>
    glossary.toReversed().map((entry) => [nameKey(keyOf(entry.term)), entry]);
  return new Map([...keyed(withoutDetail), ...keyed(String)]);
});

/** The entry for a special rule as a unit has it, with or without a detail. */
export function findTerm(game: Glossed, text: string): Term | undefined {
  const terms = termsByKey(game);
  return terms.get(nameKey(text)) ?? terms.get(nameKey(withoutDetail(text)));
}

/** One that the glossary lacks has no text. */
function termFor(game: Glossed, text: string): Term {
  return findTerm(game, text) ?? { term: withoutDetail(text), text: "" };
}

export const usesOf: (game: Glossed) => (texts: readonly string[]) => TermLine["uses"] = indexed(
  (game: Glossed) =>
    indexed((texts: readonly string[]): TermLine["uses"] =>
      texts.map((text) => ({ text, entry: termFor(game, text) })),
    ),
);

export function termLinesOf(ruleset: Profiled & Glossed, parts: readonly (Unit | Option)[]): TermLine[] {
  const lines: TermLine[] = [];
  for (const { kind, name, terms, alterations } of parts.length > 1 ? new Set(parts) : parts) {
    if (!terms?.length) continue;
    const gained = new Set(alterations?.flatMap(({ change, why }) => (why ? termsGiven(change) : [])));
    const plain = usesOf(ruleset)(terms);
    const uses =
      gained.size === 0
        ? plain
        : plain.map((use) => (gained.has(use.text) ? { ...use, text: use.text + CHANGE_MARK } : use));
    lines.push({ of: kind === "option" ? name : undefined, uses });
  }
  for (const { label, terms } of ruleset.tables ? profilesOf(ruleset, parts) : [])
    if (terms) lines.push({ of: label, uses: usesOf(ruleset)(terms) });
  return lines;
}

/** Each once, in the order of the alphabet. */
export function termsIn(lines: readonly TermLine[]): Term[] {
  const entries = new Set(
    [...new Set(lines.map(({ uses }) => uses))].flatMap((uses) => uses.map(({ entry }) => entry)),
  );
  const byKey = new Map(
    [...entries].reverse().map((entry) => [`${folded(entry.term)} ${nameKey(entry.term)}`, entry]),
  );
  return [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
}
