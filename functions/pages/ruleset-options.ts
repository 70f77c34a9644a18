// What a unit or a shared list offers, with its prices and limits.

import { type Fragment, type Html, html, optionLine, optionList, pointsText } from "#core/host/markup.ts";
import {
  type Choice,
  type Group,
  hasPoints,
  innerGroups,
  NO_LEAST_COST,
  type Option,
  ownChoices,
  type Part,
  type PerModels,
  spendingOf,
  type Unit,
} from "#core/host/models.ts";
import { listLink, type Reading, shortName, shortProse } from "./ruleset-reading.ts";
import { onlyFor } from "./ruleset-rules.ts";
import type { PageSheets } from "./ruleset-sheets.ts";

export interface Offering {
  readonly reading: Reading;
  readonly sheets: PageSheets;
  /** Absent for a shared list. */
  readonly unit?: Unit;
}

/** A shared list is a link, in place of its options. */
export function choiceList(offering: Offering, holder: Pick<Part, "options" | "takesFrom">): Fragment {
  const { reading } = offering;
  const lines = ownChoices(holder).flatMap((choice) =>
    reading.room.isFull ? [] : choiceLine(offering, choice),
  );
  const links = reading.room.each((holder.takesFrom ?? []).entries(), ([at, name]) => [
    at > 0 && ", ",
    listLink(reading, name),
  ]);
  if (links.length > 0)
    lines.push(html`<li class="shared">From the ${links.length > 1 ? "lists" : "list"} ${links}</li>`);
  return optionList(lines);
}

function choiceLine(offering: Offering, choice: Choice): Html | [] {
  const { reading, sheets, unit } = offering;
  const [name, only] = [shortName(choice.name), onlyFor(reading, choice.factions)];
  const around = (inner: Fragment): Html => {
    if (choice.kind === "group")
      return html`<li><b>${name || "Choice"}</b> <span class="soft">${groupRule(choice)}${choice.isSecret && "; secret"}</span>${only && html`<small>${only}</small>`}${inner}</li>`;
    const rule = optionRule(choice);
    return optionLine(
      [name, rule && html` <span class="soft">(${rule})</span>`],
      [costText(reading, choice, unit), ...spendingOf(reading.ruleset, choice)].filter(Boolean).join(", "),
      [only, shortProse(choice.description)].filter(Boolean).join(" "),
      inner,
    );
  };
  if (!reading.room.admits(around(false).markup.length)) return [];
  return around([choice.kind === "option" && sheets.ofPart(choice), choiceList(offering, choice)]);
}

export function range(least: number, most: number | null): string {
  if (most === null) return least === 0 ? "any number" : `${least} or more`;
  return least === most ? String(most) : least === 0 ? `up to ${most}` : `${least} to ${most}`;
}

/** Nothing if neither limit follows the size of the unit. */
function rangePerModels({ minCount, maxCount, minPerModels, maxPerModels }: Choice): string | undefined {
  if (!minPerModels && !maxPerModels) return undefined;
  const each = ({ number, per, less }: PerModels): string =>
    `${number} per ${per === 1 ? "model" : `${per} models`}${less ? `, less ${less}` : ""}`;
  const least = minPerModels ? each(minPerModels) : minCount > 0 && String(minCount);
  const most = maxPerModels
    ? each(maxPerModels)
    : maxCount !== null && (maxCount > minCount ? maxCount : least);
  if (least && least === most) return least;
  return [least && `at least ${least}`, most && `up to ${most}`].filter(Boolean).join(", ");
}

function optionRule(option: Option): string {
  const { minCount, maxCount, isDefault } = option;
  const isCompulsory = minCount > 0 && minCount === maxCount;
  const fixed = isCompulsory ? `always ${minCount}` : range(minCount, maxCount);
  const limits = rangePerModels(option) ?? (minCount === 0 && maxCount === 1 ? "" : fixed);
  return [isDefault && "default", option.isSecret && "secret", limits].filter(Boolean).join(", ");
}

function groupRule(group: Group): string {
  const { minCount, maxCount, maxCost } = group;
  const minCost = group.minCost === NO_LEAST_COST ? 0 : group.minCost;
  const cost = minCost !== 0 || maxCost !== null ? `, for ${range(minCost, maxCost)} pts in all` : "";
  const [inner, perModels] = [innerGroups(group), rangePerModels(group)];
  if (perModels || inner === 0) return `take ${perModels ?? range(minCount, maxCount)}${cost}`;
  // Each inner group uses up one of the count, whatever is taken from it.
  const own = range(Math.max(0, minCount - inner), maxCount === null ? null : Math.max(0, maxCount - inner));
  return `${inner < group.options.length ? `take ${own} of its own options, and ` : "take "}from each group as that says${cost}`;
}

export function costText(
  { ruleset }: Reading,
  { baseCost, costPerUnit }: Unit | Option,
  unit: Unit | undefined,
): string {
  if (baseCost === 0 && costPerUnit === 0) return hasPoints(ruleset) ? "free" : "";
  if (costPerUnit === 0) return pointsText(baseCost);
  if (unit?.maxCount === 1) return pointsText(Number((baseCost + costPerUnit).toPrecision(15)));
  const perModel = `${pointsText(costPerUnit)} for each model`;
  return baseCost === 0 ? perModel : `${pointsText(baseCost)} once, plus ${perModel}`;
}
