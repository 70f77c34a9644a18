import { capitalised, clip, grouped, plural } from "#core/host/basics.ts";
import { type Html, html, openGraph } from "#core/host/markup.ts";
import { isPlaytestAt, pathOf, SHELVES } from "../contract/shelves.ts";
import type { Revision } from "../stores/catalogue.ts";
import { OWNER_SCRIPT } from "./layout.ts";

const MOST_LINKED: number = 60;
/** A longer list starts folded, or it would push the contents off the screen. */
const MOST_UNFOLDED: number = 5;

/** The badge, the links to the report and the manifest, and the download button. */
export function revisionActions(revision: Revision): Html {
  const api = `/v1${pathOf(revision)}`;
  return html`<p class="actions"><img src="${api}/badge.svg" alt="Status badge" height="20"><a href="${pathOf(revision)}/report">Report</a><a href="${api}">Manifest</a><a class="button" href="${api}/download">Download</a></p>`;
}

/** A playtest is in no list, so its page is also the way to a tournament on it. */
function playtestNote({ name, version }: Revision): Html {
  const terms = new URLSearchParams({ ruleset: name, playtest: version });
  return html`<p class="notice">This is a playtest. It is not listed, and only those who have its link can find it. <a href="/tournaments?${String(terms)}">Hold a tournament on it</a></p>`;
}

export function revisionLinks(current: Revision, revisions: readonly Revision[]): Html {
  if (isPlaytestAt(current)) return playtestNote(current);
  const { words, collection } = SHELVES[current.kind];
  const noun = capitalised(words.version);
  const rows = revisions
    .slice(0, MOST_LINKED)
    .map(
      (revision) =>
        html`<tr><th scope="row"><a href="${pathOf(revision)}"${revision === current && html` aria-current="page"`}>${noun} ${revision.version}</a></th><td>${clip(revision.manifest.author, 80)}</td><td>${publishedText(revision)}</td></tr>`,
    );
  const omitted = revisions.length - rows.length;
  return html`<details class="fold"${revisions.length > 1 && revisions.length <= MOST_UNFOLDED && html` open`}><summary>${plural(revisions.length, words.version)}</summary>
<nav class="scroll" aria-label="${noun}s"><table class="grid"><thead><tr><th scope="col">${noun}</th><th scope="col">Author</th><th scope="col">Published</th></tr></thead><tbody>${rows}</tbody></table></nav>
${omitted > 0 && html`<p class="soft"><a href="/v1/${collection}/${encodeURIComponent(current.name)}">The API's list</a> has the other ${grouped(omitted)}.</p>`}</details>`;
}

export function publishedText({ publishedAt, publisher }: Revision): string {
  return `${publishedAt.slice(0, 10)} by ${publisher}`;
}

export function revisionPreview(revision: Revision, publicUrl: string): Html[] {
  const {
    kind,
    version,
    manifest: { name, author, description, counts, cover },
  } = revision;
  const {
    versionText,
    size: [count, noun],
  } = SHELVES[kind];
  return openGraph({
    title: `${name}, ${versionText(version)}`,
    description: [plural(counts[count] ?? 0, noun), author && `by ${author}`, description]
      .filter(Boolean)
      .join(" · "),
    url: publicUrl + pathOf(revision),
    image: cover && `${publicUrl}/${cover}`,
  });
}

export function unpublishing(revision: Revision): Html {
  const { words, collection } = SHELVES[revision.kind];
  const what = isPlaytestAt(revision) ? "this playtest" : `${words.version} ${revision.version}`;
  return html`<details class="fold" id="unpublish"><summary>Unpublish</summary><p>Nobody can then open ${what}${revision.kind === "ruleset" && ", or the armies' links that were made with it. Tournaments go on"}. This cannot be undone${!isPlaytestAt(revision) && `, and the ${words.version} cannot be used again`}.</p><div id="unpublishing" aria-live="polite" data-path="/v1${pathOf(revision)}" data-what="${what}" data-shelf="/${collection}"></div>${OWNER_SCRIPT}</details>`;
}
