import pLimit from "p-limit";
import { LIMITS, sha256 } from "#core/host/basics.ts";
import type { Finding } from "#core/host/reports.ts";
import { type Migration, RecordType } from "./format.ts";
import { ARMY_MIGRATIONS } from "./stored-army.ts";
import type { ItemTable, Key, Page, PageRequest } from "./table.ts";

const ENTRY_ID: RegExp = /^[\da-f]{20}$/;
const WRITES_AT_ONCE: number = 16;
/** No round has so many tries. */
const LAST_RANK: number = 99;

export interface Verdict {
  readonly status: "valid" | "invalid" | "undetermined";
  readonly round: number;
  /** Within its round, from 1. */
  readonly try: number;
  readonly judgedAt: string;
  readonly armyName?: string;
  readonly points?: number;
  readonly faction?: string;
  readonly factionName?: string;
  /** In a line, for a table. */
  readonly units?: string;
  readonly findings: readonly Finding[];
  readonly moreFindings: number;
}

/** One handing in of a list. */
export interface HandIn {
  /** The id of the list's own item. */
  readonly list: string;
  readonly digest: string;
  readonly handedInAt: string;
  readonly byOrganiser?: true;
}

export interface StoredEntry extends HandIn {
  readonly tournament: string;
  /** It follows from the player's name, so that one write decides who has a name. */
  readonly id: string;
  readonly player: string;
  readonly tokenHash: string;
  /** Of the list that it was made with. A stored entry may lack it. */
  readonly firstDigest?: string;
  /** Set before its list is shown to all. No write that was already on its way can then replace or withdraw it. */
  readonly isFinal?: true;
  /** Of this list: a new one comes without these. */
  readonly verdict?: Verdict;
  readonly acceptance?: { readonly note: string; readonly round: number };
}

/** In format 1, a validator that the ruleset lacks only warned, and its list could be valid. */
const unjudgedIsInvalid: Migration = (entry) => {
  const verdict = entry.verdict as Verdict | undefined;
  const isMissing = ({ code }: Finding): boolean => code === "script.missing";
  if (!verdict?.findings.some(isMissing)) return entry;
  const findings = verdict.findings.map((each) => (isMissing(each) ? { ...each, severity: "error" } : each));
  return { ...entry, verdict: { ...verdict, status: "invalid", findings } };
};

const ENTRY: RecordType<StoredEntry> = new RecordType("entry", [unjudgedIsInvalid]);
const LIST: RecordType<{ id: string; twa: string }> = new RecordType("entry's list", ARMY_MIGRATIONS);
const SEATS: RecordType<object> = new RecordType("tournament's seats");

function entryKey({ tournament, id }: Pick<StoredEntry, "tournament" | "id">): Key {
  return { pk: `entries#${tournament}`, sk: id };
}

function listKey(tournament: string, list: string): Key {
  return { pk: `lists#${tournament}`, sk: list };
}

/** Of all callers, or of one. That one's hash is too short to tell its address by. */
function seatsKey(tournament: string, caller?: string): Key {
  const own = caller ? `#${sha256(`${tournament} ${caller}`).slice(0, 4)}` : "";
  return { pk: `tournament#${tournament}`, sk: `seats${own}` };
}

/** Equal for names that differ only in case, spacing or invisible marks. */
export function entryIdOf(tournament: string, player: string): string {
  const plain = player
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim();
  return sha256(`${tournament} ${plain}`).slice(0, 20);
}

/** A later round outranks an earlier, a later try an earlier, and a verdict any try that reached none. */
function rankOf({ round, status, try: turn }: Pick<Verdict, "round" | "status" | "try">): number {
  return round * (LAST_RANK + 1) + (status === "undetermined" ? turn : LAST_RANK);
}

export class Entries {
  readonly #table: ItemTable;

  constructor(table: ItemTable) {
    this.#table = table;
  }

  async get(tournament: string, id: string): Promise<StoredEntry | undefined> {
    return ENTRY_ID.test(id) ? this.#table.get(ENTRY, entryKey({ tournament, id })) : undefined;
  }

  page(tournament: string, request: PageRequest): Promise<Page<StoredEntry>> {
    return this.#table.page(ENTRY, `entries#${tournament}`, request);
  }

  /** In order of name. */
  async all(tournament: string): Promise<StoredEntry[]> {
    const entries = await this.#table.all(ENTRY, `entries#${tournament}`);
    return entries.sort((a, b) => a.player.localeCompare(b.player, "en", { numeric: true }));
  }

