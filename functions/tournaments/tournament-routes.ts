import type { Context } from "hono";
import { LIMITS } from "#core/host/basics.ts";
import type { ApiBody } from "../contract/bodies.ts";
import type { RouteSpec } from "../contract/route-spec.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { keyed, ON_BEHALF, publisherMeant } from "../http/access.ts";
import { readJsonBody } from "../http/json-body.ts";
import { listBody, PAGING, pageRequest } from "../http/lists.ts";
import { Problem } from "../http/problem.ts";
import { noContent, sendJson } from "../http/responses.ts";
import type { Route } from "../http/route.ts";
import type { ApiServices } from "../runtime/services.ts";
import { entryIdOf, type StoredEntry } from "../stores/entries.ts";
import { rulesDiffer, type StoredTournament, stateOf, type TournamentTerms } from "../stores/tournaments.ts";
import { followedUp } from "./job.ts";
import { tournamentUrl } from "./lists.ts";
import { changedTerms, newTerms } from "./terms.ts";
import { Visitor } from "./visitor.ts";

const STALE: string =
  "The terms have been changed elsewhere meanwhile, so nothing was changed. Look at them, and try again.";
const UNHOSTED: RouteSpec["fails"] = {
  422: "The ruleset, its revision or its validator is not hosted, or `factions` is empty or has one that the revision lacks.",
};

function tournamentView(tournament: StoredTournament, publicUrl: string): ApiBody<"Tournament"> {
  const { id, name, ruleset, rulesetName, revision, size, validator, closesAt, revealAt, publisher } =
    tournament;
  return {
    id,
    url: tournamentUrl(publicUrl, tournament),
    name,
    ruleset,
    rulesetName,
    revision,
    size,
    validator,
    factions: tournament.factions,
    factionNames: tournament.factionNames,
    closesAt,
    revealAt,
    state: stateOf(tournament),
    organiser: publisher,
    version: tournament.changes,
  };
}

export function missingFrom(
  { id, players = [] }: StoredTournament,
  entries: readonly StoredEntry[],
): string[] {
  const entered = new Set(entries.map((entry) => entry.id));
  return players.filter((name) => !entered.has(entryIdOf(id, name)));
}

async function organiserView(
  tournament: StoredTournament,
  { entries, publicUrl }: ApiServices,
): Promise<ApiBody<"Tournament">> {
  const { id, players = [] } = tournament;
  return {
    ...tournamentView(tournament, publicUrl),
    players,
    missing: players.length > 0 ? missingFrom(tournament, await entries.all(id)) : [],
  };
}

type OrganiserHandler = (c: Context, services: ApiServices, visitor: Visitor) => Promise<Response>;

export function organiserRoute(
  route: Omit<RouteSpec, "tag"> & { readonly handle: OrganiserHandler },
): Route<ApiServices> {
  return keyed("publisher", {
    ...route,
    path: `/v1/tournaments/{id}${route.path}`,
    tag: "Tournaments",
    fails: { 403: "The tournament is another publisher's.", ...route.fails },
    async handle(c, services) {
      const visitor = await Visitor.of(c, services);
      if (!visitor.isOrganiser) throw new Problem(403, "Only its organiser or the admin may do this.");
      return route.handle(c, services, visitor);
    },
  });
}

async function answerChanged(
  c: Context,
  services: ApiServices,
  old: StoredTournament,
  terms: TournamentTerms,
  rejudge = false,
): Promise<Response> {
  const isNewRound = rejudge || rulesDiffer(old, terms);
  const write = (): Promise<StoredTournament | undefined> =>
    services.tournaments.change(old, terms, isNewRound);
  const changed = await (isNewRound ? followedUp(services, { tournament: old.id }, write) : write());
  if (!changed) throw new Problem(409, STALE);
  return sendJson(c, await organiserView(changed, services));
}

export const TOURNAMENT_ROUTES: readonly Route<ApiServices>[] = [
  keyed("publisher", {
    method: "POST",
    path: "/v1/tournaments",
    tag: "Tournaments",
    summary: "Make a tournament",
    description: "Its `url` cannot be guessed, and whoever has it can enter.",
    fails: UNHOSTED,
    locates: true,
    accepts: [{ schema: "NewTournament" }],
    status: 201,
    returns: [{ schema: "Tournament" }],
    async handle(c, services, caller) {
      const terms = await newTerms(services, await readJsonBody(c, SCHEMAS.NewTournament, LIMITS.termsBytes));
      const view = await organiserView(await services.tournaments.add(caller, terms), services);
      return sendJson(c, view, { status: 201, headers: { location: view.url } });
    },
  }),
  keyed("publisher", {
    method: "GET",
    path: "/v1/tournaments",
    tag: "Tournaments",
    summary: "List your tournaments, newest first",
    query: { ...PAGING, ...ON_BEHALF },
    returns: [{ schema: "Tournaments" }],
    async handle(c, services, caller) {
      const page = await services.tournaments.list(await publisherMeant(c, services, caller), pageRequest(c));
      return sendJson(
        c,
        listBody(c, services.publicUrl, page, (tournament) => tournamentView(tournament, services.publicUrl)),
      );
    },
  }),
  {
    method: "GET",
    path: "/v1/tournaments/{id}",
    tag: "Tournaments",
    summary: "A tournament's terms",
    takesToken: true,
    returns: [{ schema: "Tournament" }],
    async handle(c, services) {
      const { tournament, isOrganiser } = await Visitor.of(c, services);
      return sendJson(
        c,
        isOrganiser
          ? await organiserView(tournament, services)
          : tournamentView(tournament, services.publicUrl),
      );
    },
  },
  organiserRoute({
    method: "PATCH",
    path: "",
    summary: "Change a tournament",
    description:
      "A new revision, size, validator or list of factions has every list judged again, and ends all acceptances.",
    fails: {
      ...UNHOSTED,
      409: "`version` is stale, or its times are to change but the lists have been revealed.",
    },
    accepts: [{ schema: "TournamentChange" }],
    returns: [{ schema: "Tournament" }],
    async handle(c, services, { tournament }) {
      const asked = await readJsonBody(c, SCHEMAS.TournamentChange, LIMITS.termsBytes);
      if (asked.version !== undefined && asked.version !== tournament.changes) throw new Problem(409, STALE);
      return answerChanged(
        c,
        services,
        tournament,
        await changedTerms(services, tournament, asked),
        asked.rejudge,
      );
    },
  }),
  organiserRoute({
    method: "POST",
    path: "/reveal",
    summary: "Reveal the lists now",
    description: "That also ends the handing in, and cannot be undone.",
    returns: [{ schema: "Tournament" }],
    async handle(c, services, { tournament }) {
      const now = new Date().toISOString();
      const state = stateOf(tournament, now);
      const times =
        state === "revealed" ? {} : { revealAt: now, closesAt: state === "open" ? now : tournament.closesAt };
      const answer = await answerChanged(c, services, tournament, {
        ...(await changedTerms(services, tournament, {})),
        ...times,
      });
      await services.entries.finalise(await services.entries.all(tournament.id));
      return answer;
    },
  }),
  organiserRoute({
    method: "DELETE",
    path: "",
    summary: "Delete a tournament, with its entries and their lists",
    status: 204,
    async handle(_c, services, { tournament: { id } }) {
      await followedUp(services, { tournament: id }, () => services.tournaments.markDeleted(id));
      return noContent();
    },
  }),
];
