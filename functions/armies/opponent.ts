import type { Context } from "hono";
import { encodeArmy, type JudgedArmy, listForOpponent, readArmy } from "#core/host/armies.ts";
import { Problem } from "../http/problem.ts";
import { type ArmyRequest, LONGEST_URL } from "./hosting.ts";
import { ARMY_SOURCE } from "./sources.ts";

/** What finds or checks the whole list. The rest of a query only says how to show one. */
const OF_THE_WHOLE: readonly string[] = ["for", "twa", "src", "size", "revision", "ruleset", "validator"];

/** The same request for the opponent's list. That has a URL of its own, with nothing of the whole list's in it. */
export function opponentRequest(
  { army }: JudgedArmy,
  { query, format }: ArmyRequest,
  publicUrl: string,
): ArmyRequest {
  const bytes = Buffer.from(JSON.stringify(listForOpponent(army)));
  const twa = encodeArmy(bytes);
  const { display } = query;
  return {
    reading: readArmy(ARMY_SOURCE, bytes),
    twa: () => twa,
    query: { display },
    format,
    url: () =>
      new URL(`${publicUrl}/v1/armies/render?${new URLSearchParams({ twa, ...(display && { display }) })}`),
  };
}

/** Whoever reads a list passes on the address that their browser shows, so that must be the list's own. */
export function redirectTo(c: Context, request: ArmyRequest): Response {
  const url = request.url();
  for (const [name, value] of Object.entries(c.req.query()))
    if (!OF_THE_WHOLE.includes(name)) url.searchParams.set(name, value);
  if (url.href.length > LONGEST_URL)
    throw new Problem(
      413,
      "The list for the opponent is too long for a URL. Make it in the builder, under Share, or with a POST.",
    );
  return new Response(null, { status: 303, headers: { location: url.href, "cache-control": "no-store" } });
}
