import type { Context } from "hono";
import { COUNT, LIMITS } from "#core/host/basics.ts";
import type { Html } from "#core/host/markup.ts";
import { pageRoute } from "../http/page-route.ts";
import { Problem } from "../http/problem.ts";
import { numberIn } from "../http/query-number.ts";
import type { Route } from "../http/route.ts";
import { listMarkup, listsPage, organisingPage, tournamentPage } from "../pages/tournament.ts";
import type { ApiServices } from "../runtime/services.ts";
import { Views } from "./views.ts";
import { Visitor } from "./visitor.ts";

const LISTS_ON_A_PAGE: number = 64;
const PAGE_CHARACTERS: number = LIMITS.responseBytes / 4;

async function allLists(c: Context, services: ApiServices): Promise<string> {
  const visitor = await Visitor.of(c, services);
  const { tournament } = visitor;
  if (!visitor.seesAll)
    throw new Problem(403, "The lists are sealed until the reveal.", undefined, [
      { label: "Open the tournament", url: `/t/${tournament.id}` },
    ]);
  const from = numberIn(c, "from", COUNT) ?? 0;
  const [views, entries] = [new Views(services, visitor), await visitor.allEntries(services)];
  const deadline = performance.now() + LIMITS.bookletMilliseconds;
  const lists: Html[] = [];
  let characters = 0;
  for await (const [entry, checked] of views.eachPriced(entries.slice(from, from + LISTS_ON_A_PAGE))) {
    const list = listMarkup(
      views.laidOut(entry, checked),
      services.publicUrl,
      `/v1/tournaments/${tournament.id}/entries/${entry.id}?format=twa`,
    );
    lists.push(list);
    characters += String(list).length;
    if (characters > PAGE_CHARACTERS || performance.now() > deadline) break;
  }
  const next = from + lists.length;
  return listsPage(tournament, lists, next < entries.length ? `?from=${next}` : undefined);
}

export const TOURNAMENT_PAGE_ROUTES: readonly Route<ApiServices>[] = [
  pageRoute("/tournaments", "Where an organiser makes a tournament", 60, organisingPage),
  {
    ...pageRoute("/t/{id}", "A tournament's page", undefined, async (c, services) =>
      tournamentPage((await Visitor.of(c, services)).tournament),
    ),
    takesToken: true,
  },
  { ...pageRoute("/t/{id}/lists", "All its lists, after the reveal", undefined, allLists), takesToken: true },
];
