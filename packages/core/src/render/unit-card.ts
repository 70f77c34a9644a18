import { indexed } from "../indexed.ts";
import { type StatColumn, type StatRow, statCells, statHeadings } from "../roster/stats.ts";
import { type Fragment, type Html, html } from "./html.ts";

export interface UnitCard {
  readonly title: string;
  readonly price: string;
  readonly description: string;
  readonly notes?: string;
  readonly pictureUrl: string | undefined;
  readonly columns: readonly StatColumn[];
  readonly stats: readonly StatRow[];
  readonly options: Fragment;
}

/** A unit as both an army's page and a ruleset's page show it. */
export function unitCard({
  title,
  price,
  description,
  notes,
  pictureUrl,
  columns,
  stats,
  options,
}: UnitCard): Html {
  return html`<article class="card unit"><div>
<header>${pictureUrl && html`<img src="${pictureUrl}" alt="" width="64" height="64">`}<div><h3><span>${title}</span> <span class="points">${price}</span></h3>${description && html`<p>${description}</p>`}</div></header>
${notesMarkup(notes)}${stats.length > 0 && statsMarkup(title, columns, stats)}</div>${options}</article>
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

/** Most units have only their own row, which is the same in every army. */
const tableOfOne = indexed((columns: readonly StatColumn[]) =>
  indexed((row: StatRow) => tableOf(columns, [row])),
);

function tableOf(columns: readonly StatColumn[], rows: readonly StatRow[]): Html {
  const head = statHeadings(columns).map((column) => html`<th scope="col">${column}</th>`);
  const body = Array.from(
    statCells(columns, rows),
    ([label, ...values]) =>
      html`<tr><th scope="row">${label}</th>${values.map((value) => html`<td>${value}</td>`)}</tr>`,
  );
  return html`<table class="grid stats"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
}

function statsMarkup(title: string, columns: readonly StatColumn[], rows: readonly StatRow[]): Html {
  const table = rows[0] && !rows[1] ? tableOfOne(columns)(rows[0]) : tableOf(columns, rows);
  return html`<div class="scroll" tabindex="0" role="group" aria-label="Stats of ${title}">${table}</div>`;
}
