import { type Signal, signal } from "@preact/signals";
import { historyMemory, type Memory } from "../memory.ts";
import { linkOf } from "./private-link.ts";
import { newId, onStoredChange, readStored, type Saved, savedNow, writeStored } from "./saved.ts";
import type { Workbench } from "./workbench.ts";

/** An army that is not in storage, kept with the tab's history so that a reload finds it. */
export const UNSAVED: Memory<{ readonly id: string; readonly saved: Saved; readonly isNew: boolean }> =
  historyMemory("unsaved");

/** A new army is not saved until it is first changed, so that looking leaves nothing behind. */
export type Keeping = "new" | "saved" | "refused" | "deleted";

/** Saves each change to an army, and follows what other tabs do to it. */
export class Keeper {
  readonly id: string;
  readonly state: Signal<Keeping>;
  readonly #bench: Workbench;
  readonly #tell: (notice: string) => void;
  /** What storage held when this tab last read or wrote it. */
  #seen: string | undefined;

  constructor(id: string, storedText: string | undefined, bench: Workbench, tell: (notice: string) => void) {
    this.id = id;
    this.#bench = bench;
    this.#tell = tell;
    this.#seen = storedText;
    this.state = signal(this.#seen ? "saved" : "new");
    bench.onChange = () => this.save();
    onStoredChange(() => this.#follow());
    addEventListener("beforeunload", (event) => this.state.value === "refused" && event.preventDefault());
    void this.#follow();
  }

  save(): void {
    const text = JSON.stringify(this.#record());
    const isSaved = this.#keepUnseenChange() && writeStored(this.id, text);
    if (isSaved) this.#seen = text;
    const wasSaved = this.state.value === "saved";
    this.state.value = isSaved ? "saved" : "refused";
    if (!wasSaved || !isSaved) this.remember();
  }

  /** For each entry of the tab's history that the army is shown in. */
  remember(): void {
    const state = this.state.value;
    const isAtRisk = state === "new" || state === "refused";
    UNSAVED.keep(isAtRisk ? { id: this.id, saved: this.#record(), isNew: state === "new" } : undefined);
  }

  #record(): Saved {
    const { isPriced, points } = this.#bench.tree.value;
    return savedNow(this.#bench.army.value, isPriced ? points : undefined);
  }

  /** False if another tab's change would be lost by saving. */
  #keepUnseenChange(): boolean {
    const stored = readStored(this.id);
    if (!stored || stored.text === this.#seen) return true;
    if (!writeStored(newId(), stored.text)) return false;
    this.#seen = stored.text;
    this.#tell(
      `Another tab${linkOf(this.id) ? " or device" : ""} changed this army at the same time. Its version is in My armies, beside this one.`,
    );
    return true;
  }

  async #follow(): Promise<void> {
    const stored = readStored(this.id);
    if (stored?.text === this.#seen) return;
    if (!stored) {
      this.#seen = undefined;
      if (this.state.value !== "refused") this.state.value = "deleted";
      return;
    }
    if (JSON.stringify(stored.saved?.army) === JSON.stringify(this.#bench.army.value))
      return this.#settleOn(stored.text);
    const isStillWanted = (): boolean =>
      stored.text !== this.#seen && stored.text === readStored(this.id)?.text;
    // If its rules cannot be loaded, the next save keeps both versions.
    const isAdopted =
      stored.saved && (await this.#bench.adopt(stored.saved.army, isStillWanted).catch(() => false));
    if (!isAdopted) return;
    this.#settleOn(stored.text);
    this.#tell(
      `This army was changed in another tab${linkOf(this.id) ? " or on another device" : ""}, and is shown as it is now. That change is a step for Undo.`,
    );
  }

  #settleOn(text: string): void {
    this.#seen = text;
    this.state.value = "saved";
    this.remember();
  }
}
