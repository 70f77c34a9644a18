// Rules and changes as players read them.

import { listed, plural } from "../../text/wording.ts";
import { amendmentIn, signed } from "./changes.ts";
import type { GameChange, LimitRule, PerModels, Rule, Selector } from "./game-schema.ts";
import type { Part } from "./model.ts";
import { LIMIT_RULES, PAIR_RULES } from "./rules.ts";
import { anyOf, namesOf } from "./selectors.ts";

/** "25%", "300 points", "2". */
export function amountText({
  measure,
  number,
  stat,
}: Pick<LimitRule, "measure" | "number" | "stat">): string {
  if (measure === "times" || measure === "percent") return `${number}${measure === "percent" ? "%" : ""}`;
  return `${number} ${stat ?? (number === 1 ? measure.slice(0, -1) : measure)}`;
}

/** What a rule's number counts once for: "500 points", "20 models of Core", "Reeve". */
export function stepText({ per, forEach }: LimitRule, owner?: string): string | undefined {
  if (!forEach) return per ? `${per} points` : undefined;
  const { what, measure, number } = forEach;
  if (forEach.stat && what.army)
    return number === 1 ? `of ${owner ? `${owner}'s` : "its"} ${forEach.stat}` : amountText(forEach);
  if (measure === "times" && number === 1) return what.army ? "unit" : anyOf(what);
  if (what.army) return measure === "times" ? `${number} units` : amountText(forEach);
  return `${amountText(forEach)} of ${anyOf(what)}`;
}

const SCOPES = { army: "in the army", unit: "in the same unit", joined: "among joined units" } as const;
const EACH_SCOPE = {
  army: "",
  unit: ", in each unit",
  joined: ", in each unit with those that join it",
} as const;

/** "Rare: at most 25% of the army's size." */
export function ruleText(rule: Rule): string {
  if ("other" in rule) {
    const { isWanted, scope } = PAIR_RULES[rule.rule];
    return `${anyOf(rule.what)}: ${isWanted ? "only" : "not"} with ${anyOf(rule.other)} ${SCOPES[scope]}.`;
  }
  const { what, each, measure } = rule;
  const [names, step, { scope }] = [namesOf(what), stepText(rule), LIMIT_RULES[rule.rule]];
  const subject = each
    ? what.army
      ? "Each unit"
      : `Each of ${listed(names)}`
    : `${listed(names) || "The army"}${names.length > 1 ? " together" : ""}`;
  const amount = what.army && !each && measure === "times" ? plural(rule.number, "unit") : amountText(rule);
  const per = measure === "percent" ? " of the army's size" : step ? ` for each ${step}` : "";
  return `${subject}: ${rule.rule.replace(/ in .*/, "")} ${amount}${per}${EACH_SCOPE[scope]}.`;
}

/** As a sheet's Min or Max has it. */
export function perModelsText({ number, per, less }: PerModels): string {
  const each = per > 1 ? `${number} per ${per} models` : number === 1 ? "models" : `${number} per model`;
  return less ? `${each} - ${less}` : each;
}

/** As a sheet's Change column has them. */
export const CHANGED = {
  points: "Points",
  perModel: "Per model",
  min: "Min",
  max: "Max",
  maxPoints: "Max points",
  category: "Category",
  terms: "Special rules",
} as const;

/** "Move +3", "category Core", "gains Flying". */
export function effectText(change: GameChange): string {
  if (change.change === "category" || change.change === "terms") {
    if (change.to) return `${change.change === "category" ? "counts as" : "has only"} ${listed(change.to)}`;
    const verbs =
      change.change === "category" ? ["also counts as", "no longer counts as"] : ["gains", "loses"];
    return listed(
      (change.by ?? []).map(amendmentIn),
      ({ name, isRemoved }) => `${verbs[Number(isRemoved)]} ${name}`,
    );
  }
  const { to, by } = change;
  const value =
    by !== undefined ? signed(by) : to && typeof to === "object" ? perModelsText(to) : (to ?? "any");
  if (change.change === "stat")
    return `${change.stat} ${by === undefined ? "becomes " : ""}${value}${change.in ? ` for ${change.in}` : ""}`;
  if (change.change === "points" || change.change === "perModel")
    return `${value} ${Math.abs(Number(value)) === 1 ? "point" : "points"}${change.change === "perModel" ? " a model" : ""}`;
  return `${CHANGED[change.change]} ${value}`;
}

function conditionText(when: Selector): string {
  const { joined, ...own } = when;
  const isOwn = own.army ?? namesOf(own).length > 0;
  return [
    isOwn && `with ${anyOf(own)}`,
    joined && `when joined with ${anyOf(joined)}`,
    when.models && `with ${when.models} or more models`,
  ]
    .filter(Boolean)
    .join(", or ");
}

/** "Reeve: Move +3, with Horse." */
export function changeText(change: GameChange): string {
  const { what, when, and } = change;
  const conditions = [when, and].flatMap((each) => (each ? `, ${conditionText(each)}` : []));
  return `${listed(namesOf(what)) || "Every unit"}: ${effectText(change)}${conditions[0] ?? ""}${conditions[1]?.replace(",", ", and") ?? ""}.`;
}

/** Why a part in an army is not as the ruleset lists it: "Move +3 (Horse)". */
export function reasonsFor(
  { alterations = [] }: Part,
  isWanted: (change: GameChange) => boolean = () => true,
): string[] {
  return alterations.flatMap(({ change, why }) =>
    why && isWanted(change) ? `${effectText(change)} (${why})` : [],
  );
}
