import { type Fragment, html } from "#core/host/markup.ts";
import { type BoxManifest, supplyText } from "#core/host/reports.ts";
import type { Revision } from "../stores/catalogue.ts";
import { boxContents, mendingScript } from "./box-contents.ts";
import { facts, masthead, section, sitePage } from "./layout.ts";
import { publishedText, revisionActions, revisionLinks, unpublishing } from "./revision.ts";

export function boxPage(
  revision: Revision,
  revisions: readonly Revision[],
  manifest: BoxManifest,
  head: Fragment,
): string {
  const { bname, version, author, counts, links, trays } = manifest;
  const items = links.map(({ link_name: name, link_url: url }) =>
    /^https?:\/\//i.test(url)
      ? html`<li><a href="${url}" rel="nofollow noreferrer">${name || url}</a></li>`
      : html`<li>${name} <code>${url}</code></li>`,
  );
  return sitePage(
    `${bname} ${version}`,
    [
      masthead(`Game box · version ${version}`, bname, revisionActions(revision)),
      facts({
        Author: author,
        Published: publishedText(revision),
        "Tile kinds": counts.tileKinds,
        Tiles: supplyText(trays, "tile", counts.tiles, String),
        "Board tokens": supplyText(trays, "btok", counts.boardTokens, String),
        "Market tokens": counts.marketTokens,
      }),
      revisionLinks(revision, revisions),
      unpublishing(revision),
      boxContents(manifest),
      items.length > 0 && section("Links", undefined, html`<ul>${items}</ul>`),
    ],
    [head, mendingScript({ bname: revision.name, version: revision.version })],
  );
}
