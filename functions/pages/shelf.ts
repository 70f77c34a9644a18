import { LIMITS, plural } from "#core/host/basics.ts";
import { type Fragment, type Html, html } from "#core/host/markup.ts";
import type { Kind } from "#core/host/reports.ts";
import { pathOf, SHELVES } from "../contract/shelves.ts";
import type { Revision } from "../stores/catalogue.ts";
import type { Page } from "../stores/table.ts";
import { masthead, section, sitePage } from "./layout.ts";

export function shelfPage(kind: Kind, page: Page<Revision>, search: string): string {
  const { title, collection } = SHELVES[kind];
  return sitePage(title, [
    masthead("Hosted here", title),
    html`<form class="fields search" role="search" action="/${collection}"><div><label for="q">Search by name${kind === "box" ? ", version" : ""} or author</label><input id="q" name="q" type="search" value="${search}" maxlength="${LIMITS.searchLength}"></div><button class="button">Search</button></form>`,
    section(
      search ? `Matching “${search}”` : "By name",
      search && html`<a href="/${collection}">Show all</a>`,
      shelf(kind, page, search),
    ),
  ]);
}

export function shelf(kind: Kind, { items, next }: Page<Revision>, search = ""): Fragment {
  const { collection } = SHELVES[kind];
  const more = next && new URLSearchParams({ ...(search && { q: search }), cursor: next });
  const none = more
    ? "None so far, but there are more."
    : search
      ? "None matches."
      : "None is published yet.";
  return [
    items.length > 0
      ? html`<div class="shelf">${items.map(listing)}</div>`
      : html`<p class="soft">${none}</p>`,
    more && html`<p><a href="/${collection}?${String(more)}">More ${collection}</a></p>`,
  ];
}

function listing(revision: Revision): Html {
  const { name, author, counts, cover } = revision.manifest;
  const {
    versionText,
    size: [count, noun],
  } = SHELVES[revision.kind];
  const detail = `${versionText(revision.version)} · ${plural(counts[count] ?? 0, noun)}`;
  return html`<a class="card listing" href="${pathOf(revision)}">${cover && html`<img src="/${cover}" alt="" loading="lazy">`}<div><h3>${name}</h3><p>${detail}</p>${author && html`<p>${author}</p>`}<p>Published by <b>${revision.publisher}</b></p></div></a>`;
}
