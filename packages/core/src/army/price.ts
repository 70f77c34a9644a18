import Big from "big.js";
import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import { ambiguousUids, choicesByUid, unitsByUid } from "../ruleset/lookup.ts";
import type { Choice, Group, Option, Ruleset, Unit } from "../ruleset/model.ts";
import { nameOf } from "../ruleset/naming.ts";
import type { Spot } from "../text/source.ts";
import { grouped, quote } from "../text/wording.ts";
import { checkCount, checkGroup } from "./check-limits.ts";
import type { Pick } from "./draft.ts";
import type { PricedItem, PricedUnits } from "./priced.ts";

const ZERO: Big = new Big(0);
/** As many as a report's numbers can hold. */
const MOST_DIGITS: number = 15;

class TooLarge extends Error {}

/** The options under one unit or option while they are being priced. */
interface Level {
  readonly unit: Unit;
  /** The unit's count, which multiplies costPerUnit at every depth. */
  readonly models: number;
  readonly at: Spot | undefined;
  readonly picked: ReadonlyMap<Choice, readonly Pick[]>;
  readonly taken: PricedItem<Option>[];
}

/** Looks up, prices and checks an army's units, in exact decimals. Gives nothing if it is past a limit. */
export function priceUnits(
  picks: readonly Pick[],
  ruleset: Ruleset,
  findings: Findings,
): PricedUnits | undefined {
  const pricer = new Pricer(findings);
  const units: PricedItem<Unit>[] = [];
  let total = ZERO;
  try {
    for (const pick of picks) {
      const unit = unitsByUid(ruleset).get(pick.uid);
      if (unit) total = total.plus(pricer.unit(unit, pick, units));
      else
        findings.add("army.unknown-uid", `The ruleset has no unit with the uid ${quote(pick.uid)}.`, pick.at);
    }
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    findings.add("army.too-large", error.message, picks[0]?.at);
    return undefined;
  }
  return { units, points: toNumber(total) };
}

/** Most options are not taken, and adding their nothing would be most of the work. */
function add(a: Big, b: Big): Big {
  return b === ZERO ? a : a === ZERO ? b : a.plus(b);
}

function toNumber(points: Big): number {
  // Adding 0 turns -0 into 0.
  return points.toNumber() + 0;
}

function countOf(pick: Pick, definition: Unit | Option): number {
  return pick.count ?? Math.max(1, definition.minCount);
}

/** Each method adds what it prices to a list, and returns its exact points. */
class Pricer {
  readonly #findings: Findings;
  #items = 0;

  constructor(findings: Findings) {
    this.#findings = findings;
  }

  unit(unit: Unit, pick: Pick, units: PricedItem<Unit>[]): Big {
    const count = countOf(pick, unit);
    checkCount({ part: unit, unit, at: pick.countAt ?? pick.at }, count, this.#findings);
    const { points, options } = this.#one(unit, pick, unit, count);
    units.push({ definition: unit, count, points: toNumber(points), options });
    return points;
  }

  /** baseCost + N × costPerUnit + Σ children. */
  #one(
    definition: Unit | Option,
    pick: Pick,
    unit: Unit,
    models: number,
  ): { points: Big; options: PricedItem<Option>[] } {
    this.#spend();
    const picked = new Map<Choice, Pick[]>();
    this.#match(pick.picks, definition, picked);
    const level: Level = { unit, models, at: pick.at, picked, taken: [] };
    const { baseCost, costPerUnit } = definition;
    let points = add(
      baseCost ? new Big(baseCost) : ZERO,
      costPerUnit ? new Big(costPerUnit).times(models) : ZERO,
    );
    for (const choice of definition.options)
      points = add(points, this.#choice(choice, undefined, level).points);
    if (points.e >= MOST_DIGITS)
      throw new TooLarge(`The ${nameOf(unit)} costs more points than can be counted exactly.`);
    return { points, options: level.taken };
  }

  #match(picks: readonly Pick[], parent: Unit | Choice, picked: Map<Choice, Pick[]>): void {
    for (const pick of picks) {
      if (pick.isGroup && !pick.uid) {
        this.#match(pick.picks, parent, picked);
        continue;
      }
      const choice = choicesByUid(parent.options).get(pick.uid);
      if (!choice) {
        const message = `The ${nameOf(parent)} has no ${pick.isGroup ? "group" : "option"} with the uid ${quote(pick.uid)}.`;
        this.#findings.add("army.unknown-uid", message, pick.at);
        continue;
      }
      if (ambiguousUids(parent.options).has(pick.uid)) {
        this.#findings.add(
          "army.ambiguous-uid",
          `In the ${nameOf(parent)}, the uid ${quote(pick.uid)} is in several groups.`,
          pick.at,
        );
      }
      const earlier = picked.get(choice);
      if (earlier) earlier.push(pick);
      else picked.set(choice, [pick]);
      if (choice.kind === "group") this.#match(pick.picks, choice, picked);
    }
  }

  /** Its points, and what it adds to the count of the group that holds it. */
  #choice(choice: Choice, group: Group | undefined, level: Level): { points: Big; count: number } {
    return choice.kind === "group"
      ? { points: this.#group(choice, level), count: 1 }
      : this.#option(choice, group, level);
  }

  #group(group: Group, level: Level): Big {
    this.#spend();
    let points = ZERO;
    let count = 0;
    for (const choice of group.options) {
      const inner = this.#choice(choice, group, level);
      points = add(points, inner.points);
      count += inner.count;
    }
    checkGroup(
      { part: group, unit: level.unit, at: level.picked.get(group)?.[0]?.at ?? level.at },
      count,
      points,
      this.#findings,
    );
    return points;
  }

  /** An army may list an option more than once; its limits are on the sum. */
  #option(option: Option, group: Group | undefined, level: Level): { points: Big; count: number } {
    const picks = level.picked.get(option) ?? this.#compulsory(option, level);
    let total = ZERO;
    let totalCount = 0;
    for (const pick of picks) {
      const count = countOf(pick, option);
      if (count === 0) continue;
      const one = this.#one(option, pick, level.unit, level.models);
      const points = count === 1 ? one.points : one.points.times(count);
      level.taken.push({ definition: option, count, points: toNumber(points), options: one.options, group });
      total = add(total, points);
      totalCount += count;
    }
    const last = picks.at(-1);
    if (last)
      checkCount({ part: option, unit: level.unit, at: last.countAt ?? last.at }, totalCount, this.#findings);
    return { points: total, count: totalCount };
  }

  #compulsory(option: Option, { unit, at }: Level): Pick[] {
    if (option.minCount === 0) return [];
    const message = `The ${nameOf(option)} of the ${nameOf(unit)} is compulsory, so it is taken with a count of ${option.minCount}.`;
    this.#findings.add("army.option-added", message, at);
    return [{ uid: option.uid, isGroup: false, picks: [], at }];
  }

  #spend(): void {
    this.#items += 1;
    if (this.#items > LIMITS.armyItems) {
      throw new TooLarge(
        `The army has more than the limit of ${grouped(LIMITS.armyItems)} units, options and groups in all.`,
      );
    }
  }
}
