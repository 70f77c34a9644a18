import { randomBytes } from "node:crypto";
import { RecordType } from "./format.ts";
import { followed, type ItemTable, type Key, type Page, type PageRequest } from "./table.ts";

const TOURNAMENT_ID: RegExp = /^[\da-f]{32}$/;

export interface TournamentTerms {
  readonly name: string;
  readonly ruleset: string;
  readonly rulesetName: string;
  readonly revision: number;
  readonly size: number;
  readonly validator?: string;
  /** The ids of those that may be played, in the ruleset's order. Absent, all may. */
  readonly factions?: readonly string[];
  readonly factionNames?: readonly string[];
  /** Times are in UTC, in one form, so that they compare as text. */
  readonly closesAt: string;
  readonly revealAt?: string;
  readonly players?: readonly string[];
}

export interface StoredTournament extends TournamentTerms {
  readonly id: string;
  readonly publisher: string;
  readonly createdAt: string;
  /** Raised whenever every list is to be judged again. A verdict counts only for the round that it was reached in. */
  readonly round: number;
  /** The round in which the revision, the size, the validator or the factions last changed. Absent, it is `round`. */
  readonly rulesRound?: number;
  readonly changes: number;
  /** Set while its entries are being deleted. */
  readonly isDeleted?: true;
}

const TOURNAMENT: RecordType<StoredTournament> = new RecordType("tournament");
const LISTED: RecordType<{ id: string }> = new RecordType("listed tournament");

function tournamentKey(id: string): Key {
  return { pk: `tournament#${id}`, sk: "terms" };
}

function listedKey({ publisher, createdAt, id }: StoredTournament): Key {
  return { pk: `tournaments#${publisher}`, sk: `${createdAt}#${id}` };
}

export function rulesDiffer(one: TournamentTerms, other: TournamentTerms): boolean {
  return (
    one.revision !== other.revision ||
    one.size !== other.size ||
    one.validator !== other.validator ||
    String(one.factions) !== String(other.factions)
  );
}

export function stateOf(
  { closesAt, revealAt }: TournamentTerms,
  now: string = new Date().toISOString(),
): "open" | "closed" | "revealed" {
  return revealAt && revealAt <= now ? "revealed" : closesAt <= now ? "closed" : "open";
}

export class Tournaments {
  readonly #table: ItemTable;

  constructor(table: ItemTable) {
    this.#table = table;
  }

  async add(publisher: string, terms: TournamentTerms): Promise<StoredTournament> {
    const tournament = {
      ...terms,
      id: randomBytes(16).toString("hex"),
      publisher,
      createdAt: new Date().toISOString(),
      round: 1,
      changes: 0,
    };
    // What is listed but absent is passed over, so this can safely come first.
    await this.#table.put(LISTED, listedKey(tournament), { id: tournament.id });
    await this.#table.put(TOURNAMENT, tournamentKey(tournament.id), tournament);
    return tournament;
  }

  async get(id: string): Promise<StoredTournament | undefined> {
    const tournament = TOURNAMENT_ID.test(id)
      ? await this.#table.get(TOURNAMENT, tournamentKey(id))
      : undefined;
    return tournament?.isDeleted ? undefined : tournament;
  }

  /** Newest first. */
  async list(publisher: string, request: PageRequest): Promise<Page<StoredTournament>> {
    return followed(
      await this.#table.page(LISTED, `tournaments#${publisher}`, { ...request, descending: true }),
      ({ id }) => this.get(id),
    );
  }

  /** Nothing if it has changed since `old` was read. */
  change(
    old: StoredTournament,
    terms: TournamentTerms,
    isNewRound: boolean,
  ): Promise<StoredTournament | undefined> {
    const round = old.round + Number(isNewRound);
    const rulesRound = rulesDiffer(old, terms) ? round : (old.rulesRound ?? old.round);
    return this.#table.update(TOURNAMENT, tournamentKey(old.id), {
      set: { ...terms, round, rulesRound, changes: old.changes + 1 },
      remove: (["validator", "factions", "factionNames", "revealAt"] as const).filter(
        (name) => terms[name] === undefined,
      ),
      when: "#changes = :changes",
      values: { ":changes": old.changes },
    });
  }

  /** From here on it is not found. */
  async markDeleted(id: string): Promise<void> {
    await this.#table.update(TOURNAMENT, tournamentKey(id), { set: { isDeleted: true } });
  }

  async removeIfDeleted(id: string): Promise<void> {
    const tournament = await this.#table.get(TOURNAMENT, tournamentKey(id));
    if (!tournament?.isDeleted) return;
    await this.#table.delete(listedKey(tournament));
    await this.#table.delete(tournamentKey(id));
  }
}
