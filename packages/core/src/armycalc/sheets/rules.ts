// Reads the sheets of rules.

import type { Findings } from "../../findings/findings.ts";
import type { Args } from "../../findings/words.ts";
import { digitsIn } from "../../sheet/numbers.ts";
import type { Cell } from "../../sheet/table.ts";
import { nearest } from "../../text/nearest.ts";
import type { NumberKind } from "../../text/numbers.ts";
import type { LimitRule, PairRule, Rule } from "../ruleset/game-schema.ts";
import { COUNT, SIZE } from "../ruleset/numbers.ts";
import { LIMIT_KINDS, LIMIT_RULES, PAIR_KINDS } from "../ruleset/rules.ts";
import type { SheetFactions } from "./factions.ts";
import { type RULE_COLUMNS, RULE_KINDS, ruleNamed, STAT_PREFIX } from "./headings.ts";
import type { Line } from "./lines.ts";
import { filled } from "./parts.ts";
import type { RuleSubject, RuleSubjects } from "./subjects.ts";

/** A rule with its cell, and with all that it counts in the sheets. */
type InSheet<Kind extends Rule> = Omit<Kind, "what" | "other"> & {
  readonly at: Cell;
  readonly valueAt: Cell;
  readonly what: RuleSubject;
};
export type SheetLimit = InSheet<LimitRule>;
export type SheetPair = InSheet<PairRule> & { readonly other: RuleSubject };
export type SheetRule = SheetLimit | SheetPair;

/** What the cells of a rule can name. */
export interface RuleNames {
  readonly subjects: RuleSubjects;
  readonly factions: SheetFactions;
  readonly statNamed: (text: string) => string | undefined;
}

const PERCENT: NumberKind = { ...SIZE, name: "share", most: 100 };
const PER: NumberKind = { ...SIZE, name: "step", least: 1 };
const MEASURES: readonly (readonly [suffix: RegExp, measure: LimitRule["measure"], kind: NumberKind])[] = [
  [/(%|percent|per cent)$/i, "percent", PERCENT],
  [/(points?|pts?\.?)$/i, "points", SIZE],
  [/models?$/i, "models", COUNT],
  [/(units?|times?|)$/i, "times", { ...COUNT, name: "amount" }],
];
/** "500", "20 models", "2 of Core", "300 points of Core", "Reeve". Every text fits. */
const STEP: RegExp =
  /^(?:([\d.,]+(?: \d{3})*)\s*)?(?:(points?|pts?\.?|models?|units?)(?!\S))?\s*(?:of\s+)?(.*)$/is;

/** As the game file holds it. */
export function ruleFrom({ at: _at, valueAt: _valueAt, ...rule }: SheetRule): Rule {
  const what = rule.what.selector;
  return "other" in rule ? { ...rule, what, other: rule.other.selector } : { ...rule, what };
}

export function ruleOf(
  cells: Line<keyof typeof RULE_COLUMNS>["known"],
  names: RuleNames,
  findings: Findings,
): SheetRule | undefined {
  const [{ what, rule, value, message }, { subjects }] = [cells, names];
  const per = filled(cells.per);
  const refuse = (args: Args<"sheet.bad-rule">, at: Cell | undefined): undefined =>
    findings.refuse("sheet.bad-rule", args, at);
  if (!what || !rule || !value)
    return refuse(
      { cause: "incomplete", heading: !what ? "What" : !rule ? "Rule" : "Value" },
      Object.values(cells)[0],
    );
  const name = ruleNamed(rule.text);
  const [limit, pair] = [LIMIT_KINDS.find((kind) => kind === name), PAIR_KINDS.find((kind) => kind === name)];
  const each = subjects.has(what.text) ? undefined : /^each (?:of )?(.+)$/is.exec(what.text)?.[1];
  const subject = subjects.find(each ?? what.text, what);
  const factions = names.factions.idsIn(cells.faction);
  if (!name)
    return refuse(
      {
        cause: "kind",
        name: rule.text,
        known: RULE_KINDS,
        meant: / in /.test(rule.text) ? undefined : nearest(rule.text, RULE_KINDS),
      },
      rule,
    );
  if (each && (!limit || LIMIT_RULES[limit].isFloor)) return refuse({ cause: "each" }, what);
  const stated = subject && {
    at: what,
    valueAt: value,
    what: subject,
    ...(factions && { factions }),
    ...(message && { message: message.text }),
  };
  if (limit) {
    const amount = amountOf(value, subject, names, findings);
    if (amount?.measure === "percent" && per) return refuse({ cause: "percentPer" }, per);
    const step = per ? stepOf(per, names, findings) : {};
    return (
      stated && amount && step && { rule: limit, ...stated, ...(each && { each: true }), ...amount, ...step }
    );
  }
  const other = subjects.find(value.text, value);
  if (per) return refuse({ cause: "per", kinds: LIMIT_KINDS }, per);
  if (other?.selector.army) return refuse({ cause: "army" }, value);
  return stated && other && pair && { rule: pair, ...stated, other };
}

