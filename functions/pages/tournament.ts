import { LIMITS, sha256 } from "#core/host/basics.ts";
import {
  type BookletEntry,
  entryMarkup,
  type Fragment,
  type Html,
  html,
  styleElement,
} from "#core/host/markup.ts";
import type { StoredTournament } from "../stores/tournaments.ts";
import controls from "./builder.css";
import { NO_INDEX, sitePage } from "./layout.ts";
import style from "./tournament.css";

/** The address of a tournament is its invitation. */
const UNLISTED: Fragment = [NO_INDEX, styleElement(style)];
const HEAD: Fragment = [
  styleElement(controls),
  UNLISTED,
  html`<script type="module" src="/assets/tournament.js"></script>`,
];
const WAITING: Html = html`<p class="soft">This page is loading. It needs JavaScript; if nothing appears, check your connection and reload.</p>`;

export function organisingPage(): string {
  return sitePage("Tournaments", html`<div id="tournament">${WAITING}</div>`, HEAD);
}

export function tournamentPage({ id, name }: StoredTournament): string {
  return sitePage(name, html`<div id="tournament" data-id="${id}">${WAITING}</div>`, HEAD);
}

export function listMarkup(entry: BookletEntry, publicUrl: string, twaUrl?: string): Html {
  // Escaped for Lambda, one list must still fit beside a page of others.
  const setting = {
    pictureUrl: ({ path }: { readonly path: string }) => `${publicUrl}/${path}`,
    maxBytes: LIMITS.responseBytes / 6,
  };
  const scope = `${sha256(twaUrl ?? entry.player).slice(0, 8)}-`;
  return html`<article class="handed-in">${entryMarkup(entry, setting, scope)}${twaUrl && html`<p class="actions"><a href="${twaUrl}">Download this list as .twa</a></p>`}</article>`;
}

export function listsPage({ id, name }: StoredTournament, lists: readonly Html[], nextUrl?: string): string {
  const content = html`<p class="actions"><a href="/t/${id}">Back to ${name}</a></p>
${lists.length > 0 ? lists : html`<p class="soft">There are no lists here.</p>`}
${nextUrl && html`<p class="actions"><a class="button" href="${nextUrl}">More lists</a></p>`}`;
  return sitePage(`The lists of ${name}`, content, UNLISTED);
}
