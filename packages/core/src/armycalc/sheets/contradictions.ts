// Rules that no army can meet together. What is reported is certain, but not every contradiction is found.

import type { Findings } from "../../findings/findings.ts";
import { indexed } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import { nameKey } from "../../text/names.ts";
import { whereIs } from "../../text/source.ts";
import { variablesOf } from "../ruleset/changes.ts";
import { leastCost } from "../ruleset/cost-range.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import type { Ruleset, Unit } from "../ruleset/model.ts";
import { type Counted, LIMIT_RULES, limitAt, PAIR_RULES, quantityOf } from "../ruleset/rules.ts";
import { comparable } from "./comparable.ts";
import type { SheetLimit, SheetPair, SheetRule } from "./rules.ts";
import type { RuleSubject } from "./subjects.ts";

const TOLERANCE: number = 1e-6;

type Quantity = keyof Counted;

/** Only rules on points, models and numbers are weighed here. */
const quantityIn = (rule: SheetLimit): Quantity => quantityOf(rule) as Quantity;

/** The least and the most that one of a subject's units or options can come to. */
type Reach = Readonly<Record<Quantity, readonly [least: number, most: number]>>;

/** Reports rules that cannot be met together, by any army or by one that holds something. */
type Blame = (together: readonly SheetRule[], armies?: { size?: number; holding?: string }) => void;

/** A bit for each of a subject's members. */
const bitsOf: (subject: RuleSubject) => bigint = indexed(({ members }: RuleSubject) => {
  const bytes = Buffer.alloc(1 + (members.reduce((last, { index }) => Math.max(last, index), 0) >> 3));
  for (const { index } of members) bytes[index >> 3] = (bytes[index >> 3] ?? 0) | (1 << (index & 7));
  return BigInt(`0x${bytes.reverse().toString("hex")}`);
});

function shared(a: RuleSubject, b: RuleSubject): bigint {
  return bitsOf(a) & bitsOf(b);
}

function isWithin(part: RuleSubject, whole: RuleSubject): boolean {
  return part.members.length <= whole.members.length && shared(part, whole) === bitsOf(part);
}

/** Whether it counts any option. An option's points are part of its unit's. */
const hasOptions = indexed(({ members }: RuleSubject) => members.some(({ above }) => above));

const leastPoints = indexed((unit: Unit) => leastCost(unit) ?? Number.NEGATIVE_INFINITY);
const givesPointsBack = indexed(({ units }: Ruleset) => units.some((unit) => leastPoints(unit) < 0));

function mostModels({ maxCount }: Unit): number {
  return maxCount ?? Number.POSITIVE_INFINITY;
}

function mostPoints(unit: Unit): number {
  if (unit.options.length > 0) return Number.POSITIVE_INFINITY;
  return unit.baseCost + (unit.costPerUnit > 0 ? unit.costPerUnit * mostModels(unit) : 0);
}

const extentsIn = indexed((ruleset: Ruleset) =>
  indexed((subject: RuleSubject) => extentOf(subject, ruleset)),
);

function extentOf(subject: RuleSubject, ruleset: Ruleset): Reach {
  const named = hasOptions(subject)
    ? []
    : subject.members.flatMap(({ part }) => unitsByUid(ruleset).get(part.id) ?? []);
  // What a faction or a change can move has no sure bounds.
  const isOpen = Boolean(subject.selector.categories && ruleset.changes);
  const units = isOpen || named.some((unit) => variablesOf(ruleset, unit).parts.size > 0) ? [] : named;
  const span = (leastOf: (unit: Unit) => number, mostOf: (unit: Unit) => number): Reach[Quantity] => {
    if (units.length === 0) return [0, Number.POSITIVE_INFINITY];
    const least = units.map(leastOf).reduce((a, b) => Math.min(a, b));
    return [Math.max(0, least), units.map(mostOf).reduce((a, b) => Math.max(a, b))];
  };
  return {
    times: [1, 1],
    models: span(({ minCount }) => minCount, mostModels),
    points: span(leastPoints, mostPoints),
  };
}

/** With no `size`, rules contradict each other only if they do so in armies of every size. */
export function checkContradictions(
  rules: readonly SheetRule[],
  ruleset: Ruleset,
  size: number | undefined,
  findings: Findings,
): void {
  const blamed = new Set<SheetRule>();
  const report: Blame = (together, armies = { size }) => {
    const [last, ...earlier] = together.toSorted((a, b) => rules.indexOf(b) - rules.indexOf(a));
    if (!last || together.every((rule) => blamed.has(rule))) return;
    for (const rule of together) blamed.add(rule);
    const others = earlier.toReversed().map(({ at }) => whereIs(at));
    findings.add("sheet.contradiction", { others, ...armies }, last.at);
  };
  for (const together of comparable(rules, ruleset)) {
    checkAtSizes(together, ruleset, size === undefined ? [1, LIMITS.largestNumber] : [size], report);
    if (size !== undefined) continue;
    // In an army too small for any of their steps, these ask for nothing.
    const stepped = together.filter((rule) => "per" in rule && rule.per) as SheetLimit[];
    const largestStep = Math.max(1, ...stepped.map(({ per = 1 }) => per));
    checkAtSizes(stepped, ruleset, [largestStep, LIMITS.largestNumber], report);
  }
}

