import { createHash } from "node:crypto";
import type { ScriptNames } from "#core/host/armies.ts";
import { isPlaytest, LIMITS, sha256 } from "#core/host/basics.ts";
import { RecordType } from "./format.ts";
import { ARMY_MIGRATIONS } from "./stored-army.ts";
import { expiryAfterDays, fromItem, type ItemTable, type Key, type Page, type PageRequest } from "./table.ts";

const LINK_ID: RegExp = /^[\w-]{22}$/;

/** What a short link fixes, beside the army itself. */
export interface Pins extends ScriptNames {
  readonly uid: string;
  readonly revision: number;
  /** Whether the revision was asked for, and did not just follow from the army. */
  readonly revisionPinned: boolean;
  readonly size?: number;
}

/** A short link. It never changes and never expires, but the admin can take it down. */
export interface ShortLink extends Pins {
  readonly id: string;
  /** The army as it was handed in, in the form that it takes in a URL. */
  readonly twa: string;
  readonly createdAt: string;
  /** Its army is then empty. */
  readonly takenDownAt?: string;
}

const LINK: RecordType<ShortLink> = new RecordType("link", ARMY_MIGRATIONS);
const RECENT: RecordType<{ id: string }> = new RecordType("recent link");

const TAKEDOWN: RecordType<{ link: string }> = new RecordType("takedown");

function takedownKey(twa: string): Key {
  return { pk: `takedown#${sha256(twa)}`, sk: "army" };
}

function linkKey(id: string): Key {
  return { pk: `link#${id}`, sk: "army" };
}

export class Links {
  readonly #table: ItemTable;

  constructor(table: ItemTable) {
    this.#table = table;
  }

  /** The id is a hash of `seed` and the pins, long enough that nobody can make two lists that share one. Nothing if the army was taken down. */
  async add(
    seed: Uint8Array,
    twa: string,
    pins: Pins,
    namesOtherRevision: boolean,
  ): Promise<ShortLink | undefined> {
    if (await this.#table.get(TAKEDOWN, takedownKey(twa))) return undefined;
    const { uid, revision, size, validator, display, revisionPinned } = pins;
    const put = (...further: boolean[]): Promise<ShortLink> => {
      const content = JSON.stringify([sha256(seed), uid, revision, size, validator, display, ...further]);
      const id = createHash("sha256").update(content).digest("base64url").slice(0, 22);
      return this.#table.putOnce(LINK, linkKey(id), {
        id,
        twa,
        ...pins,
        createdAt: new Date().toISOString(),
      });
    };
    // Whether the revision was asked for changes a finding only if the army names another. The first to post
    // such an army gets the plainer id, as stored links of either sort have it.
    const plain = await put();
    const link =
      namesOtherRevision && plain.revisionPinned !== revisionPinned ? await put(revisionPinned) : plain;
    if (link.takenDownAt) return undefined;
    // Anyone is told how many links the index has, and no revision is compared with a playtest.
    if (isPlaytest(revision)) return link;
    const { id } = link;
    await this.#table.put(
      RECENT,
      { pk: `links#${uid}`, sk: `${link.createdAt}#${id}` },
      { id, expiresAt: expiryAfterDays(LIMITS.impactDays) },
    );
    return link;
  }

  async get(id: string): Promise<ShortLink | undefined> {
    return LINK_ID.test(id) ? this.#table.get(LINK, linkKey(id)) : undefined;
  }

  /** In no order. A page that is not the last can be empty. */
  async list(request: PageRequest): Promise<Page<ShortLink>> {
    const { items, next } = await this.#table.scan("link#", request);
    return { items: items.flatMap((item) => fromItem(LINK, item) ?? []), next };
  }

  /** Erases the army from all its links, and keeps its hash, so that it gets no new link under other terms either. */
  async takeDown({ id, twa, takenDownAt }: ShortLink): Promise<void> {
    if (takenDownAt) return;
    await this.#table.put(TAKEDOWN, takedownKey(twa), { link: id });
    const erase = (link: string): Promise<unknown> =>
      this.#table.update(LINK, linkKey(link), { set: { twa: "", takenDownAt: new Date().toISOString() } });
    for (let cursor: string | null = ""; cursor !== null; ) {
      const { items, next }: Page<ShortLink> = await this.list({ cursor });
      for (const other of items) if (other.twa === twa && other.id !== id) await erase(other.id);
      cursor = next;
    }
    // Last, so that a repeat after a failure does it all again.
    await erase(id);
  }

  /** The ids of a ruleset's links that are still indexed, newest first, and whether there are more than `most`. */
  async recent(uid: string, most: number): Promise<{ ids: string[]; more: boolean }> {
    const { items, next } = await this.#table.page(RECENT, `links#${uid}`, { limit: most, descending: true });
    return { ids: [...new Set(items.map(({ id }) => id))], more: next !== null && items.length > 0 };
  }
}
