// Rules that no army can meet together. What is reported is certain, but not every contradiction is found.

import type { Findings } from "../../findings/findings.ts";
import { indexed } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import { whereIs } from "../../text/source.ts";
import { listed, quote } from "../../text/wording.ts";
import { leastCost } from "../ruleset/cost-range.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import type { Ruleset } from "../ruleset/model.ts";
import type { LimitRule, PairRule, Rule } from "./rules.ts";
import { eachOf } from "./rules-lua.ts";
import type { Subject } from "./subjects.ts";

const TOLERANCE: number = 1e-6;

type Quantity = Exclude<LimitRule["measure"], "percent">;

/** The least and the most that one of a subject's units or options can come to. */
type Extent = Readonly<Record<Quantity, readonly [least: number, most: number]>>;

/** A bit for each of a subject's members. */
const bitsOf: (subject: Subject) => bigint = indexed(({ members }: Subject) => {
  const bytes = Buffer.alloc(1 + (members.reduce((last, { index }) => Math.max(last, index), 0) >> 3));
  for (const { index } of members) bytes[index >> 3] = (bytes[index >> 3] ?? 0) | (1 << (index & 7));
  return BigInt(`0x${bytes.reverse().toString("hex")}`);
});

function shared(a: Subject, b: Subject): bigint {
  return bitsOf(a) & bitsOf(b);
}

function isWithin(part: Subject, whole: Subject): boolean {
  return part.members.length <= whole.members.length && shared(part, whole) === bitsOf(part);
}

function quantityOf({ measure }: LimitRule): Quantity {
  return measure === "percent" ? "points" : measure;
}

function limitAt({ measure, number, per }: LimitRule, size: number): number {
  if (measure === "percent") return (size * number) / 100;
  return per ? number * Math.floor(size / per + TOLERANCE) : number;
}

function extentOf({ kind, members }: Subject, ruleset: Ruleset): Extent {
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
  rules: readonly Rule[],
  ruleset: Ruleset,
  size: number | undefined,
  findings: Findings,
): void {
  const blamed = new Set<Rule>();
  const weigh = (some: readonly Rule[], sizes: readonly number[]): void =>
    checkAtSizes(some, ruleset, sizes, blamed, findings);
  if (size !== undefined) {
    weigh(rules, [size]);
    return;
  }
  weigh(rules, [1, LIMITS.largestNumber]);
  // In an army too small for any of their steps, these ask for nothing.
  const stepped = rules.filter((rule) => "per" in rule && rule.per) as LimitRule[];
  weigh(stepped, [Math.max(1, ...stepped.map(({ per = 1 }) => per)), LIMITS.largestNumber]);
}

function checkAtSizes(
  rules: readonly Rule[],
  ruleset: Ruleset,
  sizes: readonly number[],
  blamed: Set<Rule>,
  findings: Findings,
): void {
  const limits = rules.filter((rule) => rule.kind === "atLeast" || rule.kind === "atMost") as LimitRule[];
  const pairs = rules.filter((rule) => rule.kind === "requires" || rule.kind === "excludes") as PairRule[];
  const floors = limits.filter(
    (rule) => rule.kind === "atLeast" && sizes.every((each) => limitAt(rule, each) > 0),
  );
  const caps = limits.filter(({ kind }) => kind === "atMost");
  const report = (together: readonly Rule[], outcome: string): void => {
    const [last, ...others] = together.toSorted((a, b) => rules.indexOf(b) - rules.indexOf(a));
    if (!last || together.every((rule) => blamed.has(rule))) return;
    for (const rule of together) blamed.add(rule);
    const beside = listed(others.toReversed(), ({ at }) => whereIs(at));
    findings.add(
      "sheet.contradiction",
      `${outcome} can meet this rule${beside && ` together with ${others.length === 1 ? "the one" : "those"} at ${beside}`}.`,
      last.at,
    );
  };
  const amounts = new Amounts(ruleset, sizes);
  const noArmy = sizes.length > 1 ? "No army" : `No army of the game's size, ${sizes[0]} points,`;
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

  const demanding = (subject: Subject): LimitRule | undefined =>
    floors.find(({ what }) => isWithin(what, subject));
  const bans = caps.filter(
    (cap) => sizes.every((each) => limitAt(cap, each) === 0) && cap.measure === "times",
  );
  for (const pair of pairs) {
    const { kind, what, other, inSameUnit } = pair;
    const floor = demanding(what);
    if (kind === "excludes") {
      const second = floor && !inSameUnit && demanding(other);
      if (second && shared(floor.what, second.what) === 0n) report([pair, floor, second], noArmy);
      continue;
    }
    const ban = floor && bans.find((cap) => isWithin(other, cap.what));
    if (ban) report([pair, floor, ban], noArmy);
    const bar = pairs.find((each) => forbids(each, pair));
    if (bar) report([pair, bar], `No army with ${quote(what.name)}`);
  }
}

