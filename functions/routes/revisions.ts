import type { Context } from "hono";
import { withPictureUrls } from "#core/report/pictures.ts";
import type { Manifest } from "#core/report/report.ts";
import { quote } from "#core/text/wording.ts";
import { notFound } from "../http/problem.ts";
import { param } from "../http/route.ts";
import type { ReadingServices } from "../runtime/services.ts";
import { getJson } from "../stores/assets.ts";
import { Catalogue, type Revision, type Shelf } from "../stores/catalogue.ts";

/** What each kind calls the two parts of its address. */
export const WORDS = {
  ruleset: { name: "uid", version: "revision" },
  box: { name: "bname", version: "version" },
} as const;

/** The published revisions under the name in a request's path, newest first. */
export async function revisionsIn(c: Context, kind: Shelf, { table }: ReadingServices): Promise<Revision[]> {
  const name = param(c, WORDS[kind].name);
  const revisions = await new Catalogue(table).revisions(kind, name);
  if (revisions.length === 0) throw notFound(`${kind} ${quote(name)}`);
  return revisions;
}

/** The one that the path names, which is the newest if it names none. */
export function revisionAmong(c: Context, kind: Shelf, revisions: readonly Revision[]): Revision {
  const wanted = c.req.param(WORDS[kind].version) ?? "latest";
  const revision =
    revisions.find(({ version }) => version === wanted) ?? (wanted === "latest" ? revisions[0] : undefined);
  if (!revision) throw notFound(`${WORDS[kind].version} ${quote(wanted)} of this ${kind}`);
  return revision;
}

export async function revisionIn(c: Context, kind: Shelf, services: ReadingServices): Promise<Revision> {
  return revisionAmong(c, kind, await revisionsIn(c, kind, services));
}

/** A revision never changes, but it can be unpublished, and `latest` moves. */
export function cacheSecondsOf(c: Context, { kind, version }: Revision): number {
  return c.req.param(WORDS[kind].version) === version ? 300 : 3;
}

export async function manifestOf(
  { assets: stored }: Revision,
  { assets, publicUrl }: ReadingServices,
): Promise<Manifest> {
  return withPictureUrls(await getJson<Manifest>(assets, stored.manifest), publicUrl);
}
