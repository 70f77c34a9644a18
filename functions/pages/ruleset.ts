import { clip, grouped, groupedBy, plural, revisionText } from "#core/host/basics.ts";
import { type Fragment, html, pointsText } from "#core/host/markup.ts";
import {
  type Faction,
  factionsById,
  hasPoints,
  lineageOf,
  playableFactions,
  rulesFor,
} from "#core/host/models.ts";
import type { RulesetManifest } from "#core/host/reports.ts";
import type { Revision } from "../stores/catalogue.ts";
import { facts, masthead, section, sitePage } from "./layout.ts";
import { publishedText, revisionActions, revisionLinks, unpublishing } from "./revision.ts";
import { linkRow, overflowNote, searchForm } from "./ruleset-frame.ts";
import { buildButton, factionLink, leafUrl, listLink, type Reading } from "./ruleset-reading.ts";
import { rulesSection } from "./ruleset-rules.ts";
import { unitListing } from "./ruleset-units.ts";

const LONGEST_NAME: number = 500;
const LONGEST_BLURB: number = 120;

export function rulesetPage(
  reading: Reading,
  revisions: readonly Revision[],
  manifest: RulesetManifest,
  head: Fragment,
): string {
  const { revision, ruleset, room } = reading;
  const { factions = [], glossary = [], lists = [] } = ruleset;
  const name = clip(ruleset.name, LONGEST_NAME);
  const scripts = (kind: string): string =>
    clip(
      manifest.scripts
        .filter((script) => script.kind === kind)
        .map((script) => `${clip(script.name, LONGEST_NAME)}${script.present ? "" : " (missing)"}`)
        .join(", "),
      5000,
    );

  const contents =
    factions.length > 0 ? factionsSection(reading, factions) : unitListing(reading, ruleset.units);
  const rules = rulesSection(reading, "Rules for every army", [...rulesFor(ruleset).values()]);
  const listLinks = room.each(lists, (list) => listLink(reading, list.name));

  return sitePage(
    `${name}, ${revisionText(ruleset.revision)}`,
    [
      masthead(
        `Ruleset · ${ruleset.uid} · ${revisionText(ruleset.revision)}`,
        name,
        revisionActions(revision),
      ),
      ruleset.description && html`<p class="lead">${clip(ruleset.description, 20_000)}</p>`,
      html`<p class="actions">${buildButton(reading)}${glossary.length > 0 && html`<a class="button quiet" href="${leafUrl(reading, "glossary")}">Glossary</a>`}</p>`,
      facts({
        Author: clip(ruleset.author, LONGEST_NAME),
        Published: publishedText(revision),
        Units: grouped(manifest.counts.units),
        Options: grouped(manifest.counts.options),
        "Usual size": hasPoints(ruleset) ? pointsText(ruleset.defaultArmySize) : undefined,
        Validators: scripts("validator"),
        Displays: scripts("display"),
      }),
      revisionLinks(revision, revisions),
      unpublishing(revision),
      searchForm(reading),
      linkRow("Shared lists", listLinks),
      overflowNote(reading),
      contents,
      rules,
    ],
    head,
  );
}

/** A card for each that is based on no other, with all that go back to it. */
function factionsSection(reading: Reading, factions: readonly Faction[]): Fragment {
  const { ruleset, room } = reading;
  const rootOf = (faction: Faction): Faction =>
    factionsById(ruleset).get([...lineageOf(ruleset, faction)].at(-1) ?? "") ?? faction;
  const cards = room.each(groupedBy(factions, rootOf), ([root, family]) => {
    const variants = family
      .filter((faction) => faction !== root)
      .map((faction) => html`<li>${factionLink(reading, faction)}</li>`);
    return html`<div class="card family"><h3>${factionLink(reading, root)}</h3>${root.description && html`<p>${clip(root.description, LONGEST_BLURB)}</p>`}${variants.length > 0 && html`<ul aria-label="Based on it">${variants}</ul>`}</div>`;
  });
  return section(
    "Factions",
    plural(playableFactions(ruleset).length, "faction"),
    html`<div class="shelf">${cards}</div>`,
  );
}
