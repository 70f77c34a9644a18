import { renderSVG } from "uqr";
import { htmlDocument } from "./document.ts";
import { type Fragment, type Html, html, trusted } from "./html.ts";
import type { Roster, RosterLine, RosterSection } from "./roster.ts";
import type { Hosting, Setting } from "./setting.ts";
import { optionLine, optionList, unitCard } from "./unit-card.ts";

/** What a display script wrote, once sanitised. */
export interface DisplayMarkup {
  readonly body: Html;
  readonly css: Html;
}

/** A page saved as a file has no headers, so it carries what a meta tag can of the policy. */
const DISPLAY_POLICY: string =
  "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

/** The army's page. A display script's markup takes the place of the units, but never of the verdict. */
export function armyPage(roster: Roster, setting: Setting, display?: DisplayMarkup): string {
  const { hosting } = setting;
  const content = display
    ? html`<div class="display" tabindex="0" role="group" aria-label="The ruleset's own layout">${display.body}</div>`
    : roster.sections.map((section) => sectionMarkup(section, setting));
  return htmlDocument({
    title: `${roster.name} · ${roster.total}`,
    head: [
      hosting && openGraph(roster, hosting, setting),
      display && !hosting && html`<meta http-equiv="Content-Security-Policy" content="${DISPLAY_POLICY}">`,
      display && html`<style>${display.css}</style>`,
    ],
    body: html`<main>
${masthead(roster, hosting)}
${findingsMarkup(roster)}
${content}
${roster.sections.length === 0 && html`<p class="soft">This army has no units.</p>`}
${colophon(roster, hosting)}
</main>`,
  });
}

function masthead(
  { name, ruleset, points, size, valid, verdict }: Roster,
  hosting: Hosting | undefined,
): Html {
  const filled = size > 0 ? Math.round(Math.min(1, Math.max(0, points / size)) * 100) : 100;
  return html`<header class="masthead">
<div><p class="eyebrow">${hosting ? html`<a href="${hosting.rulesetUrl}">${ruleset}</a>` : ruleset}</p><h1>${name}</h1></div>
<div class="standing"><p class="total"><b>${points}</b> / ${size} points</p><p class="verdict ${valid ? "good" : "error"}">${verdict}</p>
<div class="gauge ${points > size ? "error" : "notice"}"><i style="width:${filled}%"></i></div></div>
</header>`;
}

function findingsMarkup({ findings }: Roster): Fragment {
  const items = findings.map(
    ({ severity, message }) =>
      html`<li class="${severity}"><b>${severity}</b> <span class="said">${message}</span></li>`,
  );
  return items.length > 0 && html`<ul class="findings">${items}</ul>`;
}

function sectionMarkup({ category, price, units }: RosterSection, setting: Setting): Html {
  const cards = units.map(({ label, price, description, stats, picture, options }) =>
    unitCard({
      price,
      description,
      stats,
      title: label,
      pictureUrl: picture && setting.pictureUrl(picture),
      options: optionsMarkup(options),
    }),
  );
  return html`<section><h2 class="section"><span>${category}</span> <small>${price}</small></h2>${cards}</section>`;
}

function optionsMarkup(lines: readonly RosterLine[]): Fragment {
  return optionList(
    lines.map(({ label, price, description, options }) =>
      optionLine(label, price, description, optionsMarkup(options)),
    ),
  );
}

function colophon({ ruleset, validator }: Roster, hosting: Hosting | undefined): Html {
  const links = hosting?.alternatives.map(({ label, url }) => html`<a href="${url}">${label}</a>`) ?? [];
  const shortLink = hosting?.isShortLink && hosting.url;
  return html`<footer class="colophon"><div>
${links.length > 0 && html`<nav class="chips" aria-label="Other formats">${links}</nav>`}
<p>Checked by Muster against ${ruleset}${validator && `, with the validator “${validator}”`}.</p>
${shortLink && html`<p><a href="${shortLink}">${shortLink}</a></p>`}
</div>${shortLink && html`<div class="qr" role="img" aria-label="QR code of this army's link">${trusted(renderSVG(shortLink, { border: 3 }))}</div>`}</footer>`;
}

function openGraph(
  { name, verdict, total, ruleset, sections }: Roster,
  { url }: Hosting,
  setting: Setting,
): Html[] {
  const picture = sections.flatMap(({ units }) => units).find((unit) => unit.picture)?.picture;
  const tags = {
    type: "website",
    site_name: "Muster",
    title: name,
    description: `${verdict} · ${total} · ${ruleset}`,
    url,
    image: picture && setting.pictureUrl(picture),
  };
  return Object.entries(tags).flatMap(([key, value]) =>
    value ? [html`<meta property="og:${key}" content="${value}">`] : [],
  );
}