  /** False if the tournament, or the caller's share of it, is full. Seats are a set, so that no race passes the limit. */
  async takeSeat(tournament: string, id: string, caller?: string): Promise<boolean> {
    const key = seatsKey(tournament, caller);
    const take = (): Promise<object | undefined> =>
      this.#table.update(SEATS, key, {
        add: ["ids", id],
        when: "attribute_not_exists(#ids) OR contains(#ids, :id) OR size(#ids) < :most",
        values: { ":id": id, ":most": caller ? LIMITS.entriesOfAnAddress : LIMITS.tournamentEntries },
      });
    if (await take()) return true;
    await this.#table.putOnce(SEATS, key, {});
    return (await take()) !== undefined;
  }

  /** Gives the entry that stands under the name afterwards, whoever put it. */
  add(entry: StoredEntry): Promise<StoredEntry> {
    return this.#table.putOnce(ENTRY, entryKey(entry), entry);
  }

  /** Nothing if it is final, or its list or its token has changed since it was read. */
  replace(old: StoredEntry, handIn: HandIn): Promise<StoredEntry | undefined> {
    return this.#table.update(ENTRY, entryKey(old), {
      set: { ...handIn },
      remove: ["verdict", "rank", "acceptance", ...(handIn.byOrganiser ? [] : ["byOrganiser"])],
      when: "#list = :list AND #tokenHash = :tokenHash AND attribute_not_exists(#isFinal)",
      values: { ":list": old.list, ":tokenHash": old.tokenHash },
    });
  }

  /** Nothing if the list has been replaced, or already has this verdict or a later one. */
  judge(entry: StoredEntry, verdict: Verdict): Promise<StoredEntry | undefined> {
    return this.#table.update(ENTRY, entryKey(entry), {
      set: { verdict, rank: rankOf(verdict) },
      when: "#list = :list AND (attribute_not_exists(#rank) OR #rank < :new_rank)",
      values: { ":list": entry.list },
    });
  }

  /** Nothing if the list has been replaced. */
  accept(entry: StoredEntry, acceptance: StoredEntry["acceptance"]): Promise<StoredEntry | undefined> {
    return this.#table.update(ENTRY, entryKey(entry), {
      ...(acceptance ? { set: { acceptance } } : { remove: ["acceptance"] }),
      when: "#list = :list",
      values: { ":list": entry.list },
    });
  }

  setTokenHash(entry: StoredEntry, tokenHash: string): Promise<StoredEntry | undefined> {
    return this.#table.update(ENTRY, entryKey(entry), { set: { tokenHash } });
  }

  /** Gives the entries as they stand once they are final. */
  async finalise(entries: readonly StoredEntry[]): Promise<StoredEntry[]> {
    const final = await pLimit(WRITES_AT_ONCE).map(entries, (entry) =>
      entry.isFinal ? entry : this.#table.update(ENTRY, entryKey(entry), { set: { isFinal: true } }),
    );
    return final.filter((entry) => entry !== undefined);
  }

  /** False if its list has been replaced since it was read. Only the organiser removes one that is final. */
  remove(entry: StoredEntry, byOrganiser: boolean): Promise<boolean> {
    return this.#table.delete(entryKey(entry), {
      when: `#list = :list${byOrganiser ? "" : " AND attribute_not_exists(#isFinal)"}`,
      values: { ":list": entry.list },
    });
  }

  putList(tournament: string, id: string, twa: string): Promise<void> {
    return this.#table.put(LIST, listKey(tournament, id), { id, twa });
  }

  /** In the form that an army takes in a URL. Nothing if it has been replaced or removed meanwhile. */
  async listOf({ tournament, list }: StoredEntry): Promise<string | undefined> {
    return (await this.#table.get(LIST, listKey(tournament, list)))?.twa;
  }

  /** Deletes those of these lists that the entry does not hold, and frees its seat if there is no entry. */
  async tidy(tournament: string, id: string, lists: readonly string[]): Promise<void> {
    const entry = await this.get(tournament, id);
    for (const list of lists) if (list !== entry?.list) await this.#table.delete(listKey(tournament, list));
    await this.#table.update(
      SEATS,
      seatsKey(tournament),
      entry ? { add: ["ids", id] } : { drop: ["ids", id] },
    );
  }

  async removeAll(tournament: string): Promise<void> {
    const remove = (keys: readonly Key[]): Promise<unknown> =>
      pLimit(WRITES_AT_ONCE).map(keys, (key) => this.#table.delete(key));
    await remove((await this.all(tournament)).map(entryKey));
    for (
      let lists = await this.#table.page(LIST, `lists#${tournament}`);
      lists.items.length > 0;
      lists = await this.#table.page(LIST, `lists#${tournament}`)
    )
      await remove(lists.items.map(({ id }) => listKey(tournament, id)));
    const { pk } = seatsKey(tournament);
    for (let cursor: string | null = ""; cursor !== null; ) {
      const { keys, next }: Page<object> & { keys: readonly string[] } = await this.#table.page(SEATS, pk, {
        cursor,
      });
      await remove(keys.filter((sk) => sk.startsWith("seats")).map((sk) => ({ pk, sk })));
      cursor = next;
    }
  }
}
