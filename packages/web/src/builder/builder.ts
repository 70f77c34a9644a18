import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Army, LIMITS, revisionText } from "#core/browser.ts";
import { revisionsOf } from "../armies/hosted.ts";
import { Failure, failureText } from "../failure.ts";
import { carry, keepCarrying } from "./carrier.ts";
import { Keeper } from "./keeper.ts";
import { runLua } from "./lua.ts";
import type { OpenedArmy } from "./opening.ts";
import { painted } from "./paint.ts";
import { askOnceToPersist } from "./persistence.ts";
import { Places } from "./place.ts";
import { keepSteps, recallSteps } from "./steps.ts";
import { isWithdrawn, newerRevision } from "./survey.ts";
import { keepVerdict } from "./verdicts.ts";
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
/** What is kept beside the army waits for a pause in the taps. */
const LULL_MS: number = 700;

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
  readonly newest: ReadonlySignal<number | undefined> = computed(() =>
    newerRevision(this.bench.army.value, this.hosted.value),
  );
  readonly isWithdrawn: ReadonlySignal<boolean> = computed(() =>
    isWithdrawn(this.bench.army.value, this.hosted.value),
  );

  constructor({ id, army, rules, storedText, needsSaving, notices }: OpenedArmy) {
    this.bench = new Workbench(army, rules, runLua);
    this.bench.pause = painted;
    this.lateTree = signal(this.bench.tree.value);
    this.bench.tree.subscribe(async () => {
      await painted();
      this.lateTree.value = this.bench.tree.peek();
    });
    this.notices = signal(notices);
    const steps = recallSteps(id, army);
    if (steps) this.bench.resume(steps);
    this.bench.onStuck = (error, { ruleset }) =>
      this.#tell(
        error instanceof Failure && error.status === 404
          ? `That step is for ${revisionText(ruleset.revision, "a")}, which is no longer hosted.`
          : `That step needs rules that are not loaded. ${failureText(error)}`,
      );
    this.keeper = new Keeper(id, storedText, this.bench, (notice) => this.#tell(notice));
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
    this.#keepTheRest();
    keepCarrying(id);
    this.bench.judge();
    this.askForRevisions();
    addEventListener("online", () => this.#catchUp());
    addEventListener("visibilitychange", () => document.hidden || this.askForRevisions());
  }

  offerUnit(text: string, label: string, unit: number | undefined): void {
    this.toast.value = { text, label, act: () => this.places.go({ view: "unit", unit }) };
  }

  #tell(notice: string): void {
    this.notices.value = [...new Set([...this.notices.value, notice])];
  }

  /** The army itself is saved at the tap. Its steps, its verdict and its copy on the server follow. */
  #keepTheRest(): void {
    const { bench, keeper } = this;
    let [written, wasSaved] = [bench.timeline.peek(), keeper.state.peek() === "saved"];
    const keep = (): void => {
      if (keeper.state.peek() !== "saved") return;
      const [timeline, judgement] = [bench.timeline.peek(), bench.judgement.peek()];
      if (judgement) keepVerdict(keeper.id, judgement, bench.tree.peek());
      if (timeline === written && wasSaved) return;
      [written, wasSaved] = [timeline, true];
      keepSteps(keeper.id, timeline);
      askOnceToPersist();
      carry(keeper.id);
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    for (const cause of [bench.timeline, bench.judgement, keeper.state])
      cause.subscribe(() => {
        clearTimeout(timer);
        timer = setTimeout(keep, LULL_MS);
      });
    for (const event of ["pagehide", "visibilitychange"]) addEventListener(event, keep);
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
