// Taking a list. It is only read here, since a function that writes for a request runs no script.

import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { LIMITS, quote, sha256 } from "#core/host/basics.ts";
import { linkedForm } from "../armies/linked-form.ts";
import { postedBytes } from "../armies/sources.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { CALLER_HEADER } from "../contract/rates.ts";
import { networkOf } from "../http/caller.ts";
import { Problem } from "../http/problem.ts";
import type { ApiServices } from "../runtime/services.ts";
import { entryIdOf, type HandIn, type StoredEntry } from "../stores/entries.ts";
import { stateOf } from "../stores/tournaments.ts";
import { followedUp } from "./job.ts";
import { rulesetOf } from "./lists.ts";
import { plainName } from "./terms.ts";
import { makeToken, tokenView, type Visitor } from "./visitor.ts";

/** It stands in for the token, so it must be as hard to guess. */
const SHORTEST_IDEMPOTENCY_KEY: number = 16;

const TAKEN = {
  forPlayer:
    "If it is yours, replace its list through your private link, or ask the organiser for a new link. If not, add an initial or your club to your name.",
  forOrganiser: "Replace the list in that entry, or add an initial or a club to this player's name.",
} as const;

export const FINAL: string = "The lists have been revealed, so this one is final. Nothing was changed.";
const STALE: string =
  "The entry has changed meanwhile, so this list was not taken. Look at it, and try again.";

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

/** The caller's network, if the gateway tells it. The organiser may fill the tournament from anywhere. */
function limitedCaller(c: Context, { isOrganiser }: Visitor): string | undefined {
  const address = c.req.header(CALLER_HEADER)?.replace(/:\d+$/, "");
  return address && !isOrganiser ? networkOf(address) : undefined;
}

/** It only ever makes an entry, so that no repeat, however late, can replace a list. */
export async function enter(
  c: Context,
  services: ApiServices,
  visitor: Visitor,
): Promise<ApiBody<"EntryToken">> {
  const { entries } = services;
  const tournament = visitor.tournament.id;
  const [player, key] = [playerIn(c), c.req.header("idempotency-key")];
  if (key !== undefined && key.length < SHORTEST_IDEMPOTENCY_KEY)
    throw new Problem(400, `Idempotency-Key must be at least ${SHORTEST_IDEMPOTENCY_KEY} random characters.`);
  const id = entryIdOf(tournament, player);
  const token = makeToken(key && `${id} ${key}`);
  const bytes = await postedBytes(c);
  const [arrivedAt, digest, tokenHash] = [new Date().toISOString(), sha256(bytes), sha256(token)];
  const add = async (): Promise<StoredEntry> => {
    const { twa, handIn } = await givenList(bytes, arrivedAt, services, visitor);
    return followedUp(services, { tournament, entry: id, leftovers: [handIn.list] }, async () => {
      const caller = limitedCaller(c, visitor);
      if (caller && !(await entries.takeSeat(tournament, id, caller)))
        throw new Problem(
          409,
          `${LIMITS.entriesOfAnAddress} entries have come from your network, which is the most that one may make. Use another, such as your phone's, or give your list to the organiser.`,
        );
      if (!(await entries.takeSeat(tournament, id)))
        throw new Problem(
          409,
          `The tournament is full: it has its limit of ${LIMITS.tournamentEntries} entries.`,
        );
      await entries.putList(tournament, handIn.list, twa);
      return entries.add({ tournament, id, player, tokenHash, firstDigest: digest, ...handIn });
    });
  };
  // The answer to a request that was on time may have been lost, so its repeat is never late.
  const standing = (await entries.get(tournament, id)) ?? (await add());
  if (standing.tokenHash !== tokenHash) {
    visitor.requireOpen(arrivedAt);
    throw new Problem(
      409,
      `There is already an entry for ${quote(standing.player)}. ${visitor.isOrganiser ? TAKEN.forOrganiser : TAKEN.forPlayer}`,
    );
  }
  const view = tokenView(services.publicUrl, visitor.tournament, id, token);
  if (standing.digest === digest) return view;
  if (standing.firstDigest === digest) return { ...view, superseded: true };
  throw new Problem(
    409,
    "This Idempotency-Key has already made an entry, with another list, so nothing was changed. Replace the list in that entry.",
    undefined,
    [{ label: "Open the entry", url: view.url }],
  );
}

/** The same list again changes nothing, and keeps its time. */
export async function replace(
  c: Context,
  services: ApiServices,
  visitor: Visitor,
  old: StoredEntry,
): Promise<StoredEntry> {
  const { entries } = services;
  const { tournament, id } = old;
  const bytes = await postedBytes(c);
  const arrivedAt = new Date().toISOString();
  if (old.digest === sha256(bytes)) return old;
  if (stateOf(visitor.tournament, arrivedAt) === "revealed") throw new Problem(409, FINAL);
  const { twa, handIn } = await givenList(bytes, arrivedAt, services, visitor);
  const meant = c.req.query("replaces");
  if (meant !== undefined && Date.parse(meant) !== Date.parse(old.handedInAt)) throw new Problem(409, STALE);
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
    throw new Problem(409, entry?.isFinal ? FINAL : STALE);
  return entry;
}
