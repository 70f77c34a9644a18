// A ruleset in parts, as the builder loads it.

import type { Context } from "hono";
import { COUNT, LIMITS } from "#core/host/basics.ts";
import { excerptOf, findUnits, outlineOf, type Ruleset, type Unit, unitsByUid } from "#core/host/models.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { sendLargeJson } from "../http/large.ts";
import { searchIn } from "../http/lists.ts";
import { numberIn } from "../http/query-number.ts";
import type { Route } from "../http/route.ts";
import type { ApiServices } from "../runtime/services.ts";
import { cacheSecondsOf, FOR_TOURNAMENT, playableIn } from "./revisions.ts";

/** A page of a search ends with the unit that takes it past this. */
const PAGE_BYTES: number = 500_000;

function unitsAsked(c: Context, ruleset: Ruleset): { units: Unit[]; total: number } {
  const uids = c.req.queries("unit");
  if (uids) {
    const units = [...new Set(uids)].flatMap((uid) => unitsByUid(ruleset).get(uid) ?? []);
    return { units, total: units.length };
  }
  const [category, first = 0] = [c.req.query("category"), numberIn(c, "from", COUNT)];
  const found = findUnits(ruleset, { search: searchIn(c), category });
  const units: Unit[] = [];
  let bytes = 0;
  for (const unit of found.slice(first, first + LIMITS.excerptUnits)) {
    if (bytes > PAGE_BYTES) break;
    units.push(unit);
    bytes += JSON.stringify(unit).length;
  }
  return { units, total: found.length };
}

export const EXCERPT_ROUTES: readonly Route<ApiServices>[] = [
  {
    method: "GET",
    path: "/v1/rulesets/{uid}/{revision}/outline",
    tag: "Rulesets",
    summary: "A ruleset without its units",
    description:
      "With an excerpt's units put in, it judges an army of those units as the whole ruleset does, if the game has no factions. It lists any factions, but lacks the rules and changes of each: `units` gives those.",
    query: FOR_TOURNAMENT,
    returns: [{ schema: "Outline" }],
    async handle(c, services) {
      const revision = await playableIn(c, services);
      const outline: ApiBody<"Outline"> = {
        ...outlineOf(await services.rulesets.load(revision)),
        bytes: revision.assets.ruleset?.bytes ?? 0,
      };
      return sendLargeJson(c, services.assets, outline, { cacheSeconds: cacheSecondsOf(c, revision) });
    },
  },
  {
    method: "GET",
    path: "/v1/rulesets/{uid}/{revision}/excerpt",
    tag: "Rulesets",
    summary: "Some of a ruleset's units",
    description: `Those that are named, or else up to ${LIMITS.excerptUnits} of those that match, by main category.`,
    query: {
      unit: "A unit's uid. It can be repeated. One that the ruleset lacks is left out.",
      q: "Words that must all be in a unit's name or categories.",
      category: "One of the outline's categories.",
      from: "How many matches to skip.",
      ...FOR_TOURNAMENT,
    },
    exampleQuery: "q=heron",
    returns: [{ schema: "Excerpt" }],
    async handle(c, services) {
      const revision = await playableIn(c, services);
      const ruleset = await services.rulesets.load(revision);
      const { units, total } = unitsAsked(c, ruleset);
      const excerpt: ApiBody<"Excerpt"> = { ...excerptOf(ruleset, units), total };
      return sendLargeJson(c, services.assets, excerpt, { cacheSeconds: cacheSecondsOf(c, revision) });
    },
  },
  {
    method: "GET",
    path: "/v1/rulesets/{uid}/{revision}/glossary",
    tag: "Rulesets",
    summary: "A ruleset's whole glossary",
    description: "An excerpt, or a faction's units, comes with only the terms that those units use.",
    query: FOR_TOURNAMENT,
    returns: [{ schema: "Glossary" }],
    async handle(c, services) {
      const revision = await playableIn(c, services);
      const { glossary } = await services.rulesets.load(revision);
      const body: ApiBody<"Glossary"> = { glossary };
      return sendLargeJson(c, services.assets, body, { cacheSeconds: cacheSecondsOf(c, revision) });
    },
  },
];
