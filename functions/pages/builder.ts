// The pages that the builder's script fills.

import { sha256 } from "#core/host/basics.ts";
import { type Fragment, type Html, html, styleElement } from "#core/host/markup.ts";
import { isPlaytestAt } from "../contract/shelves.ts";
import type { Revision } from "../stores/catalogue.ts";
import style from "./builder.css";
import deviceStyle from "./device.css";
import { type HashedFile, sharedParts } from "./hashed-files.ts";
import { NO_INDEX, sitePage } from "./layout.ts";

const HEAD: Fragment = [styleElement(style), html`<script type="module" src="/assets/build.js"></script>`];

/** The script loads these when it needs them. */
const LATER: Fragment = ["army-reader.js", "lua-worker.js", "lua.wasm"].map(
  (name) => html`<meta name="${name}" content="" data-path="/assets/${name}">`,
);

const WAITING: Html = html`<p class="soft" id="waiting">The builder is loading. It needs JavaScript; if nothing appears, check your connection and reload.</p>`;

const STYLE: Html = styleElement(deviceStyle);

function framed(files: readonly HashedFile[], title: string, data?: Fragment, head?: Fragment): string {
  const preloads = sharedParts(files).map(({ path }) => html`<link rel="modulepreload" href="${path}">`);
  return sitePage(
    title,
    html`<div id="device" data-release="${releaseIdOf(files)}"></div><div id="builder"${data}>${WAITING}</div>`,
    [STYLE, LATER, HEAD, preloads, head],
  );
}

/** The styles are in the page, so a change to those alone is a release too. */
export function releaseIdOf(files: readonly HashedFile[]): string {
  return sha256(sitePage("", WAITING, [STYLE, HEAD]) + files.map(({ path }) => path)).slice(0, 12);
}

export function armiesPage(files: readonly HashedFile[]): string {
  return framed(files, "My armies");
}

/** The service worker's, for any of these pages. The script reads what is asked for from the address. */
export function standInPage(files: readonly HashedFile[]): string {
  return framed(files, "My armies", html` data-offline`);
}

/** `isPinned` if the path names the revision, which then holds over the one that a given army names. */
export function builderPage(files: readonly HashedFile[], revision: Revision, isPinned: boolean): string {
  const { name, version, manifest } = revision;
  return framed(
    files,
    `Build an army for ${manifest.name}`,
    html` data-uid="${name}" data-revision="${version}"${isPinned && html` data-pinned`}`,
    isPlaytestAt(revision) && NO_INDEX,
  );
}

export function gamelessPage(files: readonly HashedFile[], uid: string): string {
  return framed(files, "Not published", html` data-uid="${uid}"`);
}
