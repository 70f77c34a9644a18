// Who is asking, and what they may see and do.

import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { sha256 } from "#core/host/basics.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { bearerOf, publisherWith } from "../http/access.ts";
import { notFound, Problem } from "../http/problem.ts";
import { param } from "../http/route.ts";
import type { ApiServices } from "../runtime/services.ts";
import type { StoredEntry } from "../stores/entries.ts";
import { ADMIN } from "../stores/publishers.ts";
import { type StoredTournament, stateOf } from "../stores/tournaments.ts";
import { tournamentUrl } from "./lists.ts";

const TOKEN_PREFIX: string = "entry_";

/** From `seed` if there is one, so that a request which is sent twice gets the same token. */
export function makeToken(seed: string = randomBytes(32).toString("hex")): string {
  return TOKEN_PREFIX + sha256(seed).slice(0, 40);
}

/** The token is in the fragment, which no server or log sees. */
export function tokenView(
  publicUrl: string,
  tournament: StoredTournament,
  id: string,
  token: string,
): ApiBody<"EntryToken"> {
  return { id, token, url: `${tournamentUrl(publicUrl, tournament)}#entry=${id}&token=${token}` };
}

export class Visitor {
  readonly tournament: StoredTournament;
  readonly isOrganiser: boolean;
  /** As the request began, so that it finalises whatever it goes on to show. */
  readonly #isRevealed: boolean;
  readonly #bearerHash: string | undefined;

  private constructor(tournament: StoredTournament, isOrganiser: boolean, bearer: string | undefined) {
    this.tournament = tournament;
    this.isOrganiser = isOrganiser;
    this.#isRevealed = stateOf(tournament) === "revealed";
    this.#bearerHash = bearer && sha256(bearer);
  }

  static async of(c: Context, services: ApiServices): Promise<Visitor> {
    const bearer = bearerOf(c);
    const caller =
      bearer && !bearer.startsWith(TOKEN_PREFIX) ? await publisherWith(bearer, services) : undefined;
    const tournament = await services.tournaments.get(param(c, "id"));
    if (!tournament) throw notFound("such tournament");
    return new Visitor(tournament, caller === ADMIN || caller === tournament.publisher, bearer);
  }

  get seesAll(): boolean {
    return this.isOrganiser || this.#isRevealed;
  }

  /** Entries are read through here, so that a list which anyone has seen revealed stays as it was seen. */
  async toShow({ entries }: ApiServices, read: readonly StoredEntry[]): Promise<readonly StoredEntry[]> {
    return this.#isRevealed ? entries.finalise(read) : read;
  }

  async allEntries(services: ApiServices): Promise<readonly StoredEntry[]> {
    return this.toShow(services, await services.entries.all(this.tournament.id));
  }

  maySee(entry: StoredEntry): boolean {
    return this.seesAll || entry.tokenHash === this.#bearerHash;
  }

  require(isAllowed: boolean, what: string): void {
    if (isAllowed) return;
    throw this.#bearerHash
      ? new Problem(403, `${what} A player's link stops working once the organiser issues a new one.`)
      : new Problem(401, `${what} Send its token or key as Authorization: Bearer.`);
  }

  requireToChange(entry: StoredEntry): void {
    this.require(
      this.isOrganiser || entry.tokenHash === this.#bearerHash,
      "Only its player or the organiser may change an entry.",
    );
  }

  /** The organiser can still take a late list. */
  requireOpen(now: string): void {
    if (!this.isOrganiser && stateOf(this.tournament, now) !== "open")
      throw new Problem(409, "The deadline has passed. Only the organiser can take or change a list now.");
  }
}

export async function entryIn(c: Context, services: ApiServices, visitor: Visitor): Promise<StoredEntry> {
  const read = await services.entries.get(visitor.tournament.id, param(c, "entry"));
  const [entry] = await visitor.toShow(services, read ? [read] : []);
  if (!entry) throw notFound("such entry. It may have been withdrawn, or removed by the organiser");
  return entry;
}
