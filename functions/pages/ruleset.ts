import { clip, grouped, plural, revisionText } from "#core/host/basics.ts";
import { type Fragment, type Html, html, pointsText } from "#core/host/markup.ts";
import type { Ruleset } from "#core/host/models.ts";
import { mainCategory } from "#core/host/models.ts";
import type { RulesetManifest } from "#core/host/reports.ts";
import { builderPath, pathOf } from "../contract/shelves.ts";
import type { Revision } from "../stores/catalogue.ts";
import { facts, masthead, section, sitePage } from "./layout.ts";
import { publishedText, revisionActions, revisionLinks, unpublishing } from "./revision.ts";
import { rulesetIndex, unitAnchor } from "./ruleset-index.ts";
import { pagesOf } from "./ruleset-paging.ts";
import { unitEntry, unitStub } from "./unit-entry.ts";

const LONGEST_NAME: number = 500;

export function rulesetPage(
  revision: Revision,
  revisions: readonly Revision[],
  manifest: RulesetManifest,
  ruleset: Ruleset,
  wantedPage: number,
  head: Fragment,
): string {
  const pages = pagesOf(ruleset);
  const page = Math.min(pages.length, Math.max(1, Math.floor(wantedPage)));
  const shown = (pages[page - 1] ?? []).map((entry, position) => ({ ...entry, position }));
  const index = rulesetIndex(ruleset, page);
  const name = clip(ruleset.name, LONGEST_NAME);
  const scripts = (kind: string): string =>
    clip(
      manifest.scripts
        .filter((script) => script.kind === kind)
        .map((script) => `${clip(script.name, LONGEST_NAME)}${script.present ? "" : " (missing)"}`)
        .join(", "),
      5000,
    );

  return sitePage(
    `${name}, ${revisionText(ruleset.revision)}`,
    [
      masthead(
        `Ruleset · ${ruleset.uid} · ${revisionText(ruleset.revision)}`,
        name,
        revisionActions(revision),
      ),
      ruleset.description && html`<p class="lead">${clip(ruleset.description, 20_000)}</p>`,
      html`<p class="actions"><a class="button" href="${builderPath(ruleset.uid, revision === revisions[0] ? undefined : ruleset.revision)}">Build an army</a></p>`,
      facts({
        Author: clip(ruleset.author, LONGEST_NAME),
        Published: publishedText(revision),
        Units: grouped(manifest.counts.units),
        Options: grouped(manifest.counts.options),
        "Usual size": pointsText(ruleset.defaultArmySize),
        Validators: scripts("validator"),
        Displays: scripts("display"),
      }),
      revisionLinks(revision, revisions),
      unpublishing(revision),
      index,
      [...new Set(shown.map(({ unit }) => mainCategory(unit)))].map((category) => {
        const members = shown.filter(({ unit }) => mainCategory(unit) === category);
        return section(
          clip(category, 200),
          [plural(members.length, "unit"), index && html` · <a href="#index">Index</a>`],
          members.map(
            ({ unit, fits, position }) =>
              html`<div id="${unitAnchor(position)}">${fits ? unitEntry(unit, ruleset) : unitStub(unit, `/v1${pathOf(revision)}/units`)}</div>`,
          ),
        );
      }),
      pages.length > 1 && pager(page, pages.length),
    ],
    head,
  );
}

function pager(page: number, pages: number): Html {
  return html`<nav class="actions" aria-label="Pages">${page > 1 && html`<a href="?page=${page - 1}">Previous</a>`}<span>Page ${page} of ${pages}</span>${page < pages && html`<a href="?page=${page + 1}">Next</a>`}</nav>`;
}
