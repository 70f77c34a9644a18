import type { Context } from "hono";
import { decodeArmy, unreadOf, writeTwa } from "#core/host/armies.ts";
import { clip, LIMITS, sha256 } from "#core/host/basics.ts";
import {
  entryRoster,
  FORMATS,
  PAPERS,
  renderRoster,
  switchedEntry,
  TooLarge,
  tooLargeToRender,
} from "#core/host/markup.ts";
import { choiceIn, switchesIn } from "../armies/query.ts";
import { ARMY_BODY, POSTED_ARMY_FAILURES, SWITCHING } from "../armies/specs.ts";
import { tooLargeToSend } from "../armies/too-large.ts";
import { HTML_TYPE } from "../contract/names.ts";
import type { RouteSpec } from "../contract/route-spec.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { readJsonBody } from "../http/json-body.ts";
import { PAGING } from "../http/lists.ts";
import { Problem, refused } from "../http/problem.ts";
import { disposition, fitsLambda, noContent, pageResponse, send, sendJson } from "../http/responses.ts";
import type { Route } from "../http/route.ts";
import { listMarkup, listsPage } from "../pages/tournament.ts";
import type { ApiServices } from "../runtime/services.ts";
import { getAsset } from "../stores/assets.ts";
import type { StoredEntry } from "../stores/entries.ts";
import { answerEntries } from "./entry-lists.ts";
import { enter, FINAL, replace } from "./handing-in.ts";
import { followedUp } from "./job.ts";
import { organiserRoute } from "./tournament-routes.ts";
import { Views } from "./views.ts";
import { entryIn, makeToken, tokenView, Visitor } from "./visitor.ts";

const ENTRIES: Pick<RouteSpec, "path" | "tag" | "takesToken"> = {
  path: "/v1/tournaments/{id}/entries",
  tag: "Tournaments",
  takesToken: true,
};
const ENTRY: typeof ENTRIES = { ...ENTRIES, path: `${ENTRIES.path}/{entry}` };
const CHANGED: string = "The entry's list has just been replaced. Look at it, and try again.";

async function answerEntry(c: Context, services: ApiServices): Promise<Response> {
  const visitor = await Visitor.of(c, services);
  const { tournament } = visitor;
  const entry = await entryIn(c, services, visitor);
  visitor.require(
    visitor.maySee(entry),
    "Until the reveal, only its player and the organiser may see a list.",
  );
  const format = choiceIn(c, "format", ["json", "twa", "html", "pdf", "cards", "png"]) ?? "json";
  const switches = switchesIn(c, format);
  const views = new Views(services, visitor);
  if (format === "json") return sendJson(c, views.whole(entry, await views.priced(entry)));
  if (format === "html") {
    const markup = listMarkup(
      switchedEntry(views.laidOut(entry, await views.priced(entry)), switches),
      services.publicUrl,
    );
    return pageResponse(c, services, listsPage(tournament, [markup]));
  }
  if (format !== "twa") {
    const roster = entryRoster(views.laidOut(entry, await views.priced(entry)));
    if (!roster) throw new Problem(409, CHANGED);
    const body = await renderRoster(roster, format, {
      pictureUrl: ({ path }) => `${services.publicUrl}/${path}`,
      pictureBytes: ({ path }) => getAsset(services.assets, path),
      paper: choiceIn(c, "paper", PAPERS),
      maxBytes: LIMITS.responseBytes,
      ...switches,
    });
    if (body instanceof TooLarge) throw refused(413, tooLargeToRender("army", format, body));
    if (!fitsLambda(body)) throw tooLargeToSend("army", format);
    const name = `${clip(entry.player, 80)}.${FORMATS[format].extension}`;
    return send(c, body, FORMATS[format].mediaType, {
      headers: { "content-disposition": disposition("inline", name) },
    });
  }
  const reading = decodeArmy("army", (await services.entries.listOf(entry)) ?? "");
  const { draft } = reading;
  if (!draft) throw new Problem(409, CHANGED);
  const header = {
    name: draft.name,
    size: tournament.size,
    ruleset: { uid: tournament.ruleset, revision: tournament.revision },
  };
  return send(c, writeTwa(draft, header, unreadOf(reading)), FORMATS.twa.mediaType, {
    headers: { "content-disposition": disposition("attachment", `${clip(entry.player, 80)}.twa`) },
  });
}

async function answerAccepted(
  c: Context,
  services: ApiServices,
  entry: StoredEntry,
  acceptance: StoredEntry["acceptance"],
): Promise<Response> {
  const changed = await services.entries.accept(entry, acceptance);
  if (!changed) throw new Problem(409, CHANGED);
  return sendJson(c, new Views(services, await Visitor.of(c, services)).brief(changed));
}

