import { type Fragment, type Html, html, htmlDocument, styleElement } from "#core/host/markup.ts";
import { SHELVES } from "../contract/shelves.ts";
import site from "./site.css";

export const THEME_COLOR: string = "#17566b";

export const BROWSER_SCRIPT: Html = html`<script type="module" src="/assets/home.js"></script>`;

export const OWNER_SCRIPT: Html = html`<script type="module" src="/assets/owner.js"></script>`;

export const NO_INDEX: Html = html`<meta name="robots" content="noindex">`;

const SITE_STYLE: Html = styleElement(site);

const APP_HEAD: Html = html`<link rel="manifest" href="/manifest.webmanifest"><link rel="apple-touch-icon" href="/assets/icon-180.png"><meta name="theme-color" content="${THEME_COLOR}"><script defer src="/assets/old-browser.js"></script>`;

export function sitePage(title: string, content: Fragment, head?: Fragment): string {
  return htmlDocument({
    title: `${title} · Muster`,
    head: [SITE_STYLE, APP_HEAD, head],
    body: html`<nav class="bar" aria-label="Site"><a href="/">Muster</a><a href="/build">My armies</a>${Object.values(SHELVES).map(({ collection, tag }) => html`<a href="/${collection}">${tag}</a>`)}<a href="/docs/findings">Findings</a><a href="/docs/api">API</a></nav>
<main>${content}</main>`,
  });
}

export function masthead(eyebrow: string, title: string, aside?: Fragment): Html {
  return html`<header class="masthead"><div><p class="eyebrow">${eyebrow}</p><h1>${title}</h1></div>${aside}</header>`;
}

export function section(title: string, note: Fragment, content: Fragment): Html {
  return html`<section><h2 class="section"><span>${title}</span> ${note && html`<small>${note}</small>`}</h2>${content}</section>`;
}

/** Those with no value are left out. */
export function facts(entries: Readonly<Record<string, string | number | undefined>>): Html {
  const known = Object.entries(entries).filter(([, value]) => value !== undefined && value !== "");
  return html`<dl class="facts">${known.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

/** Where the page's script draws the zone for publishing. */
export function uploadZone({
  strict,
  dryRun,
  playtest,
}: {
  readonly strict?: true;
  readonly dryRun?: true;
  readonly playtest?: true;
} = {}): Html {
  return html`<div id="uploading"${strict && html` data-strict`}${dryRun && html` data-dry-run`}${playtest && html` data-playtest`}><noscript><p class="warning">Dropping files needs JavaScript. The muster command and the API do the same.</p></noscript></div>`;
}
