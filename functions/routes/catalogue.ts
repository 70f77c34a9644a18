import type { Context } from "hono";
import { factionsById, forFaction } from "#core/host/models.ts";
import type { Kind } from "#core/host/reports.ts";
import { KIND_NAMES } from "#core/host/reports.ts";
import type { Listing } from "../contract/bodies.ts";
import { JSON_TYPE } from "../contract/names.ts";
import { pathOf, SHELVES, withPictureUrls } from "../contract/shelves.ts";
import { sendAsset, sendLargeJson } from "../http/large.ts";
import { listBody, PAGING, pageRequest, SEARCHING, searchIn } from "../http/lists.ts";
import { notFound } from "../http/problem.ts";
import { disposition, send, sendJson } from "../http/responses.ts";
import type { Route } from "../http/route.ts";
import { badge } from "../pages/badge.ts";
import type { ApiServices } from "../runtime/services.ts";
import { compareVersions, type Revision } from "../stores/catalogue.ts";
import { subjectAt } from "../stores/editions.ts";
import { cursorAfter, followed, type Page, positionOf } from "../stores/table.ts";
import { cacheSecondsOf, FOR_TOURNAMENT, playableIn, revisionIn, revisionsIn } from "./revisions.ts";

const LIST_SECONDS: number = 3;

function listingOf(revision: Revision, publicUrl: string): Omit<Listing, "owner"> {
  const {
    manifest: { cover: _cover, ...head },
    publisher,
    publishedAt,
  } = revision;
  return {
    ...SHELVES[revision.kind].identity(revision),
    ...head,
    publisher,
    publishedAt,
    url: `${publicUrl}/v1${pathOf(revision)}`,
    pageUrl: publicUrl + pathOf(revision),
  };
}

async function sendListings(
  c: Context,
  { catalogue, publicUrl }: ApiServices,
  page: Page<Revision>,
): Promise<Response> {
  const listings = await followed(page, async (revision) => ({
    ...listingOf(revision, publicUrl),
    owner: await catalogue.owner(revision),
  }));
  return sendJson(
    c,
    listBody(c, publicUrl, listings, (listing) => listing),
    { cacheSeconds: LIST_SECONDS },
  );
}

/** Revisions are in order of number, not of key, so they are paged after reading. */
function pageOf(c: Context, revisions: readonly Revision[]): Page<Revision> {
  const { limit, cursor } = pageRequest(c);
  const after = cursor && positionOf(cursor);
  const rest = after ? revisions.filter(({ version }) => compareVersions(version, after) < 0) : revisions;
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  return { items: rest.slice(0, limit), next: last ? cursorAfter(last.version) : null };
}

function readingRoutes(kind: Kind): Route<ApiServices>[] {
  const {
    words: { name, version },
    tag,
    collection,
    manifestSchema,
    download,
  } = SHELVES[kind];
  const all = `/v1/${collection}`;
  const one = `${all}/{${name}}/{${version}}`;
  const contentType = download.mediaType;
  return [
    {
      method: "GET",
      path: all,
      tag,
      summary: `List the newest ${version} of each ${SHELVES[kind].ownedBy === "name" ? kind : `maker's ${kind}`}`,
      description: "In natural order of name: case does not matter, and 9 comes before 10.",
      query: { ...SEARCHING, ...PAGING },
      exampleQuery: "q=marsh",
      returns: [{ schema: "Listings" }],
      handle: async (c, services) =>
        sendListings(
          c,
          services,
          await services.catalogue.list(kind, { ...pageRequest(c), search: searchIn(c) }),
        ),
    },
    {
      method: "GET",
      path: `${all}/{${name}}`,
      tag,
      summary: `List a ${kind}'s ${version}s, newest first`,
      query: PAGING,
      returns: [{ schema: "Listings" }],
      handle: async (c, services) =>
        sendListings(c, services, pageOf(c, await revisionsIn(c, kind, services))),
    },
    {
      method: "GET",
      path: one,
      tag,
      summary: "The manifest",
      description: `Here and below, the ${version} may be \`latest\`.`,
      returns: [{ schema: manifestSchema }],
      async handle(c, services) {
        const revision = await revisionIn(c, kind, services);
        return sendLargeJson(
          c,
          services.assets,
          withPictureUrls(await subjectAt(services, revision), services.publicUrl),
          {
            cacheSeconds: cacheSecondsOf(c, revision),
          },
        );
      },
    },
    {
      method: "GET",
      path: `${one}/download`,
      tag,
      summary: download.summary,
      returns: [{ mediaType: contentType }],
      async handle(c, services) {
        const revision = await revisionIn(c, kind, services);
        const options = { contentType, disposition: disposition("attachment", revision.fileName) };
        return sendAsset(c, services.assets, revision.assets.download, options, cacheSecondsOf(c, revision));
      },
    },
    {
      method: "GET",
      path: `${one}/badge.svg`,
      tag,
      summary: "A status badge",
      returns: [{ mediaType: "image/svg+xml" }],
      async handle(c, services) {
        const revision = await revisionIn(c, kind, services);
        return send(c, badge(revision), "image/svg+xml", { cacheSeconds: cacheSecondsOf(c, revision) });
      },
    },
  ];
}

export const CATALOGUE_ROUTES: readonly Route<ApiServices>[] = [
  ...KIND_NAMES.flatMap(readingRoutes),
  {
    method: "GET",
    path: "/v1/rulesets/{uid}/{revision}/units",
    tag: "Rulesets",
    summary: "The ruleset as JSON, whole or for one faction",
    description:
      "Units with their options and groups, and the scripts. A `maxCount` or `maxCost` of null is unbounded.",
    query: {
      faction:
        "A faction's id. Only its units and its allies' are given, with their profiles and terms, and the rules and changes that can hold for it. With an excerpt of any other units that it holds, an army of that faction is judged as by the whole ruleset.",
      ...FOR_TOURNAMENT,
    },
    returns: [{ schema: "Ruleset" }],
    async handle(c, services) {
      const revision = await playableIn(c, services);
      if (!revision.assets.ruleset) throw notFound("compiled ruleset");
      const id = c.req.query("faction");
      if (id) {
        const ruleset = await services.rulesets.load(revision);
        const faction = factionsById(ruleset).get(id);
        if (!faction) throw notFound("such faction in this revision");
        const cacheSeconds = cacheSecondsOf(c, revision);
        return sendLargeJson(c, services.assets, forFaction(ruleset, faction), { cacheSeconds });
      }
      return sendAsset(
        c,
        services.assets,
        revision.assets.ruleset,
        { contentType: JSON_TYPE },
        cacheSecondsOf(c, revision),
      );
    },
  },
];
