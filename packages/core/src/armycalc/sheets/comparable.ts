// Which rules can be weighed against each other from the sheets alone.

import { groupedBy, indexed } from "../../indexed.ts";
import { amendmentIn, variablesOf } from "../ruleset/changes.ts";
import { ALLIES, isFor, type Lineage, lineageOf } from "../ruleset/factions.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import type { Ruleset } from "../ruleset/model.ts";
import { LIMIT_RULES, PAIR_RULES } from "../ruleset/rules.ts";
import type { SheetRule } from "./rules.ts";
import type { RuleSubject } from "./subjects.ts";

/** Weighing takes the square of a set's size. These bound one set, and all together. */
const MOST_TOGETHER: number = 1000;
const MOST_PAIRS: number = 3_000_000;

/** Sets of rules that bind one army, and whose subjects hold just what the sheets list. */
export function* comparable(all: readonly SheetRule[], ruleset: Ruleset): Generator<readonly SheetRule[]> {
  const rules = all.filter((rule) =>
    "other" in rule
      ? PAIR_RULES[rule.rule].scope !== "joined"
      : !rule.forEach && !rule.stat && LIMIT_RULES[rule.rule].scope === "army",
  );
  const { factions = [], changes = [] } = ruleset;
  const given = changes.flatMap((change) =>
    change.change === "category" ? (change.to ?? change.by ?? []) : [],
  );
  const shifting = new Set([ALLIES, ...given.map((entry) => amendmentIn(entry).name)]);
  for (const unit of given.length > 0 ? ruleset.units : [])
    if ([...variablesOf(ruleset, unit).changes].some(({ change }) => change === "category"))
      for (const name of unit.categories) shifting.add(name);
  const isShifting = indexed(
    ({ selector }: RuleSubject) => selector.categories?.some((name) => shifting.has(name)) ?? false,
  );
  const hasAllies = factions.some(({ allies }) => allies);
  // An allied unit is in none of its categories.
  const mayBeAllied = ({ selector }: RuleSubject, lineage: Lineage): boolean =>
    hasAllies && (selector.units ?? []).some((uid) => !isFor(unitsByUid(ruleset).get(uid) ?? {}, lineage));
  const named = new Set(rules.flatMap((rule) => rule.factions ?? []));
  let pairs = 0;
  for (const lineage of [
    new Set<string>(),
    ...factions.flatMap((faction) => (named.has(faction.id) ? [lineageOf(ruleset, faction)] : [])),
  ]) {
    const binding = rules.filter((rule) => isFor(rule, lineage)).slice(0, MOST_TOGETHER);
    pairs += binding.length ** 2;
    if (pairs > MOST_PAIRS) return;
    const isUnsure = (subject: RuleSubject): boolean => isShifting(subject) || mayBeAllied(subject, lineage);
    const isSure = (rule: SheetRule): boolean =>
      !isUnsure(rule.what) && !("other" in rule && isUnsure(rule.other));
    yield binding.filter(isSure);
    // Whatever a subject holds, two limits on just that one, in one measure, can be compared.
    const unsure = binding.flatMap((rule) => ("other" in rule || isSure(rule) || rule.each ? [] : rule));
    for (const same of groupedBy(unsure, ({ what }) => what).values())
      yield* groupedBy(same, ({ measure }) => (measure === "percent" ? "points" : measure)).values();
  }
}
