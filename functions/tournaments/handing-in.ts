// Taking a list. It is only read here, since a function that writes for a request runs no script.

import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { LIMITS, quote, sha256 } from "#core/host/basics.ts";
import { linkedForm } from "../armies/linked-form.ts";
import { postedBytes } from "../armies/sources.ts";
import { Problem } from "../http/problem.ts";
import type { ApiServices } from "../runtime/services.ts";
import { type Entry, entryIdOf, type HandIn } from "../stores/entries.ts";
import { followedUp } from "./job.ts";
import { rulesetOf } from "./lists.ts";
import { plainName } from "./terms.ts";
import { makeToken, type Visitor } from "./visitor.ts";

/** It stands in for the token, so it must be as hard to guess. */
const SHORTEST_IDEMPOTENCY_KEY: number = 16;

const TAKEN = {
  forPlayer:
    "If it is yours, replace its list through your private link, or ask the organiser for a new link. If not, add an initial or your club to your name.",
  forOrganiser: "Replace the list in that entry, or add an initial or a club to this player's name.",
} as const;

interface Given {
  readonly twa: string;
  readonly handIn: HandIn;
}

/** A list is on time if all of it has come by the deadline. */
async function givenList(
  bytes: Uint8Array,
  handedInAt: string,
  services: ApiServices,
  visitor: Visitor,
): Promise<Given> {
  const { tournament, isOrganiser } = visitor;
  visitor.requireOpen(handedInAt);
  const { twa } = await linkedForm(
    bytes,
    async () => ({ ruleset: await rulesetOf(services, tournament) }),
    { size: tournament.size },
    services.publicUrl,
  );
  return {
    twa,
    handIn: {
      list: randomBytes(12).toString("hex"),
      digest: sha256(bytes),
      handedInAt,
      ...(isOrganiser && { byOrganiser: true }),
    },
  };
}

function playerIn(c: Context): string {
  const player = plainName(c.req.query("player") ?? "");
  if (!player || player.length > LIMITS.nameLength)
    throw new Problem(400, `Give the player's name, in at most ${LIMITS.nameLength} characters.`);
  return player;
}

export async function enter(
  c: Context,
  services: ApiServices,
  visitor: Visitor,
): Promise<{ id: string; token: string }> {
  const { entries } = services;
  const tournament = visitor.tournament.id;
  const [player, key] = [playerIn(c), c.req.header("idempotency-key")];
  if (key !== undefined && key.length < SHORTEST_IDEMPOTENCY_KEY)
    throw new Problem(400, `Idempotency-Key must be at least ${SHORTEST_IDEMPOTENCY_KEY} random characters.`);
  const id = entryIdOf(tournament, player);
  const token = makeToken(key && `${id} ${key}`);
  const bytes = await postedBytes(c);
  const arrivedAt = new Date().toISOString();
  const earlier = await entries.get(tournament, id);
  // The answer to a request that was on time may have been lost, so its repeat is never late.
  if (earlier?.tokenHash === sha256(token) && earlier.digest === sha256(bytes)) return { id, token };
  const given = await givenList(bytes, arrivedAt, services, visitor);
  const { list } = given.handIn;
  const standing =
    earlier ??
    (await followedUp(services, { tournament, entry: id, leftovers: [list] }, async () => {
      if (!(await entries.takeSeat(tournament, id)))
        throw new Problem(
          409,
          `The tournament is full: it has its limit of ${LIMITS.tournamentEntries} entries.`,
        );
      await entries.putList(tournament, list, given.twa);
      return entries.add({ tournament, id, player, tokenHash: sha256(token), ...given.handIn });
    }));
  if (standing.tokenHash !== sha256(token))
    throw new Problem(
      409,
      `There is already an entry for ${quote(standing.player)}. ${visitor.isOrganiser ? TAKEN.forOrganiser : TAKEN.forPlayer}`,
    );
  await replaceWith(services, standing, given);
  return { id, token };
}

export async function replace(
  c: Context,
  services: ApiServices,
  visitor: Visitor,
  entry: Entry,
): Promise<Entry> {
  const bytes = await postedBytes(c);
  return replaceWith(services, entry, await givenList(bytes, new Date().toISOString(), services, visitor));
}

/** The same list again changes nothing, and keeps its time. */
async function replaceWith(services: ApiServices, old: Entry, { twa, handIn }: Given): Promise<Entry> {
  const { entries } = services;
  const { tournament, id } = old;
  if (old.digest === handIn.digest) return old;
  const replaced = await followedUp(
    services,
    { tournament, entry: id, leftovers: [old.list, handIn.list] },
    async () => {
      await entries.putList(tournament, handIn.list, twa);
      return entries.replace(old, handIn);
    },
  );
  const entry = replaced ?? (await entries.get(tournament, id));
  if (entry?.digest !== handIn.digest || entry.tokenHash !== old.tokenHash)
    throw new Problem(
      409,
      "The entry was changed at the same moment, so this list was not taken. Look at it, and try again.",
    );
  return entry;
}
