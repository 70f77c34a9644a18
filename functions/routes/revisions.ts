import type { Context } from "hono";
import { quote } from "#core/host/basics.ts";
import type { Kind } from "#core/host/reports.ts";
import { pathOf, SHELVES } from "../contract/shelves.ts";
import { notFound, Problem } from "../http/problem.ts";
import { param } from "../http/route.ts";
import type { Services } from "../runtime/services.ts";
import type { Revision } from "../stores/catalogue.ts";

/** The published revisions under the name in a request's path, newest first. */
export async function revisionsIn(c: Context, kind: Kind, { catalogue }: Services): Promise<Revision[]> {
  const name = param(c, SHELVES[kind].words.name);
  const revisions = await catalogue.revisions(kind, name);
  if (revisions.length === 0) throw notFound(`${kind} ${quote(name)}`);
  return revisions;
}

/** The one that the path names, which is the newest if it names none. */
export function revisionAmong(c: Context, kind: Kind, revisions: readonly Revision[]): Revision {
  const wanted = c.req.param(SHELVES[kind].words.version) ?? "latest";
  const revision =
    revisions.find(({ version }) => version === wanted) ?? (wanted === "latest" ? revisions[0] : undefined);
  if (revision) return revision;
  const { version } = SHELVES[kind].words;
  const newest = revisions
    .slice(0, 1)
    .map((one) => ({ label: `Open ${version} ${one.version}`, url: pathOf(one) }));
  throw new Problem(404, `There is no ${version} ${quote(wanted)} of this ${kind}.`, undefined, newest);
}

/** The playtest that the path names, if it names one. A box's path has no revision. */
export function playtestIn(c: Context, { catalogue }: Services): Promise<Revision | undefined> {
  return catalogue.playtest(c.req.param("uid") ?? "", c.req.param("revision") ?? "");
}

export async function revisionIn(c: Context, kind: Kind, services: Services): Promise<Revision> {
  return (await playtestIn(c, services)) ?? revisionAmong(c, kind, await revisionsIn(c, kind, services));
}

export const FOR_TOURNAMENT: Record<string, string> = {
  tournament: "A tournament's id, which opens its revision even if that has been unpublished.",
};

/** The ruleset's revision that the path names, which a tournament's players may have also once it is unpublished. */
export async function playableIn(c: Context, services: Services): Promise<Revision> {
  const tournament = await services.tournaments.get(c.req.query("tournament") ?? "");
  const address = { kind: "ruleset", name: param(c, "uid"), version: param(c, "revision") } as const;
  const isItsOwn = tournament?.ruleset === address.name && String(tournament.revision) === address.version;
  return (isItsOwn && (await services.catalogue.revision(address))) || revisionIn(c, "ruleset", services);
}

/** A revision never changes, but it can be unpublished, and `latest` moves. */
export function cacheSecondsOf(c: Context, { kind, version }: Revision): number {
  return c.req.param(SHELVES[kind].words.version) === version ? 300 : 3;
}
