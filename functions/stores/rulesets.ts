import { LRUCache } from "lru-cache";
import type { Selection } from "#core/host/armies.ts";
import { type Ruleset, unitsByUid } from "#core/host/models.ts";
import { type Asset, getJson } from "./assets.ts";
import type { BlobReader } from "./blobs.ts";
import type { Catalogue, Revision } from "./catalogue.ts";
import { type Compiled, cutKey, getCut } from "./cuts.ts";

/** In bytes of stored JSON. A parsed ruleset takes about as much again. */
const COMPILED_BUDGET: number = 192 * 2 ** 20;
/** A new revision is seen within this time. */
const LIST_FRESH_MS: number = 2000;

/** Compiled rulesets and their lists of revisions, cached so that a warm render reads at most one item. */
export class Rulesets {
  readonly #catalogue: Catalogue;
  readonly #lists: LRUCache<string, Revision[]>;
  readonly #compiled: LRUCache<string, Compiled, Asset>;

  constructor(catalogue: Catalogue, assets: BlobReader, budget = COMPILED_BUDGET) {
    this.#catalogue = catalogue;
    this.#lists = new LRUCache({
      max: 500,
      ttl: LIST_FRESH_MS,
      // A frozen Lambda runs no timers, so the clock is read each time.
      ttlResolution: 0,
      ignoreFetchAbort: true,
      fetchMethod: (uid) => catalogue.revisions("ruleset", uid),
    });
    this.#compiled = new LRUCache({
      maxSize: budget,
      // One that is larger than the whole budget is kept alone, or it would be read at every request.
      sizeCalculation: ({ bytes }) => Math.min(bytes, budget),
      ignoreFetchAbort: true,
      fetchMethod: async (key, _stale, { context: asset }) => {
        if (key !== asset.key) return getCut(assets, key);
        // Reading takes several times the size, so room is made first.
        for (const old of [...this.#compiled.rkeys()])
          if (this.#compiled.calculatedSize + asset.bytes > budget) this.#compiled.delete(old);
        return { ruleset: await getJson(assets, "rulesets", asset), bytes: asset.bytes };
      },
    });
  }

  /** Newest first. A cached list that lacks `wanted` is read again, since that may be just published. */
  async revisions(uid: string, wanted?: number): Promise<Revision[]> {
    const cached = this.#lists.get(uid);
    const suffices = cached?.some(({ version }) => wanted === undefined || version === String(wanted));
    return (await this.#lists.fetch(uid, { forceRefresh: cached !== undefined && !suffices })) ?? [];
  }

  playtest(uid: string, revision: number | undefined): Promise<Revision | undefined> {
    return this.#catalogue.playtest(uid, String(revision));
  }

  async wasUnpublished(uid: string, revision: number): Promise<boolean> {
    const stored = await this.#catalogue.revision({ kind: "ruleset", name: uid, version: String(revision) });
    return stored?.unpublishedAt !== undefined;
  }

  async load(revision: Revision): Promise<Ruleset> {
    const asset = revision.assets.ruleset;
    const compiled = asset && (await this.#compiled.fetch(asset.key, { context: asset }));
    if (!compiled) throw new Error(`${revision.name} is not a ruleset.`);
    return compiled.ruleset;
  }

  /** Enough of a revision to judge and to show one army just as the whole would. */
  async loadFor(revision: Revision, { faction, units }: Selection): Promise<Ruleset> {
    const asset = revision.assets.ruleset;
    const key = asset && faction && !this.#compiled.has(asset.key) && cutKey(asset, faction);
    const cut = key && (await this.#compiled.fetch(key, { context: asset }))?.ruleset;
    return cut && units.every(({ uid }) => unitsByUid(cut).has(uid)) ? cut : this.load(revision);
  }

  /** For a process that knows that the catalogue has just changed. */
  forgetLists(): void {
    this.#lists.clear();
  }
}
