import type { Edition } from "#core/host/files.ts";
import type { Fragment } from "#core/host/markup.ts";
import type { Kind, Manifests, Subject } from "#core/host/reports.ts";
import type { Revision } from "../stores/catalogue.ts";
import { boxPage } from "./box.ts";
import { anchorOf } from "./box-anchors.ts";
import { boxContents } from "./box-contents.ts";
import type { AnchorFinder } from "./findings.ts";
import { rulesetPage } from "./ruleset.ts";
import { PageRoom } from "./ruleset-room.ts";

interface KindPages<K extends Kind> {
  readonly page: (edition: Edition<K>, shown: Shown) => string;
  /** What an upload's report shows under its findings, also when the upload is rejected. */
  readonly inReport: (manifest: Manifests[K]) => Fragment;
  readonly anchorOf?: AnchorFinder;
}

const PAGES: { readonly [K in Kind]: KindPages<K> } = {
  ruleset: {
    page: ({ manifest, ruleset }, { revision, revisions, page, head }) =>
      rulesetPage(
        { revision, isNewest: revision === revisions[0], ruleset, page, room: new PageRoom() },
        revisions,
        manifest,
        head,
      ),
    inReport: () => false,
  },
  box: {
    page: ({ manifest }, { revision, revisions, head }) => boxPage(revision, revisions, manifest, head),
    inReport: boxContents,
    anchorOf,
  },
};

/** Which revision a page is of, among which, and which of its pages is wanted. */
interface Shown {
  readonly revision: Revision;
  readonly revisions: readonly Revision[];
  readonly page: number;
  readonly head: Fragment;
}

export function editionPage<K extends Kind>(edition: Edition<K>, shown: Shown): string {
  return PAGES[edition.kind].page(edition, shown);
}

export function contentsInReport<K extends Kind>({ kind, manifest }: Subject<K>): Fragment {
  return PAGES[kind].inReport(manifest);
}

export function anchorsInReport({ kind }: Subject): AnchorFinder | undefined {
  return PAGES[kind].anchorOf;
}
