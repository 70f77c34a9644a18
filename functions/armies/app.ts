import type { Context, Hono } from "hono";
import { LRUCache } from "lru-cache";
import { decodeArmy } from "#core/host/armies.ts";
import { listed, quote } from "#core/host/basics.ts";
import { FORMAT_NAMES, type FormatName } from "#core/host/markup.ts";
import { createApp } from "../http/app.ts";
import { notFound, Problem } from "../http/problem.ts";
import { param, type Route } from "../http/route.ts";
import type { ArmyServices } from "../runtime/services.ts";
import { getAsset } from "../stores/assets.ts";
import type { ShortLink } from "../stores/links.ts";
import { answerArmy, type RenderServices } from "./answer.ts";
import { armyQuery, choiceIn } from "./query.ts";
import { ARMY_SOURCE, givenArmy } from "./sources.ts";
import { ARMY_SPECS } from "./specs.ts";

const CACHE_BYTES: number = 32 * 2 ** 20;

/** A link that is taken down is gone within this time. */
const LINK_FRESH_MS: number = 60_000;

const ROUTES: readonly Route<RenderServices>[] = [
  { ...ARMY_SPECS.validate, handle: (c, services) => answerGiven(c, services, "json") },
  { ...ARMY_SPECS.validateByUrl, handle: (c, services) => answerGiven(c, services, "json") },
  { ...ARMY_SPECS.render, handle: (c, services) => answerGiven(c, services, formatIn(c)) },
  { ...ARMY_SPECS.renderByUrl, handle: (c, services) => answerGiven(c, services, formatIn(c)) },
  { ...ARMY_SPECS.shortLink, handle: answerLink },
  // Only a batch needs the readers of archives.
  {
    ...ARMY_SPECS.batch,
    handle: async (c, services) => (await import("./batch.ts")).answerBatch(c, services),
  },
];

/** The app of the render function: everything that runs Lua on a request, and nothing that writes. */
export function createRenderApp(services: ArmyServices): Hono {
  return createApp(ROUTES, {
    ...services,
    openedLinks: new LRUCache<string, ShortLink>({
      maxSize: CACHE_BYTES,
      sizeCalculation: ({ twa }) => twa.length + 500,
      ttl: LINK_FRESH_MS,
      ttlResolution: 0,
      ignoreFetchAbort: true,
      fetchMethod: (id) => services.links.get(id),
    }),
    pictures: new LRUCache<string, Uint8Array>({
      maxSize: CACHE_BYTES,
      sizeCalculation: ({ length }) => length,
      ignoreFetchAbort: true,
      fetchMethod: (path) => getAsset(services.assets, path),
    }),
  });
}

function formatIn(c: Context): FormatName {
  return choiceIn(c, "format", FORMAT_NAMES) ?? "html";
}

function urlWith(base: string, parameters: object): URL {
  const url = new URL(base);
  for (const [name, value] of Object.entries(parameters))
    if (value !== undefined) url.searchParams.set(name, String(value));
  return url;
}

async function answerGiven(c: Context, services: RenderServices, format: FormatName): Promise<Response> {
  const query = armyQuery(c);
  const { reading, twa, src } = await givenArmy(c, services.outbound);
  const url = (): URL =>
    urlWith(`${services.publicUrl}/v1/armies/render`, { ...(src ? { src } : { twa: twa() }), ...query });
  return answerArmy(c, services, {
    reading,
    twa,
    query,
    format,
    url,
    changeable: src !== undefined,
  });
}

async function answerLink(c: Context, services: RenderServices): Promise<Response> {
  const link = await services.openedLinks.fetch(param(c, "id"));
  if (!link) throw notFound("such short link");
  if (link.takenDownAt) throw new Problem(410, "This server's admin has taken this link down.");
  const { ruleset: _, display, ...asked } = armyQuery(c);
  const changed = Object.entries(asked).filter(
    ([name, value]) => value !== undefined && value !== link[name as keyof typeof asked],
  );
  const terms = Object.fromEntries(changed);
  const { id, twa, uid, revision, size, validator } = link;
  const said = listed(changed, ([name, value]) =>
    value === "latest"
      ? "the newest revision"
      : `${name} ${typeof value === "string" ? quote(value) : value}`,
  );
  return answerArmy(c, services, {
    reading: decodeArmy(ARMY_SOURCE, twa),
    twa: () => twa,
    query: { ruleset: uid, revision, size, validator, ...terms, display: display ?? link.display },
    format: formatIn(c),
    url: () =>
      urlWith(`${services.publicUrl}/a/${id}`, {
        ...terms,
        size: "size" in terms ? c.req.query("size") : undefined,
        display,
      }),
    link: {
      revisionPinned: link.revisionPinned || "revision" in terms,
      recheck:
        changed.length > 0
          ? `This is a recheck with ${said}, and not the verdict that the link was made with.`
          : undefined,
    },
  });
}
