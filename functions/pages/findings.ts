import type { SourceExcerpt } from "#core/host/basics.ts";
import { type Html, html } from "#core/host/markup.ts";
import { type Finding, pageHint } from "#core/host/reports.ts";

/** Gives the id of the element, on the same page, that shows what a finding is about. */
export type AnchorFinder = (finding: Finding) => string | undefined;

export function findingList(findings: readonly Finding[], anchorOf?: AnchorFinder): Html {
  return html`<ul class="findings">${findings.map((finding) => findingItem(finding, anchorOf?.(finding)))}</ul>`;
}

/** What concerns a whole file comes before its first line. */
function byPlace(a: Finding, b: Finding): number {
  return (
    (a.sheet ?? "").localeCompare(b.sheet ?? "") ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0)
  );
}

/** Errors, then warnings, then notices. Those of one file stand together, in the order of its lines. */
export function findingsByFile(findings: readonly Finding[], anchorOf?: AnchorFinder): Html[] {
  const keyOf = ({ severity, file }: Finding): string => `${severity} ${file}`;
  const groups = new Map(findings.map((finding): [string, Finding[]] => [keyOf(finding), []]));
  for (const finding of findings.toSorted(byPlace)) groups.get(keyOf(finding))?.push(finding);
  return [...groups.values()].map((group, index, all) => {
    const file = group[0]?.file;
    const isContinued = index > 0 && all[index - 1]?.[0]?.file === file;
    return html`${!isContinued && html`<h3 class="file">${file ?? "The upload as a whole"}</h3>`}${findingList(group, anchorOf)}`;
  });
}

function findingItem(finding: Finding, anchor: string | undefined): Html {
  const { code, severity, message, line, column, sheet, cell, excerpt } = finding;
  const hint = pageHint(finding);
  const place = cell
    ? html` <span class="soft">${sheet}, cell ${cell}</span>`
    : line !== undefined &&
      html` <span class="soft">line ${line}${column !== undefined && `, column ${column}`}</span>`;
  return html`<li class="${severity}"><b>${severity}</b> <a href="/docs/findings#${code}"><code>${code}</code></a>${place}${anchor && html` <a href="#${anchor}">Show it</a>`}
<p class="said">${message}</p>${excerpt && excerptMarkup(line, excerpt)}${hint && html`<p class="soft">${hint}</p>`}</li>`;
}

function excerptMarkup(line: number | undefined, { text, start, length }: SourceExcerpt): Html {
  const [before, marked, after] = [
    text.slice(0, start).trimStart(),
    text.slice(start, start + length),
    text.slice(start + length),
  ];
  return html`<pre class="excerpt"><span>${line}</span>${before}<mark>${marked}</mark>${after}</pre>`;
}
