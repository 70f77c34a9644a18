import type { RosterTerm, TermLine, UnitSheet } from "../roster/roster.ts";
import { CHANGE_MARK, type StatRow, type StatTable, statCells, statHeadings } from "../roster/stats.ts";
import { type Fragment, type Html, html } from "./html.ts";
import { TERMS_HEADING } from "./phrases.ts";

/** Where a special rule is explained. */
export type TermUrl = (entry: RosterTerm) => string;

export interface UnitCard {
  readonly title: string;
  readonly price: string;
  readonly description: string;
  readonly notes?: string;
  readonly pictureUrl: string | undefined;
  readonly remarks?: readonly string[];
  readonly sheet: UnitSheet;
  readonly termUrl: TermUrl;
  readonly options: Fragment;
}

/** A unit as both an army's page and a ruleset's page show it. */
export function unitCard({
  title,
  price,
  description,
  notes,
  pictureUrl,
  remarks,
  sheet,
  termUrl,
  options,
}: UnitCard): Html {
  return html`<article class="card unit"><div>
<header>${pictureUrl && html`<img src="${pictureUrl}" alt="" width="64" height="64">`}<div><h3><span>${title}</span> <span class="points">${price}</span></h3>${description && html`<p>${description}</p>`}</div></header>
${remarks?.map((remark) => html`<p class="notes">${remark}</p>`)}${notesMarkup(notes)}${sheetMarkup(title, sheet, termUrl)}</div>${options}</article>
`;
}

export function notesMarkup(notes: string | undefined): Fragment {
  return notes && html`<p class="notes"><b>Notes:</b> <bdi>${notes}</bdi></p>`;
}

export function optionLine(label: Fragment, price: string, description: string, inner: Fragment): Html {
  return html`<li><div class="line"><span>${label}</span> <span class="points">${price}</span></div>${description && html`<small>${description}</small>`}${inner}</li>`;
}

export function optionList(lines: readonly Html[]): Fragment {
  return lines.length > 0 && html`<ul class="options">${lines}</ul>`;
}

export function sheetMarkup(
  title: string,
  { tables, terms, reasons }: UnitSheet,
  termUrl: TermUrl,
): Fragment {
  return [
    tables.map((table) => statsMarkup(title, table)),
    terms.map((line) => termsMarkup(line, termUrl)),
    reasons.map((reason) => html`<p class="reason">${CHANGE_MARK} ${reason}</p>`),
  ];
}

function termsMarkup({ of = TERMS_HEADING, uses }: TermLine, termUrl: TermUrl): Html {
  const links = uses.map(({ text, entry }, index) => [
    index > 0 && ", ",
    entry.text || entry.link ? html`<a href="${termUrl(entry)}">${text}</a>` : text,
  ]);
  return html`<p class="terms"><b>${of}:</b> ${links}</p>`;
}

export function glossaryMarkup(terms: readonly RosterTerm[], anchorOf: (entry: RosterTerm) => string): Html {
  const entries = terms.map(
    (entry) =>
      html`<div id="${anchorOf(entry)}"><dt>${entry.term}</dt><dd>${entry.text}${entry.link && html` <a href="${entry.link}" rel="nofollow noopener">Read more</a>`}${!entry.text && !entry.link && html`<span class="soft">The glossary does not explain it.</span>`}</dd></div>`,
  );
  return html`<dl class="glossary">${entries}</dl>`;
}

/** Most tables have only one row, which is the same in every army. */
const tablesOfOne: WeakMap<StatRow, Html> = new WeakMap();

function tableOf(table: StatTable): Html {
  const head = statHeadings(table).map((column) => html`<th scope="col">${column}</th>`);
  const body = Array.from(
    statCells(table),
    ([label, ...values]) =>
      html`<tr><th scope="row">${label}</th>${values.map((value) => html`<td>${value}</td>`)}</tr>`,
  );
  return html`<table class="grid stats"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
}

function statsMarkup(title: string, table: StatTable): Html {
  const only = table.rows.length === 1 ? table.rows[0] : undefined;
  const markup = (only && tablesOfOne.get(only)) ?? tableOf(table);
  if (only) tablesOfOne.set(only, markup);
  return html`<div class="scroll" tabindex="0" role="group" aria-label="${table.heading === "Model" ? "Stats" : table.heading} of ${title}">${markup}</div>`;
}
