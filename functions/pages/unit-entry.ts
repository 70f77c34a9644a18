import { capitalised, clip } from "#core/host/basics.ts";
import {
  type Fragment,
  type Html,
  html,
  NO_SHEET,
  optionLine,
  optionList,
  pointsText,
  unitCard,
} from "#core/host/markup.ts";
import {
  type Choice,
  eachChoice,
  type Group,
  hasFixedCost,
  innerGroups,
  leastCost,
  NO_LEAST_COST,
  type Option,
  type Ruleset,
  sheetOf,
  thumbnailsByName,
  type Unit,
} from "#core/host/models.ts";

/** A unit on its ruleset's page, with all that it can take. */
export function unitEntry(unit: Unit, ruleset: Ruleset): Html {
  const options: Option[] = [];
  eachChoice(unit.options, (choice) => choice.kind === "option" && options.push(choice));
  const picture = thumbnailsByName(ruleset).get(unit.thumbnail);
  const models = unit.maxCount === 1 ? "" : `${capitalised(range(unit.minCount, unit.maxCount))} models.`;
  const least = leastCost(unit);
  const isFixed = hasFixedCost(unit);
  const price = least === undefined ? "varies" : `${isFixed ? "" : "from "}${pointsText(least)}`;
  const own =
    !isFixed &&
    (unit.baseCost !== 0 || unit.costPerUnit !== 0) &&
    `${capitalised(costText(unit, unit))}${unit.options.length > 0 ? ", before options" : ""}.`;
  return unitCard({
    title: unit.name,
    price,
    description: [models, own, unit.description].filter(Boolean).join(" "),
    pictureUrl: picture && `/${picture.path}`,
    sheet: sheetOf(ruleset, [unit, ...options]),
    termUrl: () => "#",
    options: choiceList(unit.options, unit),
  });
}

function choiceList(choices: readonly Choice[], unit: Unit): Fragment {
  return optionList(
    choices.map((choice) => {
      const inner = choiceList(choice.options, unit);
      if (choice.kind === "group")
        return html`<li><b>${choice.name || "Choice"}</b> <span class="soft">${groupRule(choice)}</span>${inner}</li>`;
      const { name, minCount, maxCount, description } = choice;
      const rule =
        minCount === 0 && maxCount === 1
          ? ""
          : minCount > 0 && minCount === maxCount
            ? `always ${minCount}`
            : range(minCount, maxCount);
      return optionLine(
        [name, rule && html` <span class="soft">(${rule})</span>`],
        costText(choice, unit),
        description,
        inner,
      );
    }),
  );
}

function range(least: number, most: number | null): string {
  if (most === null) return least === 0 ? "any number" : `${least} or more`;
  return least === most ? String(most) : least === 0 ? `up to ${most}` : `${least} to ${most}`;
}

function groupRule(group: Group): string {
  const { minCount, maxCount, maxCost } = group;
  const minCost = group.minCost === NO_LEAST_COST ? 0 : group.minCost;
  const cost = minCost !== 0 || maxCost !== null ? `, for ${range(minCost, maxCost)} pts in all` : "";
  const inner = innerGroups(group);
  if (inner === 0) return `take ${range(minCount, maxCount)}${cost}`;
  // Each inner group uses up one of the count, whatever is taken from it.
  const own = range(Math.max(0, minCount - inner), maxCount === null ? null : Math.max(0, maxCount - inner));
  return `${inner < group.options.length ? `take ${own} of its own options, and ` : "take "}from each group as that says${cost}`;
}

function costText({ baseCost, costPerUnit }: Unit | Option, { maxCount }: Unit): string {
  if (baseCost === 0 && costPerUnit === 0) return "free";
  if (costPerUnit === 0) return pointsText(baseCost);
  if (maxCount === 1) return pointsText(Number((baseCost + costPerUnit).toPrecision(15)));
  const perModel = `${pointsText(costPerUnit)} for each model`;
  return baseCost === 0 ? perModel : `${pointsText(baseCost)} once, plus ${perModel}`;
}

/** In place of a unit that no page can hold. */
export function unitStub(unit: Unit, unitsUrl: string): Html {
  return unitCard({
    title: clip(unit.name, 200),
    price: "",
    description: clip(unit.description, 2000),
    pictureUrl: undefined,
    sheet: NO_SHEET,
    termUrl: () => "#",
    options: html`<p class="soft">This unit is too large for a page. <a href="${unitsUrl}">The ruleset as JSON</a> has all of it.</p>`,
  });
}
