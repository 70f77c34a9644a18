import type { RosterTerm } from "#core/browser.ts";
import { call } from "../api.ts";
import type { BuiltArmy } from "./army.ts";
import type { LoadedRuleset } from "./rules.ts";

/** A faction's rules come with only its own terms. */
export function lacksTerms(rules: LoadedRuleset): boolean {
  return rules.ruleset.value.glossary !== undefined && (rules.faction !== undefined || !rules.isWhole.value);
}

export function wholeGlossary({
  ruleset: { uid, revision },
  tournament,
}: BuiltArmy): Promise<{ glossary?: readonly RosterTerm[] }> {
  const query = { tournament: tournament?.id ?? "" };
  return call("GET /v1/rulesets/{uid}/{revision}/glossary", { uid, revision, query, orLastKnown: true });
}
