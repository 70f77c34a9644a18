import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Pricing, priceArmy, type Ruleset, type ScriptRunner } from "#core/browser.ts";
import { type Address, type Army, type Change, changeItem, selectionFor } from "./army.ts";
import { type Judgement, judged, type Remark, remarksOn } from "./judgement.ts";
import { Rules } from "./rules.ts";
import { advanced, redone, type Timeline, timelineOf, undone } from "./timeline.ts";

/** One army while it is built: its edits, its price and its verdict. It knows nothing of the page. */
export class Workbench {
  readonly timeline: Signal<Timeline<Army>>;
  readonly army: ReadonlySignal<Army> = computed(() => this.timeline.value.present);
  readonly rules: ReadonlySignal<Rules> = computed(
    () => this.#revisions.get(this.army.value.ruleset.revision) ?? this.#first,
  );
  readonly ruleset: ReadonlySignal<Ruleset> = computed(() => this.rules.value.ruleset.value);
  readonly pricing: ReadonlySignal<Pricing> = computed(() =>
    priceArmy(selectionFor(this.army.value), this.ruleset.value),
  );
  /** Of the army as it now is. Absent while its validator runs. */
  readonly judgement: ReadonlySignal<Judgement | undefined> = computed(() =>
    this.#last.value?.army === this.army.value ? this.#last.value : undefined,
  );
  /** What the validator said last stays until it has spoken again, or the page would jump at each tap. */
  readonly remarks: ReadonlySignal<Remark[]> = computed(() => {
    const last = this.#last.value;
    // That Lua is lacking is no fault of the army's, and the page has its own words for it.
    const findings = last?.checked.report.findings.filter(({ code }) => code !== "script.not-run");
    const said = last && findings ? remarksOn(last.army, findings) : [];
    if (this.judgement.value) return said;
    const limits = remarksOn(this.army.value, this.pricing.value.findings);
    return [...limits, ...said.filter(({ finding }) => finding.code.startsWith("script."))];
  });
  readonly runner: ScriptRunner;
  /** Hears of each of the player's own changes. */
  onChange: () => void = () => undefined;

  readonly #last: Signal<Judgement | undefined> = signal();
  readonly #first: Rules;
  readonly #revisions: Map<number, Rules>;
  #judging: Promise<void> | undefined;

  constructor(army: Army, rules: Rules, runner: ScriptRunner) {
    this.timeline = signal(timelineOf(army));
    this.#first = rules;
    this.#revisions = new Map([[army.ruleset.revision, rules]]);
    this.runner = runner;
  }

  edit(next: Army, typedIn?: string): void {
    this.#become(advanced(this.timeline.value, next, typedIn));
  }

  change(address: Address, change: Change, typedIn?: string): void {
    this.edit(changeItem(this.army.value, address, change, this.ruleset.value), typedIn);
  }

  undo(): void {
    this.#become(undone(this.timeline.value));
  }

  redo(): void {
    this.#become(redone(this.timeline.value));
  }

  /** Takes over a change that was made, and saved, elsewhere. It can be undone like any other. */
  async adopt(army: Army, isStillWanted: () => boolean): Promise<boolean> {
    await this.rulesFor(army, army.ruleset.revision);
    if (!isStillWanted()) return false;
    this.timeline.value = advanced(this.timeline.value, army);
    this.judge();
    return true;
  }

  /** A revision with all that an army needs of it. It is kept, so that moving to it can be undone. */
  async rulesFor({ ruleset, units, tournament }: Army, revision: number): Promise<Rules> {
    const uids = units.map(({ item }) => item.uid);
    const rules =
      this.#revisions.get(revision) ?? (await Rules.open(ruleset.uid, revision, uids, tournament?.id));
    this.#revisions.set(revision, rules);
    await rules.need(uids);
    return rules;
  }

  /** Runs the validator until it has seen the army as it is. Edits made meanwhile are judged together. */
  judge(): Promise<void> {
    const work = async (): Promise<void> => {
      do {
        // The new total is painted first.
        await new Promise((resolve) => setTimeout(resolve, 20));
        this.#last.value = await judged(this.army.value, this.ruleset.value, this.runner);
      } while (!this.judgement.value);
    };
    this.#judging ??= work().finally(() => {
      this.#judging = undefined;
    });
    return this.#judging;
  }

  #become(timeline: Timeline<Army>): void {
    if (timeline === this.timeline.value) return;
    this.timeline.value = timeline;
    this.onChange();
    this.judge();
  }
}
