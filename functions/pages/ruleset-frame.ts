// What a ruleset's pages have around their content.

import { LIMITS, revisionText } from "#core/host/basics.ts";
import { type Fragment, type Html, html } from "#core/host/markup.ts";
import { isPlaytestAt, pathOf } from "../contract/shelves.ts";
import { NO_INDEX, sitePage } from "./layout.ts";
import { factionLink, leafUrl, type Reading, shortName } from "./ruleset-reading.ts";

/** More would push the contents off the screen. */
const MOST_UNFOLDED: number = 8;
/** One that a phone would have to break in a heading of the usual size. */
const LONG_WORD: RegExp = /\p{L}{16}/u;

export interface LeafContent {
  readonly title: string;
  readonly aside?: Fragment;
  readonly content: Fragment;
  /** Given on the page of a search, whose form then comes first. */
  readonly search?: string;
}

/** A page under a revision's own. */
export function leafPage(reading: Reading, { title, aside, content, search }: LeafContent): string {
  const { revision, ruleset, faction } = reading;
  const game = `${shortName(ruleset.name)}, ${revisionText(ruleset.revision)}`;
  const isSearch = search !== undefined;
  return sitePage(
    `${shortName(title)} · ${game}`,
    [
      html`<header class="masthead"><div><nav class="eyebrow trail" aria-label="Ruleset"><a href="${pathOf(revision)}">${game}</a>${faction && html` › ${factionLink(reading, faction)}`}</nav><h1${LONG_WORD.test(title) && html` class="wordy"`}>${shortName(title)}</h1></div>${aside}</header>`,
      isSearch && searchForm(reading, search),
      overflowNote(reading),
      content,
      !isSearch && html`<footer class="onward">${searchForm(reading)}</footer>`,
    ],
    (isSearch || isPlaytestAt(revision)) && NO_INDEX,
  );
}

export function searchForm(reading: Reading, search = ""): Html {
  return html`<form class="fields search" role="search" action="${leafUrl(reading, "search")}"><div><label for="q">Search this game by name</label><input id="q" name="q" type="search" value="${search}" maxlength="${LIMITS.searchLength}"></div><button class="button">Search</button></form>`;
}

/** To be called once all else is drawn. */
export function overflowNote({ room, revision }: Reading): Fragment {
  return (
    room.isFull &&
    html`<p class="warning">This is too large for a page, so some is left out. <a href="/v1${pathOf(revision)}/units">The ruleset as JSON</a> has all of it.</p>`
  );
}

export function linkRow(label: string, links: readonly Html[]): Fragment {
  if (links.length > MOST_UNFOLDED)
    return html`<details class="fold"><summary>${label} (${links.length})</summary><p class="chips">${links}</p></details>`;
  return links.length > 0 && html`<p class="chips links"><b>${label}</b>${links}</p>`;
}

/** Side by side where there is room. */
export function spread(main: Fragment, rules: Fragment): Html {
  return html`<div class="spread"><div>${main}</div><div id="rules">${rules}</div></div>`;
}
