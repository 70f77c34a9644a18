import { append } from "../../indexed.ts";
import type { ChangeType } from "../../report/change-types.ts";
import { type Change, harmless } from "../../report/changes.ts";
import { quote } from "../../text/wording.ts";
import type { Rule } from "../ruleset/game-schema.ts";
import { selectorName } from "../ruleset/naming.ts";

const UNITS = { times: "", points: " points", models: " models", percent: "%" } as const;

function subjectOf(rule: Rule): string {
  return `${"each" in rule ? "each of " : ""}${selectorName(rule.what) ?? "Army"}, ${rule.rule}`;
}

/** As its row in a sheet reads. */
function textOf(rule: Rule): string {
  const value =
    "other" in rule
      ? selectorName(rule.other)
      : `${rule.number}${UNITS[rule.measure]}${rule.per ? ` per ${rule.per}` : ""}`;
  return quote(`${subjectOf(rule)}, ${value}`);
}

export function* ruleChanges(before: readonly Rule[] = [], after: readonly Rule[] = []): Generator<Change> {
  const change = (type: ChangeType, rule: Rule, what: string): Change =>
    harmless(type, "rule", `The rule ${textOf(rule)} ${what}.`);
  const [earlier, later] = [new Set(before), new Set(after)];
  /** Takes out those that have the same key on both sides. */
  const paired = (keyOf: (rule: Rule) => string): [Rule, Rule][] => {
    const byKey = new Map<string, Rule[]>();
    for (const rule of earlier) append(byKey, keyOf(rule), rule);
    return [...later].flatMap((next) => {
      const old = byKey.get(keyOf(next))?.shift();
      return old && earlier.delete(old) && later.delete(next) ? [[old, next]] : [];
    });
  };
  const selectors = (rule: Rule): string =>
    JSON.stringify([rule.what, "other" in rule && rule.other], ["army", "categories", "units", "options"]);
  paired((rule) => `${textOf(rule)} ${rule.message} ${selectors(rule)}`);
  for (const [old, next] of paired(textOf)) {
    const countsAlike = selectors(old) === selectors(next);
    yield change("changed", old, countsAlike ? "changes its message" : "counts other units or options");
  }
  for (const [old, next] of paired(subjectOf)) yield change("changed", old, `is now ${textOf(next)}`);
  for (const rule of earlier) yield change("removed", rule, "is removed");
  for (const rule of later) yield change("added", rule, "is added");
}
