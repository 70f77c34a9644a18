// Loads the rules and pictures of every army on the device, while there is a network to load them from.

import { type Signal, signal } from "@preact/signals";
import { LIMITS, thumbnailsByName, unitsByUid } from "#core/browser.ts";
import { hostedRulesets, revisionsOf } from "../armies/hosted.ts";
import { Failure } from "../failure.ts";
import { isKept, keep, trimAnswers } from "../offline/answers.ts";
import { request } from "../request.ts";
import type { BuiltArmy } from "./army.ts";
import type { Builder } from "./builder.ts";
import { rulesOfSaved } from "./opening.ts";
import { isForPlay } from "./place.ts";
import type { LoadedRuleset } from "./rules.ts";
import { allStored } from "./saved.ts";

/** Storage tells a page nothing of its own writes, such as a restore's. */
const LOOKING_MS: number = 750;
const RETRYING_MS: number = 30_000;

export interface Shortfall {
  /** The names of the armies whose rules or pictures could not be loaded. */
  readonly armies: readonly string[];
  readonly lacksRoom: boolean;
}

interface WantedArmy {
  readonly army: BuiltArmy;
  readonly load: () => Promise<LoadedRuleset>;
}

function keyOf({ ruleset, faction, tournament }: BuiltArmy): string {
  return JSON.stringify([ruleset.uid, ruleset.revision, faction?.id, tournament?.id]);
}

function uidsOf({ units }: BuiltArmy): string[] {
  return units.map(({ item }) => item.uid);
}

export class Stock {
  /** Absent while something is being loaded. */
  readonly shortfall: Signal<Shortfall | undefined> = signal();
  /** Of the army on show, which may not be saved. */
  builder: Builder | undefined;
  /** For each game, as an army plays it, the units that are held. */
  readonly #held: Map<string, Set<string>> = new Map();
  readonly #heldForOpponents: Set<string> = new Set();
  readonly #failedAt: Map<string, number> = new Map();
  #stored: readonly WantedArmy[] | undefined;
  #games: Promise<unknown> | undefined;
  #lacksRoom: boolean = false;

  async run(): Promise<never> {
    addEventListener("online", () => this.#failedAt.clear());
    for (;;) {
      // The first wait lets the page load what it shows.
      await new Promise((resolve) => setTimeout(resolve, LOOKING_MS));
      await this.#look().catch(console.warn);
    }
  }

  #lacking(): WantedArmy[] {
    const bench = this.builder?.bench;
    const rules = bench?.rules.peek();
    const shown = bench && rules ? [{ army: bench.army.peek(), load: async () => rules }] : [];
    // Beside an open army, which may be played from for hours, the others are read only once.
    if (!bench) this.#stored = undefined;
    this.#stored ??= (allStored() ?? []).flatMap(({ saved }) =>
      saved ? { army: saved.army, load: () => rulesOfSaved(saved) } : [],
    );
    return [...shown, ...this.#stored].filter(({ army }) => !this.#holds(army));
  }

  /** Building needs only the army's own faction. A player who goes on to share or play it will meet the others. */
  #expectsOpponents(): boolean {
    const place = this.builder?.places.current.peek();
    return !place || place.view === "share" || isForPlay(place);
  }

  #holds(army: BuiltArmy): boolean {
    const held = this.#held.get(keyOf(army));
    if (this.#expectsOpponents() && !this.#heldForOpponents.has(keyOf(army))) return false;
    return held !== undefined && uidsOf(army).every((uid) => held.has(uid));
  }

  async #look(): Promise<void> {
    const lacking = this.#lacking();
    for (const { army, load } of lacking) {
      const key = keyOf(army);
      if (this.#holds(army) || Date.now() - (this.#failedAt.get(key) ?? 0) < RETRYING_MS) continue;
      this.shortfall.value = undefined;
      await this.#take({ army, load }).catch(() => this.#failedAt.set(key, Date.now()));
    }
    if (!this.shortfall.peek()) this.#lacksRoom = !(await trimAnswers());
    const armies = new Set(lacking.flatMap(({ army }) => (this.#holds(army) ? [] : army.name)));
    this.shortfall.value = { armies: [...armies], lacksRoom: this.#lacksRoom };
  }

  async #take({ army, load }: WantedArmy): Promise<void> {
    const rules = await load();
    // My armies starts a new army from this list, and may never have been opened.
    this.#games ??= hostedRulesets().catch(console.warn);
    await this.#games;
    await Promise.all([revisionsOf(army.ruleset.uid), rules.complete()]);
    if (rules.lacksTerms) await rules.wholeGlossary();
    const ruleset = rules.ruleset.value;
    const own = uidsOf(army).flatMap((uid) => unitsByUid(ruleset).get(uid) ?? []);
    const units = [...own, ...ruleset.units.slice(0, LIMITS.offlinePictures)];
    const paths = units.flatMap(({ thumbnail }) => thumbnailsByName(ruleset).get(thumbnail)?.path ?? []);
    for (const path of new Set(paths))
      if (!(await isKept(`/${path}`))) await keep(`/${path}`, await request(`/${path}`));
    const held = [...(this.#held.get(keyOf(army)) ?? []), ...uidsOf(army), ...units.map(({ uid }) => uid)];
    this.#held.set(keyOf(army), new Set(held));
    if (!this.#expectsOpponents()) return;
    await rules.keepForOpponents().catch((error) => {
      // A revision that only a tournament still opens is of no use to a link.
      if (!(error instanceof Failure && error.status === 404)) throw error;
    });
    this.#heldForOpponents.add(keyOf(army));
  }
}
