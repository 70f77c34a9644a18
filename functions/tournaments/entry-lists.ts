// All the entries of a tournament, as JSON, CSV or PDF.

import type { Context } from "hono";
import { clip, LIMITS } from "#core/host/basics.ts";
import { tableAsCsv } from "#core/host/batches.ts";
import { type BookletEntry, bookletPdf, PAPERS, switchedEntry } from "#core/host/markup.ts";
import { choiceIn, switchesIn } from "../armies/query.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { listBody, pageRequest } from "../http/lists.ts";
import { Problem } from "../http/problem.ts";
import type { Payload } from "../http/responses.ts";
import { disposition, fitsLambda, send, sendJson } from "../http/responses.ts";
import type { ApiServices } from "../runtime/services.ts";
import { cursorAfter } from "../stores/table.ts";
import { rulesetOf, tournamentUrl } from "./lists.ts";
import { missingFrom } from "./tournament-routes.ts";
import { Views } from "./views.ts";
import { Visitor } from "./visitor.ts";

const COLUMNS: string[] = [
  "player",
  "status",
  "accepted",
  "note",
  "handedInAt",
  "army",
  "points",
  "units",
  "findings",
  "byOrganiser",
];
/** A page ends with the entry that takes it past this. Escaped for Lambda, it can double. */
const PAGE_BYTES: number = LIMITS.responseBytes / 6;

export async function answerEntries(c: Context, services: ApiServices): Promise<Response> {
  const visitor = await Visitor.of(c, services);
  const format = choiceIn(c, "format", ["json", "csv", "pdf"]) ?? "json";
  if (format === "json") return answerPage(c, services, visitor);
  const [body, type] =
    format === "csv"
      ? [await csvOf(services, visitor), "text/csv; charset=utf-8"]
      : [await pdfOf(c, services, visitor), "application/pdf"];
  // What is too large is never left in the bucket, where it would outlive its tournament.
  if (!fitsLambda(body))
    throw new Problem(413, "The lists are too large for one file. The tournament's page has each of them.");
  return send(c, body, type, {
    headers: {
      "content-disposition": disposition("attachment", `${clip(visitor.tournament.name, 80)}.${format}`),
    },
  });
}

async function answerPage(c: Context, services: ApiServices, visitor: Visitor): Promise<Response> {
  const views = new Views(services, visitor);
  const read = await services.entries.page(visitor.tournament.id, pageRequest(c));
  const page = { ...read, items: await visitor.toShow(services, read.items) };
  if (choiceIn(c, "armies", ["true", "false"]) === "false")
    return sendJson(
      c,
      listBody(c, services.publicUrl, page, (entry) => views.brief(entry)),
    );
  const deadline = performance.now() + LIMITS.bookletMilliseconds;
  const items: ApiBody<"Entry">[] = [];
  let bytes = 0;
  for await (const [entry, checked] of views.eachPriced(page.items)) {
    items.push(views.whole(entry, checked));
    bytes += Buffer.byteLength(JSON.stringify(items.at(-1)));
    if (bytes > PAGE_BYTES || performance.now() > deadline) break;
  }
  const next = items.length < page.items.length ? cursorAfter(items.at(-1)?.id ?? "") : page.next;
  return sendJson(
    c,
    listBody(c, services.publicUrl, { items, next }, (item) => item),
  );
}

async function csvOf(services: ApiServices, visitor: Visitor): Promise<Payload> {
  const { tournament, isOrganiser } = visitor;
  const [views, entries] = [new Views(services, visitor), await visitor.allEntries(services)];
  const missing = isOrganiser
    ? missingFrom(tournament, entries).map((player) => ({ player, status: "missing" }))
    : [];
  const { factions } = await rulesetOf(services, tournament);
  const columns = factions?.length ? [...COLUMNS, "faction"] : COLUMNS;
  return tableAsCsv(columns, [...entries.map((entry) => views.row(entry)), ...missing]);
}

async function pdfOf(c: Context, services: ApiServices, visitor: Visitor): Promise<Payload> {
  visitor.require(visitor.seesAll, "Until the reveal, only the organiser may see the lists.");
  const { tournament } = visitor;
  const paper = choiceIn(c, "paper", PAPERS) ?? "a4";
  const switches = switchesIn(c, "pdf");
  const deadline = performance.now() + LIMITS.bookletMilliseconds;
  const [views, entries] = [new Views(services, visitor), await visitor.allEntries(services)];
  const url = tournamentUrl(services.publicUrl, tournament);
  async function* laidOut(): AsyncGenerator<BookletEntry> {
    let reached = 0;
    for await (const [entry, checked] of views.eachPriced(entries)) {
      yield switchedEntry(views.laidOut(entry, checked), switches);
      reached++;
      if (performance.now() > deadline) break;
    }
    for (const entry of entries.slice(reached))
      yield switchedEntry(
        views.laidOut(entry, undefined, `There was no time to set this list. It is at ${url}`),
        switches,
      );
  }
  return bookletPdf({
    title: tournament.name,
    count: entries.length,
    paper,
    url,
    entries: laidOut(),
  });
}
