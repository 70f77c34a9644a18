// Pricing looks up and adds up, in exact decimals. What is wrong with an army is for check-items.ts to say.

import Big from "big.js";
import { indexed } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import { grouped } from "../../text/wording.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import type { Choice, Group, Option, Ruleset, Unit } from "../ruleset/model.ts";
import { nameOf } from "../ruleset/naming.ts";
import type { Pick } from "./draft.ts";
import type { Picked } from "./match.ts";
import { match } from "./match.ts";
import type { PricedItem, PricedUnits, Stray, Tally } from "./priced.ts";

const ZERO: Big = new Big(0);
const NONE: readonly never[] = [];
const NO_PICKS: Picked = new Map();

/** Ends the pricing of an army that is past a limit, which its message names. */
export class PastLimit extends Error {}

/** The options under one unit or option while they are being priced. */
interface Level {
  readonly unit: Unit;
  /** The unit's count, which multiplies costPerUnit at every depth. */
  readonly models: number;
  readonly picked: Picked;
  readonly options: PricedItem<Option>[];
  readonly tallies: Tally[];
}

interface Sum {
  readonly points: Big;
  readonly count: number;
}

type Inner = Omit<PricedItem, "definition" | "count" | "points" | "groups" | "group" | "pick">;

/** The positions of the choices that count whether or not they are picked. */
const alwaysPriced = indexed((choices: readonly Choice[]) =>
  [...choices.keys()].filter(
    (position) => choices[position]?.kind === "group" || choices[position]?.minCount,
  ),
);

const ownCosts = indexed(({ baseCost, costPerUnit }: Unit | Option) =>
  [baseCost, costPerUnit].map((cost) => (cost ? new Big(cost) : ZERO)),
);

export function priceUnits(picks: readonly Pick[], ruleset: Ruleset): PricedUnits | PastLimit {
  return withinLimits((pricer) => {
    let total = ZERO;
    const listed = picks.map((pick) => {
      const unit = unitsByUid(ruleset).get(pick.uid);
      if (!unit) return { pick, item: undefined };
      const count = countOf(pick, unit);
      const { points, inner } = pricer.one(unit, pick, unit, count);
      total = add(total, points);
      return { pick, item: itemOf(unit, pick, count, points, NONE, inner) };
    });
    return { points: toNumber(total), units: listed.flatMap(({ item }) => item ?? []), listed };
  });
}

/** What one of an option costs in a unit of so many models, with what is picked under it. */
export function priceOfOne(option: Option, pick: Pick, unit: Unit, models: number): number | undefined {
  const points = withinLimits((pricer) => toNumber(pricer.one(option, pick, unit, models).points));
  return points instanceof PastLimit ? undefined : points;
}

function withinLimits<T>(work: (pricer: Pricer) => T): T | PastLimit {
  try {
    return work(new Pricer());
  } catch (error) {
    if (error instanceof PastLimit) return error;
    throw error;
  }
}

/** Most costs are absent, and adding their nothing would be most of the work. */
function add(a: Big, b: Big): Big {
  return b === ZERO ? a : a === ZERO ? b : a.plus(b);
}

/** A spreadsheet stores a third to 15 digits, and three of those are one. */
function settled(points: Big): Big {
  const decimals = points.c.length - points.e - 1;
  return decimals > 9 && points.minus(points.round(6)).abs().lt("1e-9") ? points.round(6) : points;
}

export function toNumber(points: Big): number {
  // Adding 0 turns -0 into 0.
  return points === ZERO ? 0 : settled(points).toNumber() + 0;
}

function countOf(pick: Pick | undefined, definition: Unit | Option): number {
  return pick?.count ?? Math.max(1, definition.minCount);
}

function itemOf<Definition extends Unit | Option>(
  definition: Definition,
  pick: Pick | undefined,
  count: number,
  points: Big,
  groups: readonly Group[],
  { options, tallies, strays }: Inner,
): PricedItem<Definition> {
  return {
    definition,
    count,
    points: toNumber(points),
    groups,
    group: groups.at(-1),
    options,
    pick,
    tallies,
    strays,
  };
}

const NOTHING_INSIDE: Inner = { options: NONE, tallies: NONE, strays: NONE };

/** Prices within the limits on one army. */
class Pricer {
  #items = 0;
  #characters = 0;

  /** baseCost + N × costPerUnit + Σ children. */
  one(
    definition: Unit | Option,
    pick: Pick | undefined,
    unit: Unit,
    models: number,
  ): { points: Big; inner: Inner } {
    this.#spend(definition.uid.length + definition.name.length);
    const [base = ZERO, perModel = ZERO] = ownCosts(definition);
    let points = add(base, perModel === ZERO ? ZERO : perModel.times(models));
    let inner = NOTHING_INSIDE;
    if (definition.options.length > 0 || pick?.picks.length) {
      const level: Level = {
        unit,
        models,
        picked: pick?.picks.length ? new Map() : NO_PICKS,
        options: [],
        tallies: [],
      };
      const strays: Stray[] = [];
      match(pick?.picks ?? NONE, definition, definition, level.picked, strays);
      points = add(points, this.#choices(definition, NONE, level).points);
      inner = { options: level.options, tallies: level.tallies, strays };
    }
    if (points.e >= LIMITS.pointsDigits) {
      throw new PastLimit(
        `The ${nameOf(unit)} costs more points than can be counted exactly; the limit is ${LIMITS.pointsDigits} digits.`,
      );
    }
    return { points, inner };
  }

  /** The points and the count of a holder's choices. Options that are not taken are not even visited. */
  #choices(holder: Unit | Choice, groups: readonly Group[], level: Level): Sum {
    const total = { points: ZERO, count: 0 };
    if (holder.options.length === 0) return total;
    const picked = level.picked.get(holder);
    const always = alwaysPriced(holder.options);
    for (const position of picked
      ? [...new Set([...always, ...picked.keys()])].sort((a, b) => a - b)
      : always) {
      const [choice, picks = NONE] = [holder.options[position], picked?.get(position)];
      if (!choice) continue;
      if (choice.kind === "group") this.#spend(0);
      const { points, count } =
        choice.kind === "group"
          ? this.#choices(choice, [...groups, choice], level)
          : this.#option(choice, picks, groups, level);
      level.tallies.push({ choice, count, points: settled(points), groups, picks });
      total.points = add(total.points, points);
      total.count += choice.kind === "group" ? 1 : count;
    }
    return total;
  }

  /** An army may list an option more than once, or omit one that is compulsory. */
  #option(option: Option, picks: readonly Pick[], groups: readonly Group[], level: Level): Sum {
    const total = { points: ZERO, count: 0 };
    for (const pick of picks.length > 0 ? picks : [undefined]) {
      const count = countOf(pick, option);
      if (count === 0) continue;
      for (const { uid } of groups) this.#characters += uid.length;
      const one = this.one(option, pick, level.unit, level.models);
      const points = count === 1 ? one.points : one.points.times(count);
      level.options.push(itemOf(option, pick, count, points, groups, one.inner));
      total.points = add(total.points, points);
      total.count += count;
    }
    return total;
  }

  #spend(characters: number): void {
    this.#items += 1;
    this.#characters += characters;
    if (this.#characters > LIMITS.armyCharacters) {
      throw new PastLimit(
        `The names and uids of the army's units and options have more than the limit of ${grouped(LIMITS.armyCharacters)} characters in all.`,
      );
    }
    if (this.#items > LIMITS.armyItems) {
      throw new PastLimit(
        `The army has more than the limit of ${grouped(LIMITS.armyItems)} units, options and groups in all.`,
      );
    }
  }
}
