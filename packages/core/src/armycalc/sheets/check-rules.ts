// Rules that no army can meet together. What is reported is certain, but not every contradiction is found.

import type { Findings } from "../../findings/findings.ts";
import { indexed } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import { nameKey } from "../../text/names.ts";
import { whereIs } from "../../text/source.ts";
import { leastCost } from "../ruleset/cost-range.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import type { Ruleset } from "../ruleset/model.ts";
import { type Counted, limitAt, PAIR_RULES, quantityOf } from "../ruleset/rules.ts";
import type { SheetLimit, SheetPair, SheetRule } from "./rules.ts";
import type { RuleSubject } from "./subjects.ts";

const TOLERANCE: number = 1e-6;

type Quantity = keyof Counted;

/** The least and the most that one of a subject's units or options can come to. */
type Reach = Readonly<Record<Quantity, readonly [least: number, most: number]>>;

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

function extentOf({ kind, members }: RuleSubject, ruleset: Ruleset): Reach {
  const units =
    kind === "option" ? [] : members.flatMap(({ part }) => unitsByUid(ruleset).get(part.id) ?? []);
  const span = (least: readonly number[], most: readonly number[]): readonly [number, number] =>
    units.length > 0
      ? [
          Math.max(
            0,
            least.reduce((a, b) => Math.min(a, b)),
          ),
          most.reduce((a, b) => Math.max(a, b)),
        ]
      : [0, Number.POSITIVE_INFINITY];
  const largest = units.map(({ maxCount }) => maxCount ?? Number.POSITIVE_INFINITY);
  const dearest = units.map(({ options, baseCost, costPerUnit }, at) =>
    options.length > 0
      ? Number.POSITIVE_INFINITY
      : baseCost + (costPerUnit > 0 ? costPerUnit * (largest[at] ?? 0) : 0),
  );
  return {
    times: [1, 1],
    models: span(
      units.map(({ minCount }) => minCount),
      largest,
    ),
    points: span(
      units.map((unit) => leastCost(unit) ?? 0),
      dearest,
    ),
  };
}

/** With no `size`, rules contradict each other only if they do so in armies of every size. */
export function checkRules(
  rules: readonly SheetRule[],
  ruleset: Ruleset,
  size: number | undefined,
  findings: Findings,
): void {
  const blamed = new Set<SheetRule>();
  const weigh = (some: readonly SheetRule[], sizes: readonly number[]): void =>
    checkAtSizes(some, ruleset, sizes, blamed, findings);
  if (size !== undefined) {
    weigh(rules, [size]);
    return;
  }
  weigh(rules, [1, LIMITS.largestNumber]);
  // In an army too small for any of their steps, these ask for nothing.
  const stepped = rules.filter((rule) => "per" in rule && rule.per) as SheetLimit[];
  weigh(stepped, [Math.max(1, ...stepped.map(({ per = 1 }) => per)), LIMITS.largestNumber]);
}

