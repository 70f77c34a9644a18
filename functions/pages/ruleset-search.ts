import { clip, grouped, groupedBy, plural } from "#core/host/basics.ts";
import { type Fragment, type Html, html } from "#core/host/markup.ts";
import { profileSheet } from "#core/host/models.ts";
import { section } from "./layout.ts";
import { leafPage } from "./ruleset-frame.ts";
import { glossaryUrl } from "./ruleset-glossary.ts";
import { type Hit, hitsIn, type OptionOwner } from "./ruleset-hits.ts";
import { Paging } from "./ruleset-paging.ts";
import { factionLink, link, listLink, type Reading, shortName, unitUrl } from "./ruleset-reading.ts";
import { onlyFor } from "./ruleset-rules.ts";
import { PageSheets } from "./ruleset-sheets.ts";

const HITS_PER_PAGE: number = 30;
const MOST_OWNERS: number = 5;
const LONGEST_TEXT: number = 300;

const HEADINGS: Readonly<Record<Hit["kind"], string>> = {
  faction: "Factions",
  unit: "Units",
  list: "Shared lists",
  term: "Glossary",
  profile: "Profiles",
  option: "Options",
};

export function searchPage(reading: Reading, search: string): string {
  const hits = search ? hitsIn(reading.ruleset, search) : [];
  const paging = new Paging(hits, HITS_PER_PAGE, reading.page, { q: search });
  const sheets = new PageSheets(reading);
  const summary = search
    ? `${hits.length > 0 ? plural(hits.length, "result") : "Nothing found"} for “${search}”.`
    : "Give part of the name of a faction, a unit, an option, a profile or a special rule.";
  return leafPage(reading, {
    title: "Search",
    search,
    content: [
      html`<p class="soft">${summary}</p>`,
      paging.index(
        ({ kind }) => HEADINGS[kind],
        ({ kind }) => kind,
      ),
      [...groupedBy(paging.shown, ({ kind }) => kind)].map(([kind, found]) => {
        const lines = found.map((hit) => html`<li>${hitMarkup(reading, sheets, hit)}</li>`);
        return html`<div id="${kind}">${section(HEADINGS[kind], undefined, html`<ul class="statements">${lines}</ul>`)}</div>`;
      }),
      paging.pager(),
      sheets.glossary(),
    ],
  });
}

function ownerLink(reading: Reading, owner: OptionOwner): Html {
  return owner.kind === "unit" ? link(unitUrl(reading, owner), owner.name) : listLink(reading, owner.name);
}

function note(text: Fragment): Fragment {
  return text && html` <small>${text}</small>`;
}

function hitMarkup(reading: Reading, sheets: PageSheets, hit: Hit): Fragment {
  switch (hit.kind) {
    case "faction":
      return factionLink(reading, hit.faction);
    case "unit":
    case "list":
      return [
        ownerLink(reading, hit.owner),
        hit.owner.kind === "unit" && note(onlyFor(reading, hit.owner.factions)),
      ];
    case "option":
      return html`${shortName(hit.name)} <span class="soft">${hit.owner.kind === "list" ? "in the list" : "for"}</span> ${ownerLink(reading, hit.owner)}`;
    case "term":
      return [
        link(glossaryUrl(reading, hit.entry, hit.position), hit.name),
        note(clip(hit.entry.text, LONGEST_TEXT)),
      ];
    case "profile": {
      const links = hit.owners
        .slice(0, MOST_OWNERS)
        .map((owner, at) => [at > 0 && ", ", ownerLink(reading, owner)]);
      const more = hit.owners.length - links.length;
      return [
        sheets.draw(hit.name, profileSheet(reading.ruleset, hit)),
        links.length > 0 && note(["Used by ", links, more > 0 && ` and ${grouped(more)} more`]),
      ];
    }
  }
}
