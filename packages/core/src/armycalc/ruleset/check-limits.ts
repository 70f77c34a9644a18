import type { Findings } from "../../findings/findings.ts";
import type { Args } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import { countFor, variablesOf } from "./changes.ts";
import { costRanges, countRange, type Range } from "./cost-range.ts";
import type { Game, GameChange } from "./game-schema.ts";
import {
  eachChoice,
  type Group,
  innerGroups,
  NO_LEAST_COST,
  type Option,
  type Part,
  type Unit,
} from "./model.ts";
import { partOf } from "./naming.ts";
import type { Origins } from "./read-units.ts";

/** The bounds are worked out in floating point, which must not decide a close case. */
const TOLERANCE: number = 1e-6;

const MOVING: readonly GameChange["change"][] = ["points", "perModel", "min", "max", "maxPoints"];

type UnreachableArgs = Args<"ruleset.unreachable-limit">;

export function checkLimits(
  units: readonly Unit[],
  game: Pick<Game, "changes">,
  origins: Origins,
  findings: Findings,
): void {
  for (const unit of units) {
    const costOf = costRanges(unit);
    const parts = game.changes && variablesOf(game, unit).parts;
    // What a change can move is not out of reach.
    const isMoved = (part: Part): boolean =>
      parts?.get(part)?.some(({ change }) => MOVING.includes(change)) ||
      (Boolean(parts?.has(part)) && part.options.some(isMoved));
    const check = (part: Part): void => {
      const crossed = crossedLimits(part);
      const unreachable =
        crossed || isMoved(part) ? undefined : unreachableLimit(atLeastSize(part, unit), part, costOf);
      if (crossed)
        findings.add("ruleset.min-above-max", { part: partOf(part), ...crossed }, origins.get(part));
      if (part.kind === "group") {
        if (innerGroups(part) > 0 && (part.minCount !== 0 || part.maxCount !== null))
          findings.add("ruleset.group-of-groups", () => ({ part: partOf(part) }), origins.get(part));
        checkBarredDiscounts(part, unit, origins, findings);
      }
      if (unreachable) findings.add("ruleset.unreachable-limit", unreachable, origins.get(part));
    };
    check(unit);
    eachChoice(unit.options, check);
    checkDiscounts(unit, origins, findings);
  }
}

function checkDiscounts(unit: Unit, origins: Origins, findings: Findings): void {
  if (unit.costPerUnit < 0 && unit.maxCount === null)
    findings.add("ruleset.unlimited-discount", { part: partOf(unit) }, origins.get(unit));
  // A group's minCost limits every discount in it.
  const visit = (holder: Part): void => {
    for (const choice of holder.options) {
      if (choice.kind === "option" || choice.minCost === NO_LEAST_COST) visit(choice);
      if (
        choice.kind === "group" ||
        (holder.kind === "group" && (holder.maxCount !== null || holder.maxPerModels))
      )
        continue;
      if (choice.maxCount !== null || choice.maxPerModels || priceRange(choice, unit).least >= -TOLERANCE)
        continue;
      findings.add("ruleset.unlimited-discount", { part: partOf(choice) }, origins.get(choice));
    }
  };
  visit(unit);
}

/** Of one of an option, without those under it. */
function priceRange({ baseCost, costPerUnit }: Option, unit: Unit): Range {
  const prices = [unit.minCount, unit.maxCount ?? LIMITS.largestNumber].map(
    (models) => baseCost + models * costPerUnit,
  );
  return { least: Math.min(...prices), most: Math.max(...prices) };
}

/** Where nothing can be taken beside a discount to make up for it, the group's minCost bars it. */
function checkBarredDiscounts(group: Group, unit: Unit, origins: Origins, findings: Findings): void {
  const options = group.options.filter((choice) => choice.kind === "option");
  if (options.length < group.options.length) return;
  const mayCost = (option: Option): boolean => option.options.length > 0 || priceRange(option, unit).most > 0;
  if (group.maxCount !== 1 && options.some(mayCost)) return;
  for (const option of options) {
    const { least, most } = priceRange(option, unit);
    if (option.options.length > 0 || most >= Math.min(0, group.minCost) - TOLERANCE) continue;
    const args = (): UnreachableArgs => ({
      cause: "discount",
      part: partOf(option),
      group: partOf(group),
      limit: group.minCost,
      reach: rounded(least),
    });
    findings.add("ruleset.unreachable-limit", args, origins.get(option));
  }
}

function crossedLimits(part: Part): Omit<Args<"ruleset.min-above-max">, "part"> | undefined {
  if (part.maxCount !== null && part.minCount > part.maxCount)
    return { of: "Count", min: part.minCount, max: part.maxCount };
  if (part.kind === "group" && part.maxCost !== null && part.minCost > part.maxCost)
    return { of: "Cost", min: part.minCost, max: part.maxCost };
  return undefined;
}

/** Its least count in the smallest unit. */
function atLeastSize({ minPerModels, minCount }: Part, unit: Unit): number {
  return minPerModels ? countFor(minPerModels, Math.max(1, unit.minCount)) : minCount;
}

function unreachableLimit(
  minCount: number,
  part: Part,
  costOf: (group: Group) => Range,
): UnreachableArgs | undefined {
  if (part.kind !== "group") return part.maxCount === 0 ? { cause: "never", part: partOf(part) } : undefined;
  const ranges = part.options.map(countRange);
  const least = ranges.reduce((sum, range) => sum + range.least, 0);
  const most = ranges.reduce((sum, range) => sum + range.most, 0);
  const hasGroups = innerGroups(part) > 0;
  if (most < minCount)
    return { cause: "minCount", part: partOf(part), limit: minCount, reach: most, hasGroups };
  if (part.maxCount !== null && least > part.maxCount)
    return { cause: "maxCount", part: partOf(part), limit: part.maxCount, reach: least, hasGroups };
  const cost = costOf(part);
  if (cost.most < part.minCost - TOLERANCE)
    return { cause: "minCost", part: partOf(part), limit: part.minCost, reach: rounded(cost.most) };
  if (part.maxCost !== null && cost.least > part.maxCost + TOLERANCE)
    return { cause: "maxCost", part: partOf(part), limit: part.maxCost, reach: rounded(cost.least) };
  return undefined;
}

function rounded(cost: number): number {
  return Number(cost.toFixed(6));
}
