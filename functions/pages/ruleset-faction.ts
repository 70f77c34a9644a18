import { type Fragment, html } from "#core/host/markup.ts";
import { alliesOf, type Faction, factionsById, isFor, lineageOf, rulesFor } from "#core/host/models.ts";
import { leafPage, linkRow, spread } from "./ruleset-frame.ts";
import { buildButton, factionLink, type Reading, shortProse } from "./ruleset-reading.ts";
import { changesSection, rulesSection } from "./ruleset-rules.ts";
import { unitListing } from "./ruleset-units.ts";

export function factionPage(ofGame: Reading, faction: Faction): string {
  const reading = { ...ofGame, faction };
  const { ruleset, room } = reading;
  const lineage = lineageOf(ruleset, faction);
  const row = (label: string, factions: readonly Faction[]): Fragment =>
    linkRow(
      label,
      room.each(factions, (other) => factionLink(reading, other)),
    );
  const base = factionsById(ruleset).get(faction.basedOn ?? "");
  const kin = [
    row("Based on", base ? [base] : []),
    row("Variants", ruleset.factions?.filter(({ basedOn }) => basedOn === faction.id) ?? []),
    row("Allies", alliesOf(ruleset, faction)),
  ];
  const rules = [...rulesFor(ruleset, faction).values()];
  const sentences = html`${[
    rulesSection(
      reading,
      "Its own rules",
      rules.filter(({ factions }) => factions),
    ),
    changesSection(
      reading,
      ruleset.changes?.filter(({ when }) => when?.factions && isFor(when, lineage)) ?? [],
    ),
    rulesSection(
      reading,
      "Rules for every army",
      rules.filter(({ factions }) => !factions),
    ),
  ]}`;
  const units = ruleset.units.filter((unit) => isFor(unit, lineage));
  return leafPage(ofGame, {
    title: faction.name,
    aside: html`<p class="actions">${buildButton(reading)}${sentences.markup && html`<a class="narrow" href="#rules">Its rules</a>`}</p>`,
    content: [
      faction.description && html`<p class="lead">${shortProse(faction.description)}</p>`,
      kin,
      spread(unitListing(reading, units), sentences),
    ],
  });
}
