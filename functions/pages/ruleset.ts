import { type Fragment, type Html, html } from "#core/render/html.ts";
import { pointsText } from "#core/render/roster.ts";
import { statTable } from "#core/render/stats.ts";
import { optionLine, optionList, unitCard } from "#core/render/unit-card.ts";
import { categoryOrder, mainCategory, thumbnailsByName } from "#core/ruleset/lookup.ts";
import type { RulesetManifest } from "#core/ruleset/manifest.ts";
import {
  type Choice,
  eachChoice,
  type Group,
  type Option,
  type Ruleset,
  type Unit,
} from "#core/ruleset/model.ts";
import { clip, grouped, plural } from "#core/text/wording.ts";
import type { Revision } from "../stores/catalogue.ts";
import { facts, masthead, section, sitePage } from "./layout.ts";
import { publishedText, revisionActions, revisionLinks } from "./revision.ts";

const UNITS_PER_PAGE: number = 100;

export function rulesetPage(
  revision: Revision,
  revisions: readonly Revision[],
  manifest: RulesetManifest,
  ruleset: Ruleset,
  wantedPage: number,
): string {
  const order = categoryOrder(ruleset);
  const units = ruleset.units.toSorted(
    (a, b) => (order.get(mainCategory(a)) ?? 0) - (order.get(mainCategory(b)) ?? 0),
  );
  const pages = Math.max(1, Math.ceil(units.length / UNITS_PER_PAGE));
  const page = Math.min(pages, Math.max(1, Math.floor(wantedPage)));
  const shown = units.slice((page - 1) * UNITS_PER_PAGE, page * UNITS_PER_PAGE);
  const scripts = (kind: string): string =>
    manifest.scripts
      .filter((script) => script.kind === kind)
      .map(({ name, present }) => (present ? name : `${name} (missing)`))
      .join(", ");

  return sitePage(`${ruleset.name}, revision ${ruleset.revision}`, [
    masthead(
      `Ruleset · ${ruleset.uid} · revision ${ruleset.revision}`,
      ruleset.name,
      revisionActions(revision),
    ),
    ruleset.description && html`<p class="lead">${clip(ruleset.description, 20_000)}</p>`,
    facts({
      Author: ruleset.author,
      Published: publishedText(revision),
      Units: grouped(manifest.counts.units),
      Options: grouped(manifest.counts.options),
      "Usual size": pointsText(ruleset.defaultArmySize),
      Validators: scripts("validator"),
      Displays: scripts("display"),
    }),
    revisionLinks(revision, revisions),
    [...new Set(shown.map(mainCategory))].map((category) => {
      const members = shown.filter((unit) => mainCategory(unit) === category);
      return section(
        category,
        plural(members.length, "unit"),
        members.map((unit) => card(unit, ruleset)),
      );
    }),
    pages > 1 && pager(page, pages),
  ]);
}

function pager(page: number, pages: number): Html {
  return html`<nav class="actions" aria-label="Pages">${page > 1 && html`<a href="?page=${page - 1}">Previous</a>`}<span>Page ${page} of ${pages}</span>${page < pages && html`<a href="?page=${page + 1}">Next</a>`}</nav>`;
}

function card(unit: Unit, ruleset: Ruleset): Html {
  const options: Option[] = [];
  eachChoice(unit.options, (choice) => choice.kind === "option" && options.push(choice));
  const picture = thumbnailsByName(ruleset).get(unit.thumbnail);
  const models = unit.maxCount === 1 ? "" : `${range(unit.minCount, unit.maxCount)} models.`;
  return unitCard({
    title: unit.name,
    price: costText(unit, unit),
    description: [models, unit.description].filter(Boolean).join(" "),
    pictureUrl: picture && `/${picture.path}`,
    stats: statTable(unit, options, ruleset.displayFields),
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

function groupRule({ minCount, maxCount, minCost, maxCost }: Group): string {
  const cost = (minCost !== 0 || maxCost !== null) && `, for ${range(minCost, maxCost)} pts`;
  return `take ${range(minCount, maxCount)}${cost || ""}`;
}

function costText({ baseCost, costPerUnit }: Unit | Option, unit: Unit): string {
  if (baseCost === 0 && costPerUnit === 0) return "free";
  const perModel = `${pointsText(costPerUnit)}${unit.maxCount === 1 ? "" : " a model"}`;
  return costPerUnit === 0 ? pointsText(baseCost) : baseCost === 0 ? perModel : `${baseCost} + ${perModel}`;
}
