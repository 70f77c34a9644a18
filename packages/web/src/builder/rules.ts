import { type Signal, signal } from "@preact/signals";
import {
  type Excerpt,
  excerptOf,
  findUnits,
  LIMITS,
  mainCategory,
  type Outline,
  type Ruleset,
  type UnitQuery,
} from "#core/browser.ts";
import { type CallInput, call, queryText } from "../api.ts";

const EXCERPT = "GET /v1/rulesets/{uid}/{revision}/excerpt";
/** A ruleset up to this size is waited for. */
const AWAITED_BYTES: number = 300_000;
/** CloudFront takes URLs of 8,192 bytes. */
const LONGEST_QUERY: number = 4000;

/** A tournament's id opens its revision also once that is unpublished. */
interface Asking {
  readonly uid: string;
  readonly revision: number;
  readonly query: { readonly tournament: string };
}

export interface UnitPage extends Excerpt {
  readonly total: number;
}

/** As much of one revision as has been loaded. Until the whole has come, the server searches it. */
export class LoadedRuleset {
  readonly ruleset: Signal<Ruleset>;
  readonly categories: readonly string[];
  readonly isWhole: Signal<boolean> = signal(false);
  readonly #asking: Asking;
  readonly #bytes: number;
  /** The uids that need not be asked for again, those that the ruleset lacks included. */
  readonly #asked: Set<string> = new Set();

  private constructor(asking: Asking, { ruleset, categories, bytes }: Outline & { bytes: number }) {
    this.#asking = asking;
    this.#bytes = bytes;
    this.ruleset = signal(ruleset);
    this.categories = categories;
  }

  static async open(
    uid: string,
    revision: number,
    units: readonly string[],
    tournament = "",
  ): Promise<LoadedRuleset> {
    const asking = { uid, revision, query: { tournament } };
    const rules = new LoadedRuleset(asking, await call("GET /v1/rulesets/{uid}/{revision}/outline", asking));
    await (rules.#bytes <= AWAITED_BYTES ? rules.complete() : rules.need(units));
    return rules;
  }

  /** Loads the rest, so that nothing more needs the network, unless that is too much. */
  async complete(): Promise<void> {
    if (this.isWhole.value || this.#bytes > LIMITS.wholeRulesetBytes) return;
    this.ruleset.value = await call("GET /v1/rulesets/{uid}/{revision}/units", this.#asking);
    this.isWhole.value = true;
  }

  async need(uids: readonly string[]): Promise<void> {
    const wanted = [...new Set(uids)].filter(
      (uid) => uid.length <= LIMITS.uidLength && !this.#asked.has(uid),
    );
    while (wanted.length > 0 && !this.isWhole.value) {
      const unit: string[] = [];
      while (wanted.length > 0 && queryText({ unit }).length < LONGEST_QUERY) unit.push(wanted.pop() ?? "");
      this.include(await this.#excerpt({ unit }));
      for (const uid of unit) this.#asked.add(uid);
    }
  }

  include({ units, thumbnails }: Excerpt): void {
    const fresh = units.filter(({ uid }) => !this.#asked.has(uid));
    if (this.isWhole.value || fresh.length === 0) return;
    for (const { uid } of fresh) this.#asked.add(uid);
    const known = this.ruleset.value;
    const order = new Map(this.categories.map((category, index) => [category, index]));
    this.ruleset.value = {
      ...known,
      // A ruleset's categories are in the order that its units bring them up.
      units: [...known.units, ...fresh].sort(
        (a, b) => (order.get(mainCategory(a)) ?? 0) - (order.get(mainCategory(b)) ?? 0),
      ),
      thumbnails: [
        ...new Map([...known.thumbnails, ...thumbnails].map((picture) => [picture.name, picture])).values(),
      ],
    };
  }

  #excerpt(query: CallInput<typeof EXCERPT>["query"]): Promise<UnitPage> {
    return call(EXCERPT, { ...this.#asking, query: { ...query, ...this.#asking.query } });
  }

  /** A page of the units that match. */
  async find({ search = "", category = "" }: UnitQuery, from: number): Promise<UnitPage> {
    if (!this.isWhole.value) return this.#excerpt({ q: search, category, from });
    const found = findUnits(this.ruleset.value, { search, category });
    return {
      ...excerptOf(this.ruleset.value, found.slice(from, from + LIMITS.excerptUnits)),
      total: found.length,
    };
  }
}
