import { capitalised, listed } from "#core/host/basics.ts";
import { type Fragment, html } from "#core/host/markup.ts";
import {
  anyOf,
  eachOwnChoice,
  eachPart,
  hasFixedCost,
  isFor,
  keysOfPart,
  lineageOf,
  type Part,
  thumbnailsByName,
  type Unit,
  unitAsOffered,
} from "#core/host/models.ts";
import { facts, section } from "./layout.ts";
import { leafPage, linkRow, spread } from "./ruleset-frame.ts";
import { choiceList, costText, range } from "./ruleset-options.ts";
import { type Reading, shortName, shortProse, unitUrl } from "./ruleset-reading.ts";
import { changesSection, mentionsOf, rulesSection } from "./ruleset-rules.ts";
import { PageSheets } from "./ruleset-sheets.ts";
import { priceText } from "./ruleset-units.ts";

export function unitPage(reading: Reading, asListed: Unit): string {
  const unit = unitAsOffered(reading.ruleset, reading.faction, asListed);
  // Rules count a unit under its category after changes, but changes look at the one before.
  const before = keysOfPart(unit.isAllied ? unit : asListed, "", unit.uid).filter((key) => key !== "army");
  const { rules, changes } = mentionsOf(reading, keysOf(unit), new Set(before));
  const sheets = new PageSheets(reading);
  const sheet = html`${sheets.ofPart(unit)}`;
  const options = choiceList({ reading, sheets, unit }, unit);
  const picture = thumbnailsByName(reading.ruleset).get(unit.thumbnail);
  const [price, own] = [priceText(reading, unit), costText(reading, unit, unit)];
  const isSaid = hasFixedCost(unit) || own === "free" || !own || price === `from ${own}`;
  return leafPage(reading, {
    title: unit.name,
    aside: price && html`<p class="total tariff"><b>${price}</b></p>`,
    content: [
      html`<div class="portrait">${picture && html`<img src="/${picture.path}" alt="" width="64" height="64">`}${unit.description && html`<p class="lead">${shortProse(unit.description)}</p>`}</div>`,
      facts({
        Category: listed(unit.categories, shortName),
        Models: unit.sizes
          ? listed(unit.sizes, String, "or")
          : capitalised(range(unit.minCount, unit.maxCount)),
        [options ? "Before options" : "Price"]: isSaid ? undefined : own,
        "May join": unit.joins && shortProse(anyOf(unit.joins)),
      }),
      offeredBy(reading, asListed),
      spread(
        [
          sheet.markup && section("Profile", undefined, html`<div class="card profiles">${sheet}</div>`),
          options && section("Options", undefined, html`<div class="card choices">${options}</div>`),
        ],
        [changesSection(reading, changes), rulesSection(reading, "Rules", rules), sheets.glossary(changes)],
      ),
    ],
  });
}

/** Of a shared list's options only the narrowest key counts, since the list's page has what holds for every copy. */
function keysOf(unit: Unit): ReadonlySet<string> {
  const [own, keys] = [new Set<Part>([unit]), new Set<string>()];
  eachOwnChoice(unit, (choice) => own.add(choice));
  eachPart(unit, (part, ways) => {
    for (const key of ways) if (own.has(part) || key.startsWith(`${part.kind} ${unit.uid}/`)) keys.add(key);
  });
  return keys;
}

function offeredBy(reading: Reading, unit: Unit): Fragment {
  const { ruleset, room } = reading;
  const links = room.each(
    (ruleset.factions ?? []).filter((faction) => isFor(unit, lineageOf(ruleset, faction))),
    (faction) =>
      html`<a href="${unitUrl({ ...reading, faction }, unit)}"${faction === reading.faction && html` aria-current="page"`}>${shortName(faction.name)}</a>`,
  );
  return linkRow("Factions", links);
}
