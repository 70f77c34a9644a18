import { type Signal, signal } from "@preact/signals";
import {
  type Excerpt,
  excerptOf,
  type Faction,
  factionsById,
  LIMITS,
  type Outline,
  playableFactions,
  type Ruleset,
  type UnitQuery,
  withExcerpt,
} from "#core/browser.ts";
import type { ApiBody } from "#functions/contract/bodies.ts";
import { type CallInput, call, queryText, urlOf } from "../api.ts";
import { freshOr, isKept, keep, keptJson } from "../offline/answers.ts";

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

  #completing: Promise<void> | undefined;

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
    const outline = await call("GET /v1/rulesets/{uid}/{revision}/outline", { ...asking, orLastKnown: true });
    return new LoadedRuleset(asking, outline, faction).#begun(units);
  }

  /** The same revision, for another faction. */
  forFaction(faction: string, units: readonly string[]): Promise<LoadedRuleset> {
    return new LoadedRuleset(this.#asking, this.outline, faction).#begun(units);
  }

  async #begun(units: readonly string[]): Promise<LoadedRuleset> {
    if (this.faction || this.outline.bytes <= AWAITED_BYTES || (await isKept(urlOf(UNITS, this.#whole()))))
      await this.complete();
    await this.need(units);
    return this;
  }

  /** Loads the rest, so that nothing more needs the network, unless that is too much. */
  async complete(): Promise<void> {
    const { ruleset, bytes } = this.outline;
    const isTooMuch = !this.faction && (ruleset.factions?.length || bytes > LIMITS.wholeRulesetBytes);
    if (this.isWhole.value || isTooMuch) return;
    this.#completing ??= this.#loadWhole().finally(() => {
      this.#completing = undefined;
    });
    await this.#completing;
  }

  /** Has the device keep what an opponent's army needs, whichever faction it is of. Their link names no tournament. */
  async keepForOpponents(): Promise<void> {
    const { uid, revision } = this.#asking;
    const open = await LoadedRuleset.open(uid, revision, []);
    await open.complete();
    for (const { id } of playableFactions(this.outline.ruleset)) {
      const theirs = new LoadedRuleset(open.#asking, open.outline, id);
      if (!(await isKept(urlOf(UNITS, theirs.#whole())))) await theirs.complete();
    }
  }

  /** A part of a ruleset comes with only its own terms. */
  get lacksTerms(): boolean {
    return this.ruleset.value.glossary !== undefined && (this.faction !== undefined || !this.isWhole.value);
  }

  wholeGlossary(): Promise<ApiBody<"Glossary">> {
    return call("GET /v1/rulesets/{uid}/{revision}/glossary", { ...this.#asking, orLastKnown: true });
  }

  #whole(): CallInput<typeof UNITS> {
    return {
      ...this.#asking,
      query: { ...this.#asking.query, faction: this.faction?.id },
      orLastKnown: true,
    };
  }

  async #loadWhole(): Promise<void> {
    this.ruleset.value = await call(UNITS, this.#whole());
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
      const kept = (await Promise.all(unit.map((uid) => keptJson<Excerpt>(this.#pathOf(uid))))).flatMap(
        (excerpt) => excerpt ?? [],
      );
      const excerpts = await freshOr<Excerpt[]>(
        this.#excerpt({ unit }).then((excerpt) => [excerpt]),
        kept.length === unit.length ? async () => kept : undefined,
      );
      await this.#take(unit, excerpts);
    }
  }

  include(excerpt: Excerpt): void {
    void this.#take(
      excerpt.units.map(({ uid }) => uid),
      [excerpt],
    );
  }

  /** Each unit is kept apart, so that any army of them opens offline, whatever it was loaded with. */
  async #take(uids: readonly string[], excerpts: readonly Excerpt[]): Promise<void> {
    const fresh = uids.filter((uid) => !this.#asked.has(uid));
    for (const uid of fresh) this.#asked.add(uid);
    if (fresh.length === 0) return;
    const ruleset = excerpts.filter(({ units }) => units.length > 0).reduce(withExcerpt, this.ruleset.value);
    this.ruleset.value = ruleset;
    for (const uid of fresh) {
      const own = excerptOf(
        ruleset,
        ruleset.units.filter((unit) => unit.uid === uid),
      );
      await keep(this.#pathOf(uid), new Blob([JSON.stringify(own)]));
    }
  }

  #pathOf(unit: string): string {
    return urlOf(EXCERPT, { ...this.#asking, query: { unit, ...this.#asking.query } });
  }

  #excerpt(query: CallInput<typeof EXCERPT>["query"]): Promise<UnitPage> {
    return call(EXCERPT, { ...this.#asking, query: { ...query, ...this.#asking.query } });
  }

  /** A page of the units that match, from the server. */
  find({ search = "", category = "" }: UnitQuery, from: number): Promise<UnitPage> {
    return this.#excerpt({ q: search, category, from });
  }
}
