import { type Fragment, type Html, html } from "#core/render/html.ts";
import { plural } from "#core/text/wording.ts";
import { COLLECTIONS, pathOf } from "../http/urls.ts";
import type { Revision, Shelf } from "../stores/catalogue.ts";
import type { Page } from "../stores/table.ts";
import { BROWSER_SCRIPT, masthead, section, sitePage } from "./layout.ts";

const TITLES: Record<Shelf, string> = { ruleset: "Rulesets", box: "Game boxes" };

export function homePage(rulesets: Page<Revision>, boxes: Page<Revision>): string {
  const content = html`<header class="hero"><h1>Does it pass muster?</h1>
<p class="lead">Price and check an army against its ruleset, or publish an ArmyCalc ruleset or a BOARD18 game box with every fault found and placed.</p></header>
<noscript><p class="warning">Dropping files needs JavaScript. The muster command and the API do the same.</p></noscript>
<div class="pair">
<section class="card"><h2>Check an army</h2><p class="soft">One .twa, or a zip of up to 500. No key is needed.</p>
<div class="fields">
<label>Points limit<input id="size" inputmode="decimal" placeholder="As saved"></label>
<label>Revision<input id="revision" placeholder="As saved"></label>
<label>Validator<input id="validator" placeholder="Default"></label>
</div>
${dropZone("army-file", "an army or a zip")}</section>
<section class="card"><h2>Publish a ruleset or a box</h2><p class="soft">A .twr, or a BOARD18 zip. You get a report either way.</p>
<div class="fields"><label>Your publisher key<input id="key" type="password" autocomplete="off"></label></div>
${dropZone("upload-file", "a ruleset or a box")}<div id="upload-outcome" class="outcome" aria-live="polite"></div></section>
</div>
<div id="army-outcome" class="outcome" aria-live="polite"></div>
${section(TITLES.ruleset, undefined, shelf("ruleset", rulesets))}
${section(TITLES.box, undefined, shelf("box", boxes))}`;
  return sitePage("Check tabletop game files", content, BROWSER_SCRIPT);
}

export function shelfPage(kind: Shelf, page: Page<Revision>): string {
  return sitePage(TITLES[kind], [
    masthead("Hosted here", TITLES[kind]),
    section("By name", undefined, shelf(kind, page)),
  ]);
}

function dropZone(id: string, what: string): Html {
  return html`<label class="drop"><span>Drop ${what} here, or <b>choose a file</b></span><input id="${id}" type="file"></label>`;
}

function shelf(kind: Shelf, { items, next }: Page<Revision>): Fragment {
  return [
    items.length > 0
      ? html`<div class="shelf">${items.map(listing)}</div>`
      : !next && html`<p class="soft">None is published yet.</p>`,
    next && html`<p><a href="/${COLLECTIONS[kind]}?cursor=${next}">More ${COLLECTIONS[kind]}</a></p>`,
  ];
}

function listing(revision: Revision): Html {
  const { name, author, counts, cover } = revision.manifest;
  const detail =
    revision.kind === "ruleset"
      ? `Revision ${revision.version} · ${plural(counts.units ?? 0, "unit")}`
      : `${revision.version} · ${plural(counts.tileKinds ?? 0, "tile kind")}`;
  return html`<a class="card listing" href="${pathOf(revision)}">${cover && html`<img src="/${cover}" alt="" loading="lazy">`}<div><h3>${name}</h3><p>${detail}</p><p>${author}</p></div></a>`;
}