function lacksModels(subject: RuleSubject | undefined): boolean {
  const { members = [] } = subject ?? {};
  return members.length > 0 && members.every(({ above }) => above);
}

function amountOf(
  value: Cell,
  subject: RuleSubject | undefined,
  { statNamed }: RuleNames,
  findings: Findings,
): Pick<LimitRule, "measure" | "number" | "stat"> | undefined {
  const [suffix, measure, kind] = MEASURES.find(([each]) => each.test(value.share ? "%" : value.text)) ?? [];
  if (!suffix || !measure || !kind) return undefined;
  const [, digits, heading = ""] = /^([\d.,]+)\s+(.+)$/s.exec(value.text) ?? [];
  const stat = suffix.exec(heading)?.[0] === heading ? undefined : statNamed(heading);
  const text = stat && digits ? digits : value.text.replace(suffix, "").trim() || value.text;
  const bare = { ...value, digits: value.share ?? value.digits, text };
  // No share is in the thousands.
  const decimalMark = measure === "percent" ? /[.,]/.exec(value.text)?.[0] : undefined;
  const number = digitsIn(bare, "Value", stat ? SIZE : kind, findings, () => decimalMark);
  if (!stat && measure === "models" && lacksModels(subject))
    return findings.refuse("sheet.bad-rule", { cause: "models" }, value);
  return number ? { ...(stat ? { measure: "stat", stat } : { measure }), number: Number(number) } : undefined;
}

/** What the Value counts once for. Bare points are those of the army's size. */
function stepOf(
  per: Cell,
  { subjects, statNamed }: RuleNames,
  findings: Findings,
): Pick<LimitRule, "per" | "forEach"> | undefined {
  const isName = !per.digits && /\p{L}/u.test(per.text) && subjects.has(per.text);
  const stat = isName || per.digits ? undefined : statNamed(per.text.replace(STAT_PREFIX, ""));
  if (stat && (STAT_PREFIX.test(per.text) || !/^(models?|units?|points?)$/i.test(stat)))
    return { forEach: { what: { army: true }, measure: "stat", stat, number: 1 } };
  const [, typed, unit = "", named = per.text] = (!isName && !per.digits && STEP.exec(per.text)) || [];
  const measure = /^p/i.test(unit) || (!unit && !named) ? "points" : /^m/i.test(unit) ? "models" : "times";
  if (per.digits || (measure === "points" && !named)) {
    const digits = digitsIn(per, "Per", PER, findings);
    return digits ? { per: Number(digits) } : undefined;
  }
  const digits = typed
    ? digitsIn({ ...per, text: typed }, "Per", { ...PER, name: "pageSize" }, findings)
    : "1";
  const subject = named ? subjects.find(named, per) : undefined;
  if (measure === "models" && lacksModels(subject))
    return findings.refuse("sheet.bad-rule", { cause: "models" }, per);
  const what = named ? subject?.selector : ({ army: true } as const);
  return digits && what ? { forEach: { what, measure, number: Number(digits) } } : undefined;
}
