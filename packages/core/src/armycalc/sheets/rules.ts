// Reads the sheets of rules.

import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import { PastAllowance } from "../../sheet/allowance.ts";
import { digitsIn, isLost } from "../../sheet/numbers.ts";
import type { Cell } from "../../sheet/table.ts";
import { nearest } from "../../text/nearest.ts";
import type { NumberKind } from "../../text/numbers.ts";
import { grouped, listed, quote } from "../../text/wording.ts";
import { COUNT, SIZE } from "../ruleset/numbers.ts";
import type { Sheet } from "./book.ts";
import { finderOf, type RULE_COLUMNS, ruleColumn } from "./headings.ts";
import { type Line, linesOf } from "./lines.ts";
import { filled } from "./parts.ts";
import type { Subject, Subjects } from "./subjects.ts";

type Measure = "percent" | "points" | "models" | "times";

interface Amount {
  readonly measure: Measure;
  readonly number: number;
  /** The number counts once for each full so many points of the army's size. */
  readonly per?: number;
}

interface Stated {
  readonly at: Cell;
  readonly what: Subject;
  readonly message: string | undefined;
}

export interface LimitRule extends Stated, Amount {
  readonly kind: "atLeast" | "atMost";
  /** Whether it holds for each name in its subject by itself. */
  readonly isEach: boolean;
}

export interface PairRule extends Stated {
  readonly kind: "requires" | "excludes";
  readonly other: Subject;
  readonly inSameUnit: boolean;
}

export type Rule = LimitRule | PairRule;

const RULES = {
  atLeast: "at least",
  atMost: "at most",
  requires: "requires",
  excludes: "excludes",
  requiresInUnit: "requires in the same unit",
  excludesInUnit: "excludes in the same unit",
} as const;
const ruleNamed: (text: string) => keyof typeof RULES | undefined = finderOf(RULES);

const PERCENT: NumberKind = { ...SIZE, most: 100, description: "a share from 0% to 100%" };
const PER: NumberKind = { ...SIZE, least: 1, description: "a number of points, 1 or more" };
const MEASURES: readonly (readonly [suffix: RegExp, measure: Measure, kind: NumberKind])[] = [
  [/(%|percent|per cent)$/i, "percent", PERCENT],
  [/(points?|pts?\.?)$/i, "points", SIZE],
  [/models?$/i, "models", COUNT],
  [
    /(units?|times?|)$/i,
    "times",
    { ...COUNT, description: "an amount such as 2, 25%, 300 points or 40 models" },
  ],
];

type Cells = Line<keyof typeof RULE_COLUMNS>["known"];

/** `subjects` is asked only if there are rules. */
export function readRules(sheets: readonly Sheet[], subjects: () => Subjects, findings: Findings): Rule[] {
  const rows = sheets.flatMap((sheet) => {
    const { lines, others } = linesOf(sheet, ruleColumn, findings);
    for (const [name, cell] of others)
      findings.add(
        "sheet.stray-cell",
        `A sheet of rules has no column ${quote(name)}, so it is not read.`,
        cell,
        "Its columns are What, Rule, Value, Per and Message. Begin the heading with # for your own notes.",
      );
    return lines.map(({ known }) => known).filter((known) => Object.keys(known).length > 0);
  });
  if (rows.length > LIMITS.rules)
    throw new PastAllowance(
      `There are ${grouped(rows.length)} rules; the limit is ${grouped(LIMITS.rules)}.`,
    );
  return rows.flatMap(
    (cells) =>
      (!Object.values(cells).some((cell) => isLost(cell, findings)) && ruleOf(cells, subjects(), findings)) ||
      [],
  );
}

function ruleOf(cells: Cells, subjects: Subjects, findings: Findings): Rule | undefined {
  const { what, rule, value, message } = cells;
  const per = filled(cells.per);
  const refuse = (at: Cell | undefined, said: string, hint?: string): undefined =>
    void findings.add("sheet.bad-rule", said, at, hint);
  if (!what || !rule || !value)
    return refuse(
      Object.values(cells)[0],
      `The rule lacks its ${!what ? "What" : !rule ? "Rule" : "Value"}.`,
      "A rule reads across, as in: Core, at least, 25%.",
    );
  const name = ruleNamed(rule.text);
  const each = subjects.has(what.text) ? undefined : /^each (?:of )?(.+)$/is.exec(what.text)?.[1];
  const subject = subjects.find(each ?? what.text, what);
  if (!name) {
    const meant = nearest(rule.text, Object.values(RULES));
    return refuse(
      rule,
      `${quote(rule.text)} is not a kind of rule.`,
      meant ? `Did you mean ${quote(meant)}?` : `The kinds are ${listed(Object.values(RULES), quote)}.`,
    );
  }
  if (each && name !== "atMost") return refuse(what, '"each" goes only with "at most".');
  const stated = subject && { at: what, what: subject, message: message?.text };
  if (name === "atLeast" || name === "atMost") {
    const amount = amountOf(value, per, subject, findings);
    return stated && amount && { kind: name, ...stated, ...amount, isEach: each !== undefined };
  }
  const other = subjects.find(value.text, value);
  if (per) return refuse(per, `Per goes only with "at least" and "at most".`, "Clear the cell.");
  if (other?.kind === "army")
    return refuse(value, "This must name a category, a unit, a group, a list or an option.");
  const kind = name.startsWith("requires") ? "requires" : "excludes";
  return stated && other && { kind, ...stated, other, inSameUnit: name.endsWith("InUnit") };
}

function amountOf(
  value: Cell,
  per: Cell | undefined,
  subject: Subject | undefined,
  findings: Findings,
): Amount | undefined {
  const [suffix, measure, kind] = MEASURES.find(([each]) => each.test(value.share ? "%" : value.text)) ?? [];
  if (!suffix || !measure || !kind) return undefined;
  const number = digitsIn(
    {
      ...value,
      digits: value.share ?? value.digits,
      text: value.text.replace(suffix, "").trim() || value.text,
    },
    "Value",
    kind,
    findings,
    // No share is in the thousands.
    () => (measure === "percent" ? /[.,]/.exec(value.text)?.[0] : undefined),
  );
  const each = per && digitsIn(per, "Per", PER, findings);
  if (measure === "percent" && per)
    findings.add(
      "sheet.bad-rule",
      "A percentage already grows with the army's size.",
      per,
      "Clear the cell.",
    );
  else if (measure === "models" && subject?.kind === "option")
    findings.add(
      "sheet.bad-rule",
      "Options are counted by how often they are taken, not in models.",
      value,
      'Leave out "models".',
    );
  else if (number && (each || !per))
    return { measure, number: Number(number), per: each ? Number(each) : undefined };
  return undefined;
}
