import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import { costRanges, countRange, type Range } from "./cost-range.ts";
import {
  type Choice,
  eachChoice,
  type Group,
  innerGroups,
  NO_LEAST_COST,
  type Option,
  type Unit,
} from "./model.ts";
import { nameOf } from "./naming.ts";
import type { Origins } from "./read-units.ts";

/** The bounds are worked out in floating point, which must not decide a close case. */
const TOLERANCE: number = 1e-6;

export function checkLimits(units: readonly Unit[], origins: Origins, findings: Findings): void {
  for (const unit of units) {
    const costOf = costRanges(unit);
    const check = (part: Unit | Choice): void => {
      const crossed = crossedLimits(part);
      const unreachable = crossed ? undefined : unreachableLimit(part, costOf);
      if (crossed)
        findings.add("ruleset.min-above-max", `The ${nameOf(part)} has ${crossed}.`, origins.get(part));
      if (part.kind === "group") {
        checkInnerGroups(part, origins, findings);
        checkBarredDiscounts(part, unit, origins, findings);
      }
      if (unreachable)
        findings.add("ruleset.unreachable-limit", `The ${nameOf(part)} ${unreachable}.`, origins.get(part));
    };
    check(unit);
    eachChoice(unit.options, check);
    checkDiscounts(unit, origins, findings);
  }
}

function checkInnerGroups(group: Group, origins: Origins, findings: Findings): void {
  const inner = innerGroups(group);
  if (inner === 0 || (group.minCount === 0 && group.maxCount === null)) return;
  findings.add(
    "ruleset.group-of-groups",
    () =>
      `The limit on the count of the ${nameOf(group)} does not reach into the groups that it holds: a group counts as one, however many of its options are taken, or none.`,
    origins.get(group),
  );
}

function checkDiscounts(unit: Unit, origins: Origins, findings: Findings): void {
  if (unit.costPerUnit < 0 && unit.maxCount === null) {
    const message = (): string =>
      `Each model of the ${nameOf(unit)} lowers the points, and the unit has no maxCount.`;
    findings.add("ruleset.unlimited-discount", message, origins.get(unit));
  }
  // A group's minCost limits every discount in it.
  const visit = (holder: Unit | Choice): void => {
    for (const choice of holder.options) {
      if (choice.kind === "option" || choice.minCost === NO_LEAST_COST) visit(choice);
      if (choice.kind === "group" || (holder.kind === "group" && holder.maxCount !== null)) continue;
      if (choice.maxCount !== null || priceRange(choice, unit).least >= -TOLERANCE) continue;
      const message = (): string =>
        `The ${nameOf(choice)} is a discount with no maxCount, so it can be taken again and again.`;
      findings.add("ruleset.unlimited-discount", message, origins.get(choice));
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
    if (option.options.length > 0 || priceRange(option, unit).most >= Math.min(0, group.minCost) - TOLERANCE)
      continue;
    findings.add(
      "ruleset.unreachable-limit",
      () =>
        `The ${nameOf(option)} is a discount that can never be taken: the ${nameOf(group)} has minCost ${group.minCost}.`,
      origins.get(option),
      `Give the group a minCost of ${rounded(priceRange(option, unit).least)} or less.`,
    );
  }
}

function crossedLimits(part: Unit | Choice): string | undefined {
  if (part.maxCount !== null && part.minCount > part.maxCount)
    return `minCount ${part.minCount} above maxCount ${part.maxCount}`;
  if (part.kind === "group" && part.maxCost !== null && part.minCost > part.maxCost)
    return `minCost ${part.minCost} above maxCost ${part.maxCost}`;
  return undefined;
}

function unreachableLimit(part: Unit | Choice, costOf: (group: Group) => Range): string | undefined {
  if (part.kind === "group") return unreachableCount(part) ?? unreachableCost(part, costOf(part));
  return part.maxCount === 0 ? "has maxCount 0, so it can never be taken" : undefined;
}

function unreachableCount(group: Group): string | undefined {
  const ranges = group.options.map(countRange);
  const least = ranges.reduce((sum, range) => sum + range.least, 0);
  const most = ranges.reduce((sum, range) => sum + range.most, 0);
  if (most < group.minCount)
    return `has minCount ${group.minCount}, but its ${innerGroups(group) ? "options and groups" : "options"} add up to at most ${most}`;
  if (group.maxCount !== null && least > group.maxCount)
    return `has maxCount ${group.maxCount}, but its compulsory options${innerGroups(group) ? " and its groups" : ""} add up to ${least}`;
  return undefined;
}

function rounded(cost: number): number {
  return Number(cost.toFixed(6));
}

function unreachableCost(group: Group, { least, most }: Range): string | undefined {
  if (most < group.minCost - TOLERANCE)
    return `has minCost ${group.minCost}, but can cost at most ${rounded(most)}`;
  if (group.maxCost !== null && least > group.maxCost + TOLERANCE)
    return `has maxCost ${group.maxCost}, but costs at least ${rounded(least)}`;
  return undefined;
}
