// The pages that the builder's script fills.

import { sha256 } from "#core/host/basics.ts";
import { type Fragment, type Html, html, styleElement } from "#core/host/markup.ts";
import { isPlaytestAt } from "../contract/shelves.ts";
import type { HashedFile } from "../http/hashed-files.ts";
import type { Revision } from "../stores/catalogue.ts";
import style from "./builder.css";
import deviceStyle from "./device.css";
import { NO_INDEX, sitePage } from "./layout.ts";

const HEAD: Fragment = [styleElement(style), html`<script type="module" src="/assets/build.js"></script>`];

/** The script loads these when it needs them. */
const LATER: Fragment = ["army-reader.js", "lua-worker.js", "lua.wasm"].map(
  (name) => html`<meta name="${name}" content="" data-path="/assets/${name}">`,
);

const WAITING: Html = html`<p class="soft" id="waiting">The builder is loading. It needs JavaScript; if nothing appears, check your connection and reload.</p>`;

function framed(release: string, title: string, data?: Fragment, head?: Fragment): string {
  return sitePage(
    title,
    html`<div id="device" data-release="${release}"></div><div id="builder"${data}>${WAITING}</div>`,
    [styleElement(deviceStyle), LATER, HEAD, head],
  );
}

export function releaseIdOf(files: readonly HashedFile[]): string {
  return sha256(armiesPage("") + files.map(({ path }) => path)).slice(0, 12);
}

export function armiesPage(release: string): string {
  return framed(release, "My armies");
}

/** The service worker's, for any of these pages. The script reads what is asked for from the address. */
export function standInPage(release: string): string {
  return framed(release, "My armies", html` data-offline`);
}

/** `isPinned` if the path names the revision, which then holds over the one that a given army names. */
export function builderPage(release: string, revision: Revision, isPinned: boolean): string {
  const { name, version, manifest } = revision;
  return framed(
    release,
    `Build an army for ${manifest.name}`,
    html` data-uid="${name}" data-revision="${version}"${isPinned && html` data-pinned`}`,
    isPlaytestAt(revision) && NO_INDEX,
  );
}

export function gamelessPage(release: string, uid: string): string {
  return framed(release, "Not published", html` data-uid="${uid}"`);
}
