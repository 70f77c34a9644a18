import { type Signal, signal } from "@preact/signals";
import { allOf, call, type Pass, type ShownEntry, type Tournament } from "../api.ts";
import { Failure } from "../failure.ts";
import { historyMemory, type Memory, PUBLISHER_KEY, storedMemory } from "../memory.ts";

const WHILE_PENDING_MS: number = 1000;
const OTHERWISE_MS: number = 15_000;

/** So that a reload shows a guest's entry again. */
const GUEST: Memory<Pass> = historyMemory("guest-entry");

/** A tournament as this browser may see it, kept up to date while the page is in view. */
export class Watch {
  readonly id: string;
  readonly tournament: Signal<Tournament | undefined> = signal();
  readonly entries: Signal<readonly ShownEntry[]> = signal([]);
  readonly pass: Signal<Pass | undefined>;
  /** The organiser's, once it has proved to be. */
  readonly key: Signal<string | undefined> = signal();
  /** Why the player's link no longer works. */
  readonly lostPass: Signal<string> = signal("");
  readonly failure: Signal<unknown> = signal();
  readonly #kept: Memory<Pass>;
  #turn: number = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `given` is from a private link. */
  constructor(id: string, given: Pass | undefined) {
    this.id = id;
    this.#kept = storedMemory("localStorage", `muster.entry.${id}`);
    this.pass = signal(given ?? GUEST.recall() ?? this.#kept.recall());
    this.pass.subscribe((pass) => GUEST.keep(this.isGuest ? pass : undefined));
    addEventListener("visibilitychange", () => document.hidden || this.refresh());
    addEventListener("online", () => this.refresh());
    const key = PUBLISHER_KEY.recall();
    (key ? this.signIn(key) : Promise.reject()).catch(() => this.refresh());
  }

  /** Whether the entry on show came by a link, while this browser remembers another, which it must not lose. */
  get isGuest(): boolean {
    const [kept, shown] = [this.#kept.recall(), this.pass.value];
    return kept !== undefined && shown !== undefined && kept.id !== shown.id;
  }

  keep(pass: Pass | undefined): void {
    const leavesGuest = !pass && this.isGuest;
    this.pass.value = leavesGuest ? this.#kept.recall() : pass && { id: pass.id, token: pass.token };
    this.lostPass.value = "";
    this.#kept.keep(this.pass.value);
  }

  async signIn(key: string): Promise<void> {
    const { players } = await call("GET /v1/tournaments/{id}", { id: this.id, bearer: key });
    if (!players)
      throw new Failure("That is a publisher's key, but not the key of this tournament's organiser.");
    PUBLISHER_KEY.keep(key);
    this.key.value = key;
    await this.refresh();
  }

  signOut(): Promise<void> {
    PUBLISHER_KEY.keep(undefined);
    this.key.value = undefined;
    return this.refresh();
  }

  async refresh(): Promise<void> {
    const turn = ++this.#turn;
    clearTimeout(this.#timer);
    const [key, pass] = [this.key.value, this.pass.value];
    try {
      const [tournament, entries] = await Promise.all([
        call("GET /v1/tournaments/{id}", { id: this.id, bearer: key }),
        allOf("GET /v1/tournaments/{id}/entries", {
          id: this.id,
          query: { armies: false },
          bearer: key ?? pass?.token,
        }),
      ]);
      if (turn !== this.#turn) return;
      // An entry that was removed must not stand in the way of a new link.
      const kept = this.#kept.recall();
      if (this.isGuest && !entries.some(({ id }) => id === kept?.id)) this.#kept.keep(undefined);
      this.tournament.value = tournament;
      this.entries.value = entries.sort((a, b) => a.player.localeCompare(b.player, [], { numeric: true }));
      this.failure.value = undefined;
      if (pass) this.#checkPass(pass, entries);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.failure.value = error;
      if (error instanceof Failure && error.status === 404) this.tournament.value = undefined;
    }
    const isAwaited = ({ id, status }: ShownEntry): boolean =>
      status === "pending" && (id === pass?.id || this.key.value !== undefined);
    const wait =
      !this.failure.value && this.entries.value.some(isAwaited)
        ? WHILE_PENDING_MS * Math.ceil(this.entries.value.length / 100)
        : OTHERWISE_MS;
    this.#timer = setTimeout(() => document.hidden || this.refresh(), wait);
  }

  /** A link that has stopped working must not take the place of one that works. */
  #checkPass(pass: Pass, entries: readonly ShownEntry[]): void {
    const entry = entries.find(({ id }) => id === pass.id);
    if (entry?.handedInAt) {
      if (!this.isGuest) this.#kept.keep(pass);
      return;
    }
    if (this.#kept.recall()?.token === pass.token) this.#kept.keep(undefined);
    this.pass.value = undefined;
    this.lostPass.value = entry
      ? `Your private link for ${entry.player} no longer works, or was not copied whole. Open the newest one in full, or ask the organiser for another.`
      : "Your entry is no longer here. It was withdrawn, or the organiser removed it.";
  }
}