export const ENTRY_ROUTES: readonly Route<ApiServices>[] = [
  {
    ...ENTRIES,
    method: "POST",
    summary: "Hand in a list",
    description:
      "It needs no key. Send a random `Idempotency-Key`, and a repeat of the request gets the same entry and token. It never replaces a list. The verdict follows in a moment.",
    query: { player: "The player's name." },
    exampleQuery: "player=Player+One",
    fails: {
      ...POSTED_ARMY_FAILURES,
      409: `The name is taken, the key was used with another list, the deadline has passed, or there are ${LIMITS.tournamentEntries} entries, or ${LIMITS.entriesOfAnAddress} from your address.`,
    },
    accepts: ARMY_BODY,
    status: 201,
    returns: [{ schema: "EntryToken" }],
    handle: async (c, services) =>
      sendJson(c, await enter(c, services, await Visitor.of(c, services)), { status: 201 }),
  },
  {
    ...ENTRIES,
    method: "GET",
    summary: "List the entries",
    description:
      "Until the reveal, a list is shown only with its own token or the organiser's key. Others get names and statuses.",
    query: {
      ...PAGING,
      format: "json, or all entries as csv or pdf.",
      armies: "false leaves the armies out, which is quicker.",
      paper: "a4 or letter.",
      ...SWITCHING,
    },
    fails: { 413: "The lists are too large for one file." },
    returns: [{ schema: "Entries" }, { mediaType: "text/csv" }, { mediaType: "application/pdf" }],
    handle: answerEntries,
  },
  {
    ...ENTRY,
    method: "GET",
    summary: "An entry, with its verdict and its list",
    query: { format: "json, twa, html, pdf, cards or png.", paper: "a4 or letter.", ...SWITCHING },
    fails: { 413: "The list is past a limit in that format." },
    returns: [
      { schema: "Entry" },
      { mediaType: FORMATS.twa.mediaType },
      { mediaType: HTML_TYPE },
      { mediaType: FORMATS.pdf.mediaType },
      { mediaType: FORMATS.png.mediaType },
    ],
    handle: answerEntry,
  },
  {
    ...ENTRY,
    method: "PUT",
    summary: "Replace an entry's list",
    query: {
      replaces:
        "The `handedInAt` of the list that is meant. If another has taken its place, nothing changes.",
    },
    fails: {
      ...POSTED_ARMY_FAILURES,
      409: "The deadline has passed, the lists have been revealed, or the entry has changed meanwhile.",
    },
    accepts: ARMY_BODY,
    returns: [{ schema: "Entry" }],
    async handle(c, services) {
      const visitor = await Visitor.of(c, services);
      const entry = await entryIn(c, services, visitor);
      visitor.requireToChange(entry);
      return sendJson(c, new Views(services, visitor).brief(await replace(c, services, visitor, entry)));
    },
  },
  {
    ...ENTRY,
    method: "DELETE",
    summary: "Withdraw or remove an entry",
    fails: { 409: "The deadline has passed, or the entry was changed at the same moment." },
    status: 204,
    async handle(c, services) {
      const visitor = await Visitor.of(c, services);
      const entry = await entryIn(c, services, visitor);
      visitor.requireToChange(entry);
      visitor.requireOpen(new Date().toISOString());
      const { tournament, id, list } = entry;
      await followedUp(services, { tournament, entry: id, leftovers: [list] }, async () => {
        if (!(await services.entries.remove(entry, visitor.isOrganiser)))
          throw new Problem(409, (await services.entries.get(tournament, id))?.isFinal ? FINAL : CHANGED);
        await services.entries.tidy(tournament, id, [list]);
      });
      return noContent();
    },
  },
  organiserRoute({
    method: "POST",
    path: "/entries/{entry}/token",
    summary: "Issue a player a new private link",
    description: "The old one stops working.",
    returns: [{ schema: "EntryToken" }],
    async handle(c, services, visitor) {
      const [entry, token] = [await entryIn(c, services, visitor), makeToken()];
      await services.entries.setTokenHash(entry, sha256(token));
      return sendJson(c, tokenView(services.publicUrl, visitor.tournament, entry.id, token));
    },
  }),
  organiserRoute({
    method: "PUT",
    path: "/entries/{entry}/acceptance",
    summary: "Accept a list, whatever its status",
    description: "The note is shown wherever the list is. It lasts until the list or the terms change.",
    fails: { 409: "The list has been replaced." },
    accepts: [{ schema: "Acceptance" }],
    returns: [{ schema: "Entry" }],
    async handle(c, services, visitor) {
      const { note, handedInAt } = await readJsonBody(c, SCHEMAS.Acceptance);
      const entry = await entryIn(c, services, visitor);
      if (handedInAt && Date.parse(handedInAt) !== Date.parse(entry.handedInAt))
        throw new Problem(409, CHANGED);
      return answerAccepted(c, services, entry, { note, round: visitor.tournament.round });
    },
  }),
  organiserRoute({
    method: "DELETE",
    path: "/entries/{entry}/acceptance",
    summary: "Take an acceptance back",
    returns: [{ schema: "Entry" }],
    handle: async (c, services, visitor) =>
      answerAccepted(c, services, await entryIn(c, services, visitor), undefined),
  }),
];
