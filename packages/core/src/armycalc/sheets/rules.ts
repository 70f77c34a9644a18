// Reads the sheets of rules.

import type { Findings } from "../../findings/findings.ts";
import { type Args, Halt } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import { digitsIn, isLost } from "../../sheet/numbers.ts";
import type { Cell } from "../../sheet/table.ts";
import { nearest } from "../../text/nearest.ts";
import type { NumberKind } from "../../text/numbers.ts";
import type { LimitRule, PairRule, Rule } from "../ruleset/game-schema.ts";
import { COUNT, SIZE } from "../ruleset/numbers.ts";
import { type Amount, LIMIT_KINDS, LIMIT_RULES, PAIR_KINDS } from "../ruleset/rules.ts";
import type { Sheet } from "./book.ts";
import { RULE_COLUMNS, RULE_KINDS, ruleColumn, ruleNamed } from "./headings.ts";
import { type Line, linesOf } from "./lines.ts";
import { filled } from "./parts.ts";
import type { RuleSubject, RuleSubjects } from "./subjects.ts";

/** A rule with its cell, and with all that it counts in the sheets. */
type InSheet<Kind extends Rule> = Omit<Kind, "what" | "other"> & {
  readonly at: Cell;
  readonly what: RuleSubject;
};
export type SheetLimit = InSheet<LimitRule>;
export type SheetPair = InSheet<PairRule> & { readonly other: RuleSubject };
export type SheetRule = SheetLimit | SheetPair;

const PERCENT: NumberKind = { ...SIZE, name: "share", most: 100 };
const PER: NumberKind = { ...SIZE, name: "step", least: 1 };
const MEASURES: readonly (readonly [suffix: RegExp, measure: Amount["measure"], kind: NumberKind])[] = [
  [/(%|percent|per cent)$/i, "percent", PERCENT],
  [/(points?|pts?\.?)$/i, "points", SIZE],
  [/models?$/i, "models", COUNT],
  [/(units?|times?|)$/i, "times", { ...COUNT, name: "amount" }],
];

type Cells = Line<keyof typeof RULE_COLUMNS>["known"];

/** `makeSubjects` is called only if there are rules. */
export function readRules(
  sheets: readonly Sheet[],
  makeSubjects: () => RuleSubjects,
  findings: Findings,
): SheetRule[] {
  const rows = sheets.flatMap((sheet) => {
    const { lines, others } = linesOf(sheet, ruleColumn, findings);
    const known = Object.values(RULE_COLUMNS);
    for (const [name, cell] of others)
      findings.add("sheet.stray-cell", { cause: "column", name, sheet: "rules", known }, cell);
    return lines.map((line) => line.known).filter((cells) => Object.keys(cells).length > 0);
  });
  if (rows.length > LIMITS.rules) throw new Halt("sheet.too-large", { cause: "rules", rules: rows.length });
  if (rows.length === 0) return [];
  const subjects = makeSubjects();
  return rows.flatMap((cells) => ruleOf(cells, subjects, findings) ?? []);
}

/** As the game file holds it. */
export function ruleFrom({ at: _at, ...rule }: SheetRule): Rule {
  const what = rule.what.selector;
  return "other" in rule ? { ...rule, what, other: rule.other.selector } : { ...rule, what };
}

function ruleOf(cells: Cells, subjects: RuleSubjects, findings: Findings): SheetRule | undefined {
  if (Object.values(cells).some((cell) => isLost(cell, findings))) return undefined;
  const { what, rule, value, message } = cells;
  const per = filled(cells.per);
  const refuse = (args: Args<"sheet.bad-rule">, at: Cell | undefined): undefined =>
    void findings.add("sheet.bad-rule", args, at);
  if (!what || !rule || !value)
    return refuse(
      { cause: "incomplete", heading: !what ? "What" : !rule ? "Rule" : "Value" },
      Object.values(cells)[0],
    );
  const name = ruleNamed(rule.text);
  const [limit, pair] = [LIMIT_KINDS.find((kind) => kind === name), PAIR_KINDS.find((kind) => kind === name)];
  const each = subjects.has(what.text) ? undefined : /^each (?:of )?(.+)$/is.exec(what.text)?.[1];
  const subject = subjects.find(each ?? what.text, what);
  if (!name)
    return refuse(
      { cause: "kind", name: rule.text, known: RULE_KINDS, meant: nearest(rule.text, RULE_KINDS) },
      rule,
    );
  if (each && (!limit || LIMIT_RULES[limit].isFloor)) return refuse({ cause: "each" }, what);
  const stated = subject && { at: what, what: subject, ...(message && { message: message.text }) };
  if (limit) {
    const amount = amountOf(value, per, subject, findings);
    return stated && amount && { rule: limit, ...stated, ...(each && { each: true }), ...amount };
  }
  const other = subjects.find(value.text, value);
  if (per) return refuse({ cause: "per", kinds: LIMIT_KINDS }, per);
  if (other?.kind === "army") return refuse({ cause: "army" }, value);
  return stated && other && pair && { rule: pair, ...stated, other };
}

function amountOf(
  value: Cell,
  per: Cell | undefined,
  subject: RuleSubject | undefined,
  findings: Findings,
): Amount | undefined {
  const [suffix, measure, kind] = MEASURES.find(([each]) => each.test(value.share ? "%" : value.text)) ?? [];
  if (!suffix || !measure || !kind) return undefined;
  const text = value.text.replace(suffix, "").trim() || value.text;
  const bare = { ...value, digits: value.share ?? value.digits, text };
  // No share is in the thousands.
  const decimalMark = measure === "percent" ? /[.,]/.exec(value.text)?.[0] : undefined;
  const number = digitsIn(bare, "Value", kind, findings, () => decimalMark);
  const each = per && digitsIn(per, "Per", PER, findings);
  if (measure === "percent" && per) findings.add("sheet.bad-rule", { cause: "percentPer" }, per);
  else if (measure === "models" && subject?.kind === "option")
    findings.add("sheet.bad-rule", { cause: "models" }, value);
  else if (number && (each || !per))
    return { measure, number: Number(number), ...(each && { per: Number(each) }) };
  return undefined;
}
