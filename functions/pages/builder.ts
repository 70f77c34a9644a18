// The pages that the builder's script fills.

import { type Fragment, type Html, html, styleElement } from "#core/host/markup.ts";
import { isPlaytestAt } from "../contract/shelves.ts";
import type { Revision } from "../stores/catalogue.ts";
import style from "./builder.css";
import keeping from "./keeping.css";
import { NO_INDEX, sitePage } from "./layout.ts";

const HEAD: Fragment = [
  styleElement(style),
  styleElement(keeping),
  html`<script type="module" src="/assets/build.js"></script>`,
];

const WAITING: Html = html`<p class="soft" id="waiting">The builder is loading. It needs JavaScript; if nothing appears, check your connection and reload.</p>`;

export function armiesPage(): string {
  return sitePage("My armies", html`<div id="builder">${WAITING}</div>`, HEAD);
}

/** `isPinned` if the path names the revision, which then holds over the one that a given army names. */
export function builderPage(revision: Revision, isPinned: boolean): string {
  const { name, version, manifest } = revision;
  return sitePage(
    `Build an army for ${manifest.name}`,
    html`<div id="builder" data-uid="${name}" data-revision="${version}"${isPinned && html` data-pinned`}>${WAITING}</div>`,
    [HEAD, isPlaytestAt(revision) && NO_INDEX],
  );
}

export function gamelessPage(uid: string): string {
  return sitePage("Not published", html`<div id="builder" data-uid="${uid}">${WAITING}</div>`, HEAD);
}