function checkAtSizes(
  rules: readonly SheetRule[],
  ruleset: Ruleset,
  sizes: readonly number[],
  blamed: Set<SheetRule>,
  findings: Findings,
): void {
  const limits = rules.filter((rule) => "measure" in rule);
  const pairs = rules.filter((rule) => "other" in rule);
  const floors = limits.filter(
    (rule) => rule.rule === "at least" && sizes.every((each) => limitAt(rule, each) > 0),
  );
  const caps = limits.filter(({ rule }) => rule === "at most");
  const report = (together: readonly SheetRule[], armies: { size?: number; holding?: string }): void => {
    const [last, ...others] = together.toSorted((a, b) => rules.indexOf(b) - rules.indexOf(a));
    if (!last || together.every((rule) => blamed.has(rule))) return;
    for (const rule of together) blamed.add(rule);
    findings.add(
      "sheet.contradiction",
      { others: others.toReversed().map(({ at }) => whereIs(at)), ...armies },
      last.at,
    );
  };
  const amounts = new Amounts(ruleset, sizes);
  const noArmy = sizes.length > 1 ? {} : { size: sizes[0] };
  for (const cap of caps) {
    const excess = amounts.overfilling(cap, floors);
    if (excess) report([cap, ...excess], noArmy);
  }
  const givesPointsBack = floors.length > 0 && ruleset.units.some((unit) => (leastCost(unit) ?? -1) < 0);
  const tooDear = !givesPointsBack && amounts.exceeding(floors, "points", (each) => each);
  if (tooDear) report(tooDear, noArmy);
  for (const floor of floors) {
    const starving = amounts.starving(floor, caps);
    if (starving) report([floor, ...starving], noArmy);
  }

  const demanding = (subject: RuleSubject): SheetLimit | undefined =>
    floors.find(({ what }) => isWithin(what, subject));
  const bans = caps.filter(
    (cap) => sizes.every((each) => limitAt(cap, each) === 0) && cap.measure === "times",
  );
  for (const pair of pairs) {
    const { rule, what, other } = pair;
    const floor = demanding(what);
    if (rule.startsWith("excludes")) {
      const second = floor && rule === "excludes" && demanding(other);
      if (second && shared(floor.what, second.what) === 0n) report([pair, floor, second], noArmy);
      continue;
    }
    if (!rule.startsWith("requires")) continue;
    const ban = floor && bans.find((cap) => isWithin(other, cap.what));
    if (ban) report([pair, floor, ban], noArmy);
    const bar = pairs.find((each) => forbids(each, pair));
    if (bar) report([pair, bar], { holding: what.name });
  }
}

function forbids({ rule, what, other }: SheetPair, requirement: SheetPair): boolean {
  const covers = (a: RuleSubject, b: RuleSubject): boolean =>
    isWithin(requirement.what, a) && isWithin(requirement.other, b);
  return (
    rule.startsWith("excludes") &&
    (!PAIR_RULES[rule].inUnit || PAIR_RULES[requirement.rule].inUnit) &&
    (covers(what, other) || covers(other, what))
  );
}

/** Weighs limits against each other. Each method gives the rules at fault, if they are so at every size. */
class Amounts {
  readonly #sizes: readonly number[];
  readonly #extentOf: (subject: RuleSubject) => Reach;

  constructor(ruleset: Ruleset, sizes: readonly number[]) {
    this.#sizes = sizes;
    this.#extentOf = indexed((subject: RuleSubject) => extentOf(subject, ruleset));
  }

  /** How much of a quantity an army must have, to meet a floor. */
  #forced(floor: SheetLimit, quantity: Quantity, size: number): number {
    const [own, limit, extent] = [quantityOf(floor), limitAt(floor, size), this.#extentOf(floor.what)];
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
    for (const floor of floors.toSorted(
      (a, b) => this.#forced(b, quantity, size) - this.#forced(a, quantity, size),
    )) {
      const bits = bitsOf(floor.what);
      // An option's points are part of its unit's.
      if (
        taken & bits ||
        (chosen[0] && (chosen[0].what.kind === "option") !== (floor.what.kind === "option"))
      )
        continue;
      taken |= bits;
      chosen.push(floor);
      needed = this.#sizes.map((each, at) => (needed[at] ?? 0) + this.#forced(floor, quantity, each));
      if (this.#sizes.every((each, at) => (needed[at] ?? 0) > room(each) + TOLERANCE)) return chosen;
    }
    return undefined;
  }

  overfilling(cap: SheetLimit, floors: readonly SheetLimit[]): SheetLimit[] | undefined {
    const inside = floors.filter(({ what }) => isWithin(what, cap.what));
    if (!cap.each) return this.exceeding(inside, quantityOf(cap), (size) => limitAt(cap, size));
    for (const floor of inside) {
      const found = this.exceeding(
        [floor],
        quantityOf(cap),
        (size) => limitAt(cap, size) * namesIn(floor.what).size,
      );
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
      if (cap.each || quantityOf(cap) !== quantityOf(floor) || !(left & bits)) continue;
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
