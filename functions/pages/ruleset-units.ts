// Units as a faction has them, and in lists.

import { groupedBy, plural } from "#core/host/basics.ts";
import { type Fragment, html, pointsText } from "#core/host/markup.ts";
import {
  categoryOrder,
  hasFixedCost,
  hasPoints,
  leastCost,
  mainCategory,
  type Unit,
  unitAsOffered,
} from "#core/host/models.ts";
import { section } from "./layout.ts";
import { Paging } from "./ruleset-paging.ts";
import { link, type Reading, shortName, unitUrl } from "./ruleset-reading.ts";

/** Links that people hold count on it, and on `unitAnchor`. */
const UNITS_PER_PAGE: number = 100;

function unitAnchor(position: number): string {
  return `unit-${position + 1}`;
}

export function priceText({ ruleset }: Reading, unit: Unit): string {
  const least = leastCost(unit);
  if (!hasPoints(ruleset, least)) return "";
  return least === undefined ? "varies" : `${hasFixedCost(unit) ? "" : "from "}${pointsText(least)}`;
}

/** A line for each, by category. Pages are cut before changes are made, so that only one page's units need those. */
export function unitListing(reading: Reading, units: readonly Unit[]): Fragment {
  const { ruleset, faction, page } = reading;
  const rank = (unit: Unit): number => categoryOrder(ruleset).get(mainCategory(unit)) ?? Number.MAX_VALUE;
  const paging = new Paging(
    units.toSorted((a, b) => rank(a) - rank(b)),
    UNITS_PER_PAGE,
    page,
    faction && { id: faction.id },
  );
  const lines = paging.shown
    .map((listed, position) => ({ unit: unitAsOffered(ruleset, faction, listed), position }))
    .sort((a, b) => rank(a.unit) - rank(b.unit));
  const sections = [...groupedBy(lines, ({ unit }) => mainCategory(unit))].map(([category, members]) =>
    section(
      shortName(category),
      plural(members.length, "unit"),
      html`<ul class="roll">${members.map(
        ({ unit, position }) =>
          html`<li class="line" id="${unitAnchor(position)}">${link(unitUrl(reading, unit), unit.name)} <span class="points">${priceText(reading, unit)}</span></li>`,
      )}</ul>`,
    ),
  );
  return html`<div id="index">${paging.index(mainCategory, (_, position) => unitAnchor(position))}${sections}${paging.pager()}</div>`;
}
