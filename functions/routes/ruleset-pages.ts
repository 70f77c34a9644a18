// The pages under a ruleset's revision.

import type { Context } from "hono";
import { COUNT, quote } from "#core/host/basics.ts";
import { type Faction, factionsById, footingOf, unitsByUid } from "#core/host/models.ts";
import { pathOf } from "../contract/shelves.ts";
import { searchIn } from "../http/lists.ts";
import { pageRoute } from "../http/page-route.ts";
import { Problem } from "../http/problem.ts";
import { numberIn } from "../http/query-number.ts";
import type { Route } from "../http/route.ts";
import { factionPage } from "../pages/ruleset-faction.ts";
import { glossaryPage } from "../pages/ruleset-glossary.ts";
import { listPage } from "../pages/ruleset-list.ts";
import { type Leaf, listId, type Reading } from "../pages/ruleset-reading.ts";
import { PageRoom } from "../pages/ruleset-room.ts";
import { searchPage } from "../pages/ruleset-search.ts";
import { unitPage } from "../pages/ruleset-unit.ts";
import type { ApiServices } from "../runtime/services.ts";
import { cacheSecondsOf, playtestIn, revisionAmong, revisionsIn } from "./revisions.ts";

const PAGE: Record<string, string> = { page: "Which page, from 1." };
const AS_FACTION: Record<string, string> = { faction: "The id of the faction that has it." };

function leafRoute(
  leaf: Leaf,
  described: Pick<Route<ApiServices>, "summary" | "query" | "exampleQuery">,
  draw: (c: Context, reading: Reading) => string,
): Route<ApiServices> {
  const path = `/rulesets/{uid}/{revision}/${leaf}`;
  const route = pageRoute(path, described.summary, undefined, async (c, services) => {
    const playtest = await playtestIn(c, services);
    const revisions = playtest ? [] : await revisionsIn(c, "ruleset", services);
    const revision = playtest ?? revisionAmong(c, "ruleset", revisions);
    const reading = {
      revision,
      isNewest: revision === revisions[0],
      ruleset: await services.rulesets.load(revision),
      page: numberIn(c, "page", COUNT) || 1,
      room: new PageRoom(),
    };
    return { page: draw(c, reading), cacheSeconds: cacheSecondsOf(c, revision) };
  });
  return { ...route, ...described };
}

function missing({ revision }: Reading, detail: string): never {
  throw new Problem(404, detail, undefined, [{ label: "Open the ruleset", url: pathOf(revision) }]);
}

function factionIn(reading: Reading, id: string): Faction {
  return (
    factionsById(reading.ruleset).get(id) ?? missing(reading, `This revision has no faction ${quote(id)}.`)
  );
}

function throughFaction(c: Context, reading: Reading): Reading {
  const id = c.req.query("faction");
  return id ? { ...reading, faction: factionIn(reading, id) } : reading;
}

function idIn(c: Context): string {
  return c.req.query("id") ?? "";
}

export const RULESET_PAGE_ROUTES: readonly Route<ApiServices>[] = [
  leafRoute(
    "faction",
    {
      summary: "A faction, with its units and rules",
      query: { id: "Its id.", ...PAGE },
      exampleQuery: "id=caravan-guild",
    },
    (c, reading) => factionPage(reading, factionIn(reading, idIn(c))),
  ),
  leafRoute(
    "unit",
    {
      summary: "A unit, with all that it can take",
      query: { id: "Its uid.", ...AS_FACTION },
      exampleQuery: "id=tide-warden",
    },
    (c, ofGame) => {
      const reading = throughFaction(c, ofGame);
      const { ruleset, faction } = reading;
      const unit =
        unitsByUid(ruleset).get(idIn(c)) ?? missing(reading, `This revision has no unit ${quote(idIn(c))}.`);
      if (faction && !footingOf(ruleset, faction, unit))
        missing(reading, `${quote(faction.name)} has no unit ${quote(unit.name)}.`);
      return unitPage(reading, unit);
    },
  ),
  leafRoute(
    "list",
    {
      summary: "A shared list of options",
      query: { id: "Its name.", ...AS_FACTION },
      exampleQuery: "id=Charms",
    },
    (c, reading) =>
      listPage(
        throughFaction(c, reading),
        reading.ruleset.lists?.find(({ name }) => listId(name) === idIn(c)) ??
          missing(reading, `This revision has no list ${quote(idIn(c))}.`),
      ),
  ),
  leafRoute("glossary", { summary: "A ruleset's special rules", query: PAGE }, (_c, reading) =>
    glossaryPage(reading),
  ),
  leafRoute(
    "search",
    {
      summary: "A search of a ruleset",
      query: { q: "Words that must all be in a name. Case and accents do not matter.", ...PAGE },
      exampleQuery: "q=heron",
    },
    (c, reading) => searchPage(reading, searchIn(c)),
  ),
];