function checkAtSizes(
  rules: readonly SheetRule[],
  ruleset: Ruleset,
  sizes: readonly number[],
  report: Blame,
): void {
  const limits = rules.filter((rule) => "measure" in rule);
  const pairs = rules.filter((rule) => "other" in rule);
  const floors = limits.filter(
    (rule) => LIMIT_RULES[rule.rule].isFloor && sizes.every((each) => limitAt(rule, each) > 0),
  );
  const caps = limits.filter(({ rule }) => LIMIT_RULES[rule].isCap);
  const amounts = new Amounts(ruleset, sizes);
  for (const cap of caps) {
    const excess = amounts.overfilling(cap, floors);
    if (excess) report([...new Set([cap, ...excess])]);
  }
  const tooDear =
    floors.length > 0 && !givesPointsBack(ruleset) && amounts.exceeding(floors, "points", (each) => each);
  if (tooDear) report(tooDear);
  for (const floor of floors) {
    const starving = amounts.starving(floor, caps);
    if (starving) report([floor, ...starving]);
  }

  const demanding = (subject: RuleSubject): SheetLimit | undefined =>
    floors.find(({ what }) => isWithin(what, subject));
  const bans = caps.filter(
    (cap) => sizes.every((each) => limitAt(cap, each) === 0) && cap.measure === "times",
  );
  for (const pair of pairs) {
    const { rule, what, other } = pair;
    const floor = demanding(what);
    if (!PAIR_RULES[rule].isWanted) {
      const second = floor && PAIR_RULES[rule].scope === "army" && demanding(other);
      if (second && shared(floor.what, second.what) === 0n) report([pair, floor, second]);
      continue;
    }
    const ban = floor && bans.find((cap) => isWithin(other, cap.what));
    if (ban) report([pair, floor, ban]);
    const bar = pairs.find((each) => forbids(each, pair));
    if (bar) report([pair, bar], { holding: what.name });
  }
}

function forbids({ rule, what, other }: SheetPair, requirement: SheetPair): boolean {
  const covers = (a: RuleSubject, b: RuleSubject): boolean =>
    isWithin(requirement.what, a) && isWithin(requirement.other, b);
  return (
    !PAIR_RULES[rule].isWanted &&
    (PAIR_RULES[rule].scope === "army" || PAIR_RULES[requirement.rule].scope === "unit") &&
    (covers(what, other) || covers(other, what))
  );
}

/** Weighs limits against each other. Each method gives the rules at fault, if they are so at every size. */
class Amounts {
  readonly #sizes: readonly number[];
  readonly #extentOf: (subject: RuleSubject) => Reach;

  constructor(ruleset: Ruleset, sizes: readonly number[]) {
    this.#sizes = sizes;
    this.#extentOf = extentsIn(ruleset);
  }

  /** How much of a quantity an army must have, to meet a floor. */
  #forced(floor: SheetLimit, quantity: Quantity, size: number): number {
    const [own, limit, extent] = [quantityIn(floor), limitAt(floor, size), this.#extentOf(floor.what)];
    if (own === quantity) return limit;
    const most = extent[own][1];
    return (most > 0 ? Math.max(1, Math.ceil(limit / most - TOLERANCE)) : 1) * extent[quantity][0];
  }

  /** Floors on different things, which together need more than there is room for. */
  exceeding(
    floors: readonly SheetLimit[],
    quantity: Quantity,
    room: (size: number) => number,
  ): SheetLimit[] | undefined {
    const [size = 0] = this.#sizes.slice(-1);
    const chosen: SheetLimit[] = [];
    let [taken, needed] = [0n, this.#sizes.map(() => 0)];
    const forced = (floor: SheetLimit): number => this.#forced(floor, quantity, size);
    for (const floor of floors.toSorted((a, b) => forced(b) - forced(a))) {
      const bits = bitsOf(floor.what);
      const isMixed = chosen[0] && hasOptions(chosen[0].what) !== hasOptions(floor.what);
      if (taken & bits || isMixed) continue;
      taken |= bits;
      chosen.push(floor);
      needed = this.#sizes.map((each, at) => (needed[at] ?? 0) + this.#forced(floor, quantity, each));
      if (this.#sizes.every((each, at) => (needed[at] ?? 0) > room(each) + TOLERANCE)) return chosen;
    }
    return undefined;
  }

  overfilling(cap: SheetLimit, floors: readonly SheetLimit[]): SheetLimit[] | undefined {
    const inside = floors.filter(({ what }) => isWithin(what, cap.what));
    if (!cap.each) return this.exceeding(inside, quantityIn(cap), (size) => limitAt(cap, size));
    for (const floor of inside) {
      const room = (size: number): number => limitAt(cap, size) * namesIn(floor.what).size;
      const found = this.exceeding([floor], quantityIn(cap), room);
      if (found) return found;
    }
    return undefined;
  }

  /** Caps on all the parts of what a floor is about, which together allow less than it needs. */
  starving(floor: SheetLimit, caps: readonly SheetLimit[]): SheetLimit[] | undefined {
    const chosen: SheetLimit[] = [];
    let left = bitsOf(floor.what);
    for (const cap of caps) {
      const bits = bitsOf(cap.what);
      if (cap.each || quantityIn(cap) !== quantityIn(floor) || !(left & bits)) continue;
      left &= ~bits;
      chosen.push(cap);
    }
    const allowed = (size: number): number => chosen.reduce((sum, cap) => sum + limitAt(cap, size), 0);
    const isStarved = (size: number): boolean => allowed(size) + TOLERANCE < limitAt(floor, size);
    return left === 0n && this.#sizes.every(isStarved) ? chosen : undefined;
  }
}

/** Namesakes count as one, whatever their ids. */
const namesIn = indexed(({ members }: RuleSubject) => new Set(members.map(({ part }) => nameKey(part.name))));
