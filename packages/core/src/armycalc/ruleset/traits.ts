import { groupedBy } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import type { Game, Selector } from "./game-schema.ts";
import type { Unit } from "./model.ts";
import { eachPart, finderIn, keysOfSelector } from "./selectors.ts";

/** Gives the parts that were just read what the game file says of them. They stay the same objects, whose places are known. */
export function addTraits(units: readonly Unit[], { parts = [] }: Game): void {
  if (parts.length === 0) return;
  const entriesFor = finderIn(parts, ({ units, options, groups }) => ({ units, options, groups }));
  for (const unit of units)
    eachPart(unit, (part, keys) => {
      const given = entriesFor(keys).flatMap(
        ({ units: _units, options: _options, groups: _groups, ...traits }) => Object.entries(traits),
      );
      for (const [key, pairs] of groupedBy(given, ([name]) => name)) {
        const [values, last] = [pairs.map(([, value]) => value), pairs.at(-1)?.[1]];
        Object.assign(part, {
          [key]: Array.isArray(last) && pairs.length > 1 ? [...new Set(values.flat())] : last,
        });
      }
    });
}

const CHANGE_BYTES: number = 32;

/** One entry can be about every option, so what they come to is weighed before any is applied. */
export function canBeApplied(
  units: readonly Unit[],
  { parts = [], changes = [], rules = [] }: Game,
): boolean {
  const weights = new Map<string, number>();
  const weigh = (selector: Selector, bytes: number): void => {
    for (const key of keysOfSelector(selector)) weights.set(key, (weights.get(key) ?? 0) + bytes);
  };
  for (const { what } of changes) weigh(what, CHANGE_BYTES);
  for (const rule of rules)
    for (const sum of "other" in rule ? [] : [rule, rule.forEach])
      if (sum?.stat) weigh(sum.what, CHANGE_BYTES);
  for (const { units, options, groups, ...traits } of parts) {
    // A part that is given a tag is then in every change about that.
    const tagged = (traits.tags ?? []).reduce((sum, tag) => sum + (weights.get(`category ${tag}`) ?? 0), 0);
    weigh({ units, options, groups }, JSON.stringify(traits).length + tagged);
  }
  let bytes = 0;
  for (const unit of weights.size > 0 ? units : [])
    eachPart(unit, (_, keys) => {
      for (const key of keys) bytes += weights.get(key) ?? 0;
    });
  return bytes <= LIMITS.gameAppliedBytes;
}
