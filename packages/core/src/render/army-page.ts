import { renderSVG } from "uqr";
import { verdictLine } from "../report/verdict.ts";
import type { Roster } from "../roster/roster.ts";
import { armySheet } from "./army-sheet.ts";
import { htmlDocument, openGraph } from "./document.ts";
import { type Html, html, trusted } from "./html.ts";
import { factionText, rulesetText, totalText } from "./phrases.ts";
import { type Actions, byteLimitOf, type Hosting, type PageSetting } from "./setting.ts";
import { outweighs, type Scale, TooLarge } from "./weight.ts";

/** What a display script wrote, once sanitised. */
export interface DisplayMarkup {
  readonly body: Html;
  readonly css: Html;
}

/** A page saved as a file has no headers, so it carries what a meta tag can of the policy. */
const DISPLAY_POLICY: string =
  "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

export function armyPage(roster: Roster, setting: PageSetting, display?: DisplayMarkup): string | TooLarge {
  const { hosting } = setting;
  const limit = byteLimitOf(setting);
  if (outweighs(display ? { ...roster, sections: [] } : roster, scaleIn(setting), limit))
    return TooLarge.bytes(limit);
  const actions = hosting?.actions;
  return htmlDocument({
    title: `${roster.name} · ${totalText(roster)}`,
    head: [
      hosting && previewOf(roster, hosting),
      display && !hosting && html`<meta http-equiv="Content-Security-Policy" content="${DISPLAY_POLICY}">`,
      display && html`<style>${display.css}</style>`,
      actions?.scriptUrl && html`<script type="module" src="${actions.scriptUrl}"></script>`,
    ],
    body: html`<main>
${actions && waysMarkup(actions)}
${armySheet(roster, setting, display?.body)}
${colophon(roster, hosting)}
</main>`,
  });
}

export function scaleIn({ pictureUrl }: PageSetting): Scale {
  return {
    line: ({ name, description }) => 70 + name.length + description.length,
    character: 1,
    cell: "<td></td>".length,
    picture: (picture) => pictureUrl(picture).length,
  };
}

function waysMarkup({ homeUrl, editUrl, opponentUrl }: Actions): Html {
  return html`<nav class="chips ways" aria-label="This army"><a href="${homeUrl}">Muster</a><a href="${editUrl}&amp;view=play">Play</a><a href="${editUrl}">Edit a copy</a>${opponentUrl && html`<a href="${opponentUrl}">For the opponent</a>`}<a href="#share">Share or print</a></nav>`;
}

/** The page's script puts its buttons here. A page without it leads to one that has it. */
function sharingMarkup({ scriptUrl, linkMakerUrl, plainUrl }: Actions): Html {
  return html`<div class="chips" id="sharing" data-link-maker="${linkMakerUrl}">${!scriptUrl && plainUrl && html`<a href="${plainUrl}#share">Print, copy or link in Muster's layout</a>`}</div>`;
}

function colophon(roster: Roster, hosting: Hosting | undefined): Html {
  const { validator } = roster;
  const links = hosting?.alternatives.map(({ label, url }) => html`<a href="${url}">${label}</a>`) ?? [];
  const shortLink = hosting?.isShortLink && hosting.url;
  return html`<footer class="colophon" id="share"><div>
${hosting?.actions && sharingMarkup(hosting.actions)}
${links.length > 0 && html`<nav class="chips" aria-label="Other formats">${links}</nav>`}
<p>${roster.forOpponent ? "Priced" : "Checked"} by Muster against ${rulesetText(roster)}${validator && roster.validatorRan !== false && `, with the validator “${validator}”`}.</p>
${shortLink && html`<p><a href="${shortLink}">${shortLink}</a></p>`}
</div>${shortLink && html`<div class="qr" role="img" aria-label="QR code of this army's link">${trusted(renderSVG(shortLink, { border: 3 }))}</div>`}</footer>`;
}

function previewOf(roster: Roster, { url, previewUrl }: Hosting): Html[] {
  return openGraph({
    title: roster.name,
    description: `${verdictLine(roster.valid, roster)} · ${totalText(roster)} · ${factionText(roster)}${rulesetText(roster)}`,
    url,
    image: previewUrl,
    isLarge: previewUrl !== undefined,
  });
}
