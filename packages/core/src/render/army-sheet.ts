import type { Finding } from "../findings/finding.ts";
import { pageHint } from "../findings/page-hint.ts";
import { verdictNote, verdictText } from "../report/verdict.ts";
import {
  annotatedUnits,
  findingsByPlace,
  pricedLines,
  type Roster,
  type RosterLine,
  type RosterSection,
  type RosterTerm,
} from "../roster/roster.ts";
import { nameKey } from "../text/names.ts";
import { capitalised, clip } from "../text/wording.ts";
import { type Fragment, type Html, html } from "./html.ts";
import {
  factionText,
  labelOf,
  optionPrice,
  pointsText,
  rulesetText,
  TERMS_HEADING,
  totalText,
  unitPrice,
  WORDS_HEADING,
} from "./phrases.ts";
import type { Hosting, PageSetting } from "./setting.ts";
import { glossaryMarkup, notesMarkup, optionLine, optionList, unitCard } from "./unit-card.ts";

/** In characters. */
const FINDINGS_ROOM: number = 60_000;

/** The verdict, the findings and the units. A display script's markup takes the place of the units alone. */
export function armySheet(roster: Roster, setting: PageSetting, display?: Html): Html {
  const { hosting } = setting;
  const { above, below } = findingsByPlace(roster);
  const content = display
    ? html`<div class="frame" tabindex="0" role="group" aria-label="The ruleset's own layout"><div class="display">${display}</div></div>${wordsMarkup(roster)}`
    : roster.sections.map((section) => sectionMarkup(section, setting));
  return html`${masthead(roster, hosting)}
${findingsMarkup(above, hosting)}
${content}
${roster.sections.length === 0 && html`<p class="soft">This army has no units.</p>`}
${termsSection(roster)}${below.length > 0 && html`<section class="routine"><h2 class="section">Notices</h2>${findingsMarkup(below, hosting)}</section>`}`;
}

/** A display script need not show the player's words. */
function wordsMarkup(roster: Roster): Fragment {
  const cards = annotatedUnits(roster).map(
    (unit) => html`<article class="card words"><h3>${labelOf(unit)}</h3>${notesMarkup(unit.notes)}</article>`,
  );
  return cards.length > 0 && html`<section><h2 class="section">${WORDS_HEADING}</h2>${cards}</section>`;
}

/** `scope` tells apart the armies of one page. */
export function termAnchor({ term }: RosterTerm, scope = ""): string {
  return `${scope}term-${nameKey(term).replace(/[^a-z\d]/g, (character) => (character === " " ? "-" : `_${character.charCodeAt(0)}_`))}`;
}

export function termsSection({ terms }: Roster, scope = ""): Fragment {
  return (
    terms.length > 0 &&
    html`<section><h2 class="section">${TERMS_HEADING}</h2>${glossaryMarkup(terms, (entry) => termAnchor(entry, scope))}</section>`
  );
}

function masthead(roster: Roster, hosting: Hosting | undefined): Html {
  const { name, points, size, valid } = roster;
  const ruleset = rulesetText(roster);
  const note = verdictNote(roster);
  const filled = size > 0 ? Math.round(Math.min(1, Math.max(0, points / size)) * 100) : 100;
  return html`<header class="masthead">
<div><p class="eyebrow">${factionText(roster)}${hosting ? html`<a href="${hosting.rulesetUrl}">${ruleset}</a>` : ruleset}</p><h1>${name}</h1></div>
<div class="standing"><p class="total">${roster.isPointless ? totalText(roster) : html`<b>${points}</b> / ${size} points`}</p><p class="verdict ${valid ? "good" : roster.forOpponent ? "soft" : "error"}">${verdictText(valid, roster)}</p>${note && html`<p class="caveat">${capitalised(note)}.</p>`}
<div class="gauge ${points > size ? "error" : "notice"}"><i style="width:${filled}%"></i></div></div>
</header>`;
}

export function findingsMarkup(findings: readonly Finding[], hosting: Hosting | undefined): Fragment {
  // However much a script says, it cannot push the page past its limit.
  const longest = Math.max(200, Math.floor(FINDINGS_ROOM / findings.length));
  const items = findings.map((finding) => {
    const { code, severity, message } = finding;
    const remedy = hosting?.remedies?.[code];
    const hint = hosting ? pageHint(finding) : finding.hint;
    const advice = remedy ? html`<a href="${remedy.url}">${remedy.label}</a>` : hint;
    return html`<li class="${severity}"><b>${severity}</b> <span class="said">${clip(message, longest)}</span>${advice && html` <span class="hint">${advice}</span>`}</li>`;
  });
  return items.length > 0 && html`<ul class="findings">${items}</ul>`;
}

export function sectionMarkup(
  { category, points, units }: RosterSection,
  setting: PageSetting,
  scope = "",
): Html {
  const cards = units.map((unit) =>
    unitCard({
      title: labelOf(unit),
      price: unitPrice(unit),
      description: unit.description,
      notes: unit.notes,
      remarks: unit.remarks,
      sheet: unit,
      termUrl: (entry) => `#${termAnchor(entry, scope)}`,
      pictureUrl: unit.picture && setting.pictureUrl(unit.picture),
      options: optionsMarkup(pricedLines(unit)),
    }),
  );
  return html`<section><h2 class="section"><span>${category}</span> <small>${pointsText(points)}</small></h2>${cards}</section>`;
}

function optionsMarkup(lines: readonly RosterLine[]): Fragment {
  return optionList(
    lines.map((line) =>
      optionLine(labelOf(line), optionPrice(line), line.description, optionsMarkup(line.options)),
    ),
  );
}
