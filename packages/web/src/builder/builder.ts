import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Army, isPlaytest, LIMITS } from "#core/browser.ts";
import { revisionsOf } from "../armies/hosted.ts";
import { Keeper } from "./keeper.ts";
import { runLua } from "./lua.ts";
import type { OpenedArmy } from "./opening.ts";
import { painted } from "./paint.ts";
import { Places } from "./place.ts";
import { Workbench } from "./workbench.ts";

/** A word on what was just done, with one thing to do about it. It lasts until the next edit or view. */
export interface Toast {
  readonly text: string;
  readonly label: string;
  readonly act: () => void;
}

/** What the catalogue is asked for. It outlasts the pane, which a phone draws only while it is shown. */
export interface Browsing {
  readonly search: string;
  readonly category: string;
  /** How many of the matches are shown. */
  readonly most: number;
}

/** The rest of a large ruleset waits until the page is shown. */
const SETTLING_MS: number = 1500;

/** An open army, joined to its page: storage, the URL and the network. */
export class Builder {
  readonly bench: Workbench;
  readonly keeper: Keeper;
  readonly places: Places;
  /** They stay until the player dismisses them. */
  readonly notices: Signal<readonly string[]>;
  readonly toast: Signal<Toast | undefined> = signal();
  readonly browsing: Signal<Browsing> = signal({ search: "", category: "", most: LIMITS.excerptUnits });
  /** The army's tree a frame late, for what is costly to draw and can wait for the total. */
  readonly lateTree: Signal<Army>;
  /** The ruleset's revisions, newest first, once they are known. */
  readonly hosted: Signal<readonly number[] | undefined> = signal();
  /** The newest revision, if the army is for another. */
  readonly newest: ReadonlySignal<number | undefined> = computed(() => {
    const [newest] = this.hosted.value ?? [];
    const { revision } = this.bench.army.value.ruleset;
    return newest &&
      !this.bench.army.value.tournament &&
      (newest > revision || isPlaytest(revision) || this.isWithdrawn.value)
      ? newest
      : undefined;
  });
  readonly isWithdrawn: ReadonlySignal<boolean> = computed(() => {
    const { revision } = this.bench.army.value.ruleset;
    return !isPlaytest(revision) && this.hosted.value?.includes(revision) === false;
  });

  constructor({ id, army, rules, storedText, needsSaving, notices }: OpenedArmy) {
    this.bench = new Workbench(army, rules, runLua);
    this.bench.pause = painted;
    this.lateTree = signal(this.bench.tree.value);
    this.bench.tree.subscribe(async () => {
      await painted();
      this.lateTree.value = this.bench.tree.peek();
    });
    this.notices = signal(notices);
    this.keeper = new Keeper(id, storedText, this.bench, (notice) => {
      this.notices.value = [...new Set([...this.notices.value, notice])];
    });
    if (needsSaving) this.keeper.save();
    this.places = new Places(this.keeper, army.ruleset.uid);
    this.bench.timeline.subscribe(() => {
      this.toast.value = undefined;
    });
    // What led to the list, such as removing the open unit, has its word there.
    this.places.current.subscribe(({ view }) => {
      if (view !== "army") this.toast.value = undefined;
    });
    effect(() => {
      document.title = `${this.bench.army.value.name} · ${army.ruleset.name} · Muster`;
    });
    this.bench.rules.subscribe(() => setTimeout(() => this.#catchUp(), SETTLING_MS));
    this.bench.judge();
    this.askForRevisions();
    addEventListener("online", () => this.#catchUp());
    addEventListener("visibilitychange", () => document.hidden || this.askForRevisions());
  }

  offerUnit(text: string, label: string, unit: number | undefined): void {
    this.toast.value = { text, label, act: () => this.places.go({ view: "unit", unit }) };
  }

  /** Loads what would let the builder go on without the network. A failure is met again when that is needed. */
  #catchUp(): void {
    this.bench.rules.peek().complete().catch(console.warn);
    if (this.bench.judgement.peek()?.lacksLua) this.bench.judge();
  }

  async askForRevisions(): Promise<void> {
    const hosted = await revisionsOf(this.bench.army.peek().ruleset.uid).catch(console.warn);
    if (hosted) this.hosted.value = hosted;
  }
}
