// Applies a ruleset's rules to an army as it is, or as it would be with one thing more.

import type { BrokenRule } from "../../findings/words/rules.ts";
import { wordsFor } from "../../findings/words.ts";
import { groupedBy } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import type { LimitRule, PairRule, Rule, Selector } from "../ruleset/game-schema.ts";
import { LIMIT_RULES, PAIR_RULES, TOLERANCE } from "../ruleset/rules.ts";
import { anyOf, isNamedBy, keysOfSelector, namesOf } from "../ruleset/selectors.ts";
import { stepText } from "../ruleset/sentences.ts";
import { unitLabel } from "./joins.ts";
import { type Ledger, type LedgerLine, ledgerOf, lineOf, scopeOf } from "./ledger.ts";
import {
  type Army,
  type ArmyNode,
  type PricedNode,
  placeOfNode,
  pointerTo,
  pricedThrough,
  timesUnder,
  unitOf,
} from "./tree.ts";
import { countedTogether, type Scales, settersOf, weigh } from "./weigh.ts";

interface Breach {
  readonly args: BrokenRule;
  readonly culprits: readonly LedgerLine[];
}

export function checkRules({ ruleset, rules, units, size, findings, subjects }: Army): void {
  let steps = 0;
  const ledger: Ledger = (selector) => {
    const lines = ledgerOf(units)(selector);
    steps += lines.length + keysOfSelector(selector).size;
    return lines;
  };
  for (const [index, rule] of rules) {
    if (steps > LIMITS.ruleSteps) {
      findings.add("army.too-large", { cause: "rules" });
      findings.stopHere();
      return;
    }
    for (const { args, culprits } of breachesOf(rule, { ledger, units, size, ruleset })) {
      const nodes = culprits.map(({ node }) => node);
      const paths = nodes.slice(0, LIMITS.argumentItems).map(pointerTo);
      const finding = findings.add(
        "army.broken-rule",
        { ...args, index, paths },
        nodes[0] && placeOfNode(nodes[0]),
      );
      if (finding) subjects.set(finding, nodes);
    }
  }
}

/** Why the first rule that would be broken by `added`, in the place of `replaced`, forbids it. Neither need be in the army. */
export function closingRule(
  { ruleset, rules, units, size }: Army,
  added: PricedNode,
  replaced?: PricedNode,
): string | undefined {
  if (rules.size === 0) return undefined;
  const extra = pricedThrough([added]).map(lineOf);
  const points = (added.points - (replaced?.points ?? 0)) * timesUnder(added.parent);
  for (let around = added.parent; around?.definition; around = around.parent)
    extra.push({ ...lineOf(around, 0), times: 0, models: 0, points });
  const gone = new Set<ArmyNode>(replaced && pricedThrough([replaced]));
  const extraIn = (selector: Selector): LedgerLine[] => extra.filter(({ keys }) => isNamedBy(selector, keys));
  const ledger: Ledger = (selector) => [
    ...ledgerOf(units)(selector).filter(({ node }) => !gone.has(node)),
    ...extraIn(selector),
  ];
  for (const rule of rules.values()) {
    if (extraIn(rule.what).length === 0 && !("other" in rule && extraIn(rule.other).length > 0)) continue;
    const breach = breachesOf(rule, { ledger, units, size, ruleset }).find(({ culprits }) =>
      culprits.some((line) => extra.includes(line)),
    );
    if (breach) return offerText(breach);
  }
  return undefined;
}

/** As `closingRule`, given the army as it would be with `added`: the first rule that this breaks, or breaks further. */
export function worsenedRule(now: Army, coming: Army, added: PricedNode): string | undefined {
  const blaming = (rule: Rule, army: Army): Breach[] =>
    breachesOf(rule, { ...army, ledger: ledgerOf(army.units) }).filter(({ culprits }) => culprits.length > 0);
  const excessOf = (breaches: readonly Breach[]): number =>
    breaches.reduce(
      (sum, { args, culprits }) => sum + ("limit" in args ? args.total - args.limit : culprits.length),
      0,
    );
  for (const rule of coming.rules.values()) {
    const breaches = blaming(rule, coming);
    const nearest =
      breaches.find(({ culprits }) => culprits.some(({ unit }) => unit === unitOf(added))) ?? breaches[0];
    if (nearest && excessOf(breaches) > excessOf(blaming(rule, now)) + TOLERANCE) return offerText(nearest);
  }
  return undefined;
}

function offerText({ args }: Breach): string {
  const { message, hint } = wordsFor({ code: "army.broken-rule", args: { ...args, isOffer: true } });
  return hint ? `${message} ${hint}` : message;
}

function breachesOf(rule: Rule, scales: Scales): Breach[] {
  const lines = scales.ledger(rule.what);
  if ("other" in rule) return lines.length > 0 ? pairBreaches(rule, lines, scales.ledger(rule.other)) : [];
  return countedTogether(rule, lines).flatMap((some) => limitBreaches(rule, some, scales));
}

function limitBreaches(stated: LimitRule, lines: readonly LedgerLine[], scales: Scales): Breach[] {
  const { total, limit, isShort, isOver, excess } = weigh(stated, lines, scales);
  if (!isShort && !isOver) return [];
  const { rule, message, what, each, measure, stat, number } = stated;
  const [[first], { scope, isFloor, isCap }] = [lines, LIMIT_RULES[rule]];
  const args = {
    rule,
    message,
    names: each && first ? [first.node.name] : namesOf(what),
    unit:
      first && scope !== "army"
        ? unitLabel(scales.units, scales.units[scopeOf(first, scope)] ?? first.unit)
        : undefined,
    isJoined: scope === "joined" || undefined,
    isExact: (isFloor && isCap) || undefined,
    measure,
    stat,
    number,
    isShort,
    limit,
    total,
  };
  // Where a joined unit sets the limit, such as a transport, it is as much at fault.
  const setters = first && scope === "joined" ? settersOf(stated, first, scales) : [];
  return [
    {
      args: { ...args, step: stepText(stated, setters[0]?.node.name) },
      culprits: isOver ? [...new Set([...excess, ...setters])] : [],
    },
  ];
}

/** One for the army, or for each unit. What only grows dearer is no further one of anything. */
function pairBreaches(
  { rule, other, message }: PairRule,
  lines: readonly LedgerLine[],
  others: readonly LedgerLine[],
): Breach[] {
  const { scope, isWanted } = PAIR_RULES[rule];
  const byScope = (all: readonly LedgerLine[]): Map<unknown, LedgerLine[]> =>
    groupedBy(
      all.filter(({ times }) => times > 0),
      (line) => scopeOf(line, scope),
    );
  const near = byScope(others);
  return [...byScope(lines)].flatMap(([place, own]) => {
    const beside = near.get(place) ?? [];
    const otherThan = ({ node }: LedgerLine): LedgerLine | undefined =>
      beside.find((line) => line.node !== node);
    const culprits = own.filter((line) => (otherThan(line) === undefined) === isWanted);
    const [first] = culprits;
    if (!first) return [];
    const found = otherThan(first);
    const names = { name: first.node.name, other: found?.node.name ?? anyOf(other) };
    const args = { rule, message, scope, isWanted, ...names };
    return { args, culprits: [...new Set([...culprits, ...(found ? beside : [])])] };
  });
}