function forbids({ kind, what, other, inSameUnit }: PairRule, requirement: PairRule): boolean {
  const covers = (a: Subject, b: Subject): boolean =>
    isWithin(requirement.what, a) && isWithin(requirement.other, b);
  return (
    kind === "excludes" &&
    (!inSameUnit || requirement.inSameUnit) &&
    (covers(what, other) || covers(other, what))
  );
}

/** Weighs limits against each other. Each method gives the rules at fault, if they are so at every size. */
class Amounts {
  readonly #sizes: readonly number[];
  readonly #extentOf: (subject: Subject) => Extent;

  constructor(ruleset: Ruleset, sizes: readonly number[]) {
    this.#sizes = sizes;
    this.#extentOf = indexed((subject: Subject) => extentOf(subject, ruleset));
  }

  /** How much of a quantity an army must have, to meet a floor. */
  #forced(floor: LimitRule, quantity: Quantity, size: number): number {
    const [own, limit, extent] = [quantityOf(floor), limitAt(floor, size), this.#extentOf(floor.what)];
    if (own === quantity) return limit;
    const most = extent[own][1];
    return (most > 0 ? Math.max(1, Math.ceil(limit / most - TOLERANCE)) : 1) * extent[quantity][0];
  }

  /** Floors on different things, which together need more than there is room for. */
  exceeding(
    floors: readonly LimitRule[],
    quantity: Quantity,
    room: (size: number) => number,
  ): LimitRule[] | undefined {
    const [size = 0] = this.#sizes.slice(-1);
    const chosen: LimitRule[] = [];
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

  overfilling(cap: LimitRule, floors: readonly LimitRule[]): LimitRule[] | undefined {
    const inside = floors.filter(({ what }) => isWithin(what, cap.what));
    if (!cap.isEach) return this.exceeding(inside, quantityOf(cap), (size) => limitAt(cap, size));
    for (const floor of inside) {
      const found = this.exceeding(
        [floor],
        quantityOf(cap),
        (size) => limitAt(cap, size) * namesIn(floor.what).length,
      );
      if (found) return found;
    }
    return undefined;
  }

  /** Caps on all the parts of what a floor is about, which together allow less than it needs. */
  starving(floor: LimitRule, caps: readonly LimitRule[]): LimitRule[] | undefined {
    const chosen: LimitRule[] = [];
    let left = bitsOf(floor.what);
    for (const cap of caps) {
      const bits = bitsOf(cap.what);
      if (cap.isEach || quantityOf(cap) !== quantityOf(floor) || !(left & bits)) continue;
      left &= ~bits;
      chosen.push(cap);
    }
    const allowed = (size: number): number => chosen.reduce((sum, cap) => sum + limitAt(cap, size), 0);
    const isStarved = (size: number): boolean => allowed(size) + TOLERANCE < limitAt(floor, size);
    return left === 0n && this.#sizes.every(isStarved) ? chosen : undefined;
  }
}

const namesIn: (subject: Subject) => Subject[] = indexed(eachOf);
