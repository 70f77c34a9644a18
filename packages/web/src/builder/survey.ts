// What My armies finds out after it is shown: the games' revisions, and the verdicts that it lacks.

import { evaluate, isPlaytest } from "#core/browser.ts";
import { call, type Tournament } from "../api.ts";
import { revisionsOf } from "../armies/hosted.ts";
import { type BuiltArmy, selectionFor } from "./army.ts";
import { judged } from "./judgement.ts";
import { runLua } from "./lua.ts";
import { LoadedRuleset } from "./rules.ts";
import { readStored, type StoredArmyText } from "./saved.ts";
import { keepVerdict, outdateVerdict, recallVerdict } from "./verdicts.ts";

export function isWithdrawn({ ruleset }: BuiltArmy, hosted: readonly number[] | undefined): boolean {
  return !isPlaytest(ruleset.revision) && hosted?.includes(ruleset.revision) === false;
}

/** The newest revision, if the army is for another and is free to move. */
export function newerRevision(army: BuiltArmy, hosted: readonly number[] | undefined): number | undefined {
  const [[newest] = [], { revision }] = [hosted, army.ruleset];
  return newest &&
    !army.tournament &&
    (newest > revision || isPlaytest(revision) || isWithdrawn(army, hosted))
    ? newest
    : undefined;
}

function follows({ ruleset, size, tournament }: BuiltArmy, terms: Tournament): boolean {
  return (
    ruleset.revision === terms.revision &&
    size === terms.size &&
    tournament?.validator === terms.validator &&
    String(tournament?.factions) === String(terms.factions)
  );
}

/** Asks for each thing once, however many armies need it. A failure leaves an army as it was last known. */
export class Survey {
  /** Each game's revisions, newest first, once they are known. */
  readonly hosted: Map<string, readonly number[]> = new Map();
  readonly #asked: Map<string, Promise<unknown>> = new Map();
  readonly #onNews: () => void;

  constructor(onNews: () => void) {
    this.#onNews = onNews;
  }

  /** Until `signal` ends it. */
  async run(all: readonly StoredArmyText[], signal: AbortSignal): Promise<void> {
    const armies = all.flatMap(({ id, saved }) => (saved ? { id, army: saved.army } : []));
    for (const { army } of armies)
      this.#once(["game", army.ruleset.uid], () => this.#askOf(army.ruleset.uid));
    for (const { id, army } of armies) {
      if (signal.aborted) return;
      await this.#check(id, army).catch(console.warn);
    }
  }

  #once<Value>(key: readonly unknown[], ask: () => Promise<Value>): Promise<Value | undefined> {
    const name = JSON.stringify(key);
    if (!this.#asked.has(name)) this.#asked.set(name, ask().catch(console.warn));
    return this.#asked.get(name) as Promise<Value | undefined>;
  }

  async #askOf(uid: string): Promise<void> {
    this.hosted.set(uid, await revisionsOf(uid));
    this.#onNews();
  }

  async #check(id: string, army: BuiltArmy): Promise<void> {
    const { ruleset, faction, tournament } = army;
    const known = recallVerdict(id, army);
    const terms =
      tournament &&
      (await this.#once(["terms", tournament.id], () =>
        call("GET /v1/tournaments/{id}", { id: tournament.id }),
      ));
    if (terms && !follows(army, terms)) outdateVerdict(id, army);
    else if (known && !(terms && known.status === "outdated")) return;
    else {
      const rules = await this.#once([ruleset.uid, ruleset.revision, tournament?.id, faction?.id], () =>
        LoadedRuleset.open(ruleset.uid, ruleset.revision, [], tournament?.id, faction?.id),
      );
      // The builder would first ask for its faction.
      if (!rules || (rules.ruleset.value.factions?.length && !rules.faction)) return;
      await rules.need(army.units.map(({ item }) => item.uid));
      // Taps come first.
      await new Promise((resolve) => setTimeout(resolve));
      const tree = evaluate(selectionFor(army), rules.ruleset.value);
      const judgement = await judged(army, tree, runLua);
      if (readStored(id)) keepVerdict(id, judgement, tree);
    }
    this.#onNews();
  }
}
