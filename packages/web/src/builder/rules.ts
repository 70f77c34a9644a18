import { type Signal, signal } from "@preact/signals";
import {
  type Excerpt,
  type Faction,
  factionsById,
  LIMITS,
  type Outline,
  type Ruleset,
  type UnitQuery,
  withExcerpt,
} from "#core/browser.ts";
import { type CallInput, call, queryText } from "../api.ts";

const EXCERPT = "GET /v1/rulesets/{uid}/{revision}/excerpt";
const UNITS = "GET /v1/rulesets/{uid}/{revision}/units";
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

interface SizedOutline extends Outline {
  readonly bytes: number;
}

export interface UnitPage extends Excerpt {
  readonly total: number;
}

/** As much of one revision as has been loaded, for one faction if it has any. Until that is whole, the server searches it. */
export class LoadedRuleset {
  readonly ruleset: Signal<Ruleset>;
  readonly outline: SizedOutline;
  /** In a game with factions, no army can be judged without one. */
  readonly faction: Faction | undefined;
  /** Whether it has every unit that can be added. */
  readonly isWhole: Signal<boolean> = signal(false);
  readonly #asking: Asking;
  /** The uids that need not be asked for again, those that the ruleset lacks included. */
  readonly #asked: Set<string> = new Set();

  private constructor(asking: Asking, outline: SizedOutline, faction = "") {
    this.#asking = asking;
    this.outline = outline;
    this.faction = factionsById(outline.ruleset).get(faction);
    this.ruleset = signal(outline.ruleset);
  }

  static async open(
    uid: string,
    revision: number,
    units: readonly string[],
    tournament = "",
    faction?: string,
  ): Promise<LoadedRuleset> {
    const asking = { uid, revision, query: { tournament } };
    const outline = await call("GET /v1/rulesets/{uid}/{revision}/outline", asking);
    return new LoadedRuleset(asking, outline, faction).#begun(units);
  }

  /** The same revision, for another faction. */
  forFaction(faction: string, units: readonly string[]): Promise<LoadedRuleset> {
    return new LoadedRuleset(this.#asking, this.outline, faction).#begun(units);
  }

  async #begun(units: readonly string[]): Promise<LoadedRuleset> {
    if (this.faction || this.outline.bytes <= AWAITED_BYTES) await this.complete();
    await this.need(units);
    return this;
  }

  /** Loads the rest, so that nothing more needs the network, unless that is too much. */
  async complete(): Promise<void> {
    const { ruleset, bytes } = this.outline;
    const isTooMuch = !this.faction && (ruleset.factions?.length || bytes > LIMITS.wholeRulesetBytes);
    if (this.isWhole.value || isTooMuch) return;
    const query = { ...this.#asking.query, faction: this.faction?.id };
    this.ruleset.value = await call(UNITS, { ...this.#asking, query });
    for (const { uid } of this.ruleset.value.units) this.#asked.add(uid);
    this.isWhole.value = true;
  }

  async need(uids: readonly string[]): Promise<void> {
    const wanted = [...new Set(uids)].filter(
      (uid) => uid.length <= LIMITS.uidLength && !this.#asked.has(uid),
    );
    while (wanted.length > 0 && (this.faction || !this.isWhole.value)) {
      const unit: string[] = [];
      while (wanted.length > 0 && queryText({ unit }).length < LONGEST_QUERY) unit.push(wanted.pop() ?? "");
      this.include(await this.#excerpt({ unit }));
      for (const uid of unit) this.#asked.add(uid);
    }
  }

  include(excerpt: Excerpt): void {
    if (excerpt.units.every(({ uid }) => this.#asked.has(uid))) return;
    for (const { uid } of excerpt.units) this.#asked.add(uid);
    this.ruleset.value = withExcerpt(this.ruleset.value, excerpt);
  }

  #excerpt(query: CallInput<typeof EXCERPT>["query"]): Promise<UnitPage> {
    return call(EXCERPT, { ...this.#asking, query: { ...query, ...this.#asking.query } });
  }

  /** A page of the units that match, from the server. */
  find({ search = "", category = "" }: UnitQuery, from: number): Promise<UnitPage> {
    return this.#excerpt({ q: search, category, from });
  }
}
