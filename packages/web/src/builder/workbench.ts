import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Army, evaluate, type Ruleset, type ScriptRunner } from "#core/browser.ts";
import {
  type BuiltArmy,
  changeItem,
  type ItemAddress,
  type ItemChange,
  selectionFor,
  settled,
} from "./army.ts";
import { type Judgement, judged, type Remark, remarksOn } from "./judgement.ts";
import { LoadedRuleset } from "./rules.ts";

/** An army with the steps that can be undone and redone. */
export interface Timeline {
  readonly past: readonly BuiltArmy[];
  readonly present: BuiltArmy;
  readonly future: readonly BuiltArmy[];
  /** The field that the last step typed in. More typing there is the same step. */
  readonly field?: string;
}

const MOST_STEPS: number = 500;
/** The findings that only a whole judgement has. */
const JUDGED_CODES: RegExp = /^(script\.|army\.faction-barred)/;

function keyOf(revision: number, faction = ""): string {
  return `${revision} ${faction}`;
}

/** One army while it is built: its edits, its price and its verdict. It knows nothing of the page. */
export class Workbench {
  readonly timeline: Signal<Timeline>;
  readonly army: ReadonlySignal<BuiltArmy> = computed(() => this.timeline.value.present);
  readonly rules: ReadonlySignal<LoadedRuleset> = computed(() => this.#rulesOf(this.army.value));
  readonly ruleset: ReadonlySignal<Ruleset> = computed(() => this.rules.value.ruleset.value);
  readonly tree: ReadonlySignal<Army> = computed(() => this.#treeOf(this.army.value, this.ruleset.value));
  /** Of the army as it now is. Absent while its validator runs. */
  readonly judgement: ReadonlySignal<Judgement | undefined> = computed(() =>
    this.#last.value?.army === this.army.value ? this.#last.value : undefined,
  );
  /** What the validator said last stays until it has spoken again, or the page would jump at each tap. */
  readonly remarks: ReadonlySignal<readonly Remark[]> = computed(
    () =>
      this.judgement.value?.remarks ?? [
        ...remarksOn(this.army.value, this.tree.value),
        ...(this.#last.value?.remarks.filter(({ finding }) => JUDGED_CODES.test(finding.code)) ?? []),
      ],
  );
  readonly runner: ScriptRunner;
  /** Hears of each of the player's own changes. */
  onChange: () => void = () => undefined;
  /** Hears why a step from an earlier visit could not be taken. */
  onStuck: (error: unknown, step: BuiltArmy) => void = () => undefined;
  /** What a judgement waits for, so that the new total is shown first. */
  pause: () => Promise<void> = () => Promise.resolve();

  readonly #last: Signal<Judgement | undefined> = signal();
  readonly #first: LoadedRuleset;
  readonly #loaded: Map<string, LoadedRuleset>;
  /** Steps from an earlier visit, whose rules may not be loaded. */
  readonly #recalled: WeakSet<BuiltArmy> = new WeakSet();
  #evaluated: { readonly army: BuiltArmy; readonly tree: Army } | undefined;
  #judging: Promise<void> | undefined;

  constructor(army: BuiltArmy, rules: LoadedRuleset, runner: ScriptRunner) {
    this.timeline = signal({ past: [], present: army, future: [] });
    this.#first = rules;
    this.#loaded = new Map([[keyOf(army.ruleset.revision, army.faction?.id), rules]]);
    this.runner = runner;
  }

  edit(next: BuiltArmy, typedIn?: string): void {
    const tree = this.#treeOf(next, this.#rulesOf(next).ruleset.value);
    const army = settled(next, tree);
    // Once a compulsory option is written in, the army no longer has the notice that it was added.
    const isStale = tree.findings.list().some(({ code }) => code === "army.option-added");
    this.#evaluated = isStale ? undefined : { army, tree };
    this.#become(this.#advanced(army, typedIn));
  }

  change(address: ItemAddress, change: ItemChange, typedIn?: string): void {
    this.edit(changeItem(this.army.value, address, change), typedIn);
  }

  undo(): void {
    const { past, present, future } = this.timeline.value;
    const last = past.at(-1);
    if (last) this.#stepTo({ past: past.slice(0, -1), present: last, future: [present, ...future] });
  }

  redo(): void {
    const { past, present, future } = this.timeline.value;
    const [next, ...later] = future;
    if (next) this.#stepTo({ past: [...past, present], present: next, future: later });
  }

  /** Goes on from the steps of an earlier visit. */
  resume({ past, future }: Pick<Timeline, "past" | "future">): void {
    for (const step of [...past, ...future]) this.#recalled.add(step);
    this.timeline.value = { past, present: this.army.value, future };
  }

  /** Takes over a change that was made, and saved, elsewhere. It can be undone like any other. */
  async adopt(army: BuiltArmy, isStillWanted: () => boolean): Promise<boolean> {
    await this.rulesFor(army, army.ruleset.revision, army.faction?.id);
    if (!isStillWanted()) return false;
    this.timeline.value = this.#advanced(army);
    this.judge();
    return true;
  }

  /** A revision with all that an army needs of it, for a faction if it has that one. It is kept, so that moving to it can be undone. */
  async rulesFor(
    { ruleset, units, tournament }: BuiltArmy,
    revision: number,
    faction: string | undefined,
  ): Promise<LoadedRuleset> {
    const uids = units.map(({ item }) => item.uid);
    const rules =
      this.#loaded.get(keyOf(revision, faction)) ??
      (await LoadedRuleset.open(ruleset.uid, revision, uids, tournament?.id, faction));
    this.#loaded.set(keyOf(revision, faction), rules).set(keyOf(revision, rules.faction?.id), rules);
    await rules.need(uids);
    return rules;
  }

  /** Another army of the same faction and units, to be judged but never saved. */
  beside(army: BuiltArmy): Workbench {
    const bench = new Workbench(army, this.rules.value, this.runner);
    bench.judge();
    return bench;
  }

  /** Runs the validator until it has seen the army as it is. Edits made meanwhile are judged together. */
  judge(): Promise<void> {
    const work = async (): Promise<void> => {
      do {
        await this.pause();
        this.#last.value = await judged(this.army.value, this.tree.value, this.runner);
      } while (!this.judgement.value);
    };
    this.#judging ??= work().finally(() => {
      this.#judging = undefined;
    });
    return this.#judging;
  }

  #rulesOf({ ruleset, faction }: BuiltArmy): LoadedRuleset {
    return this.#loaded.get(keyOf(ruleset.revision, faction?.id)) ?? this.#first;
  }

  /** An edit is settled by its tree, which then serves every view and the validator. */
  #treeOf(army: BuiltArmy, ruleset: Ruleset): Army {
    const known = this.#evaluated;
    return known?.army === army && known.tree.ruleset === ruleset
      ? known.tree
      : evaluate(selectionFor(army), ruleset);
  }

  #advanced(next: BuiltArmy, typedIn?: string): Timeline {
    const { past, present, field } = this.timeline.value;
    const goesOn = typedIn !== undefined && typedIn === field;
    const steps = goesOn ? past : [...past.slice(1 - MOST_STEPS), present];
    return { past: steps, present: next, future: [], field: typedIn };
  }

  async #stepTo(timeline: Timeline): Promise<void> {
    const [from, step] = [this.timeline.value, timeline.present];
    if (this.#recalled.has(step))
      try {
        await this.rulesFor(step, step.ruleset.revision, step.faction?.id);
      } catch (error) {
        return this.onStuck(error, step);
      }
    if (this.timeline.value === from) this.#become(timeline);
  }

  #become(timeline: Timeline): void {
    this.timeline.value = timeline;
    this.onChange();
    this.judge();
  }
}
