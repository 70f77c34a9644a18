import { type Signal, signal } from "@preact/signals";
import { builderUrl } from "../armies/terms.ts";
import { allStored, newId } from "../builder/saved.ts";
import { type Losses, UNHARMED } from "./losses.ts";
import {
  allRecords,
  deleteRecord,
  type PlayedLink,
  type PlayRecord,
  pruneRecords,
  readRecord,
  type Scoreboard,
  UNPLAYED,
  writeRecord,
} from "./records.ts";

const OPENING: Scoreboard = { round: 1, mine: 0, theirs: 0 };

/** An army of the same game that this browser can show. */
export interface OtherArmy {
  readonly id: string;
  readonly name: string;
  readonly address: string;
  readonly isLinked: boolean;
  readonly shownAt: number;
}

interface BattleState {
  readonly units: PlayRecord["units"];
  readonly scoreboard: Scoreboard;
  /** The last shown first. */
  readonly others: readonly OtherArmy[];
  /** The one across the table: the last link for a saved army, and the last saved army for a link. */
  readonly facing: OtherArmy | undefined;
  /** The id of the record that has the scoreboard. */
  readonly scorer: string;
  readonly isUnsaved: boolean;
}

function armiesOf(uid: string): OtherArmy[] {
  const saved = (allStored() ?? []).flatMap(({ id, saved }) => {
    if (saved?.army.ruleset.uid !== uid) return [];
    const address = builderUrl(uid, { army: id, view: "play" });
    return { id, name: saved.army.name, address, isLinked: false, shownAt: readRecord(id)?.shownAt ?? 0 };
  });
  const linked = allRecords().flatMap(({ id, link, shownAt }) =>
    link?.uid === uid ? { id, name: link.name, address: link.address, isLinked: true, shownAt } : [],
  );
  return [...saved, ...linked].sort((a, b) => b.shownAt - a.shownAt);
}

/** One army's game. Each count is made on what storage holds at that moment, so that tabs add to each other's. */
export class Battle {
  readonly state: Signal<BattleState>;
  readonly id: string;
  readonly #uid: string;
  readonly #link: PlayedLink | undefined;
  /** What storage has refused, which lasts as long as the page. */
  readonly #unsaved: Map<string, PlayRecord> = new Map();

  constructor(uid: string, army: string | PlayedLink) {
    this.#uid = uid;
    this.#link = typeof army === "string" ? undefined : army;
    this.id =
      typeof army === "string"
        ? army
        : (allRecords().find(({ link }) => link?.twa === army.twa && link.uid === uid)?.id ?? newId());
    this.state = signal(this.#stored());
  }

  /** This army is the one in view, and so the one that its opponent's screen leads back to. */
  show(): void {
    this.#change(this.id, () => ({ shownAt: Date.now() }));
    pruneRecords(this.id);
    this.refresh();
  }

  refresh(): void {
    this.state.value = this.#stored();
  }

  count(unit: string, change: (losses: Losses) => Losses): void {
    this.#change(this.id, ({ units }) => ({ units: { ...units, [unit]: change(units[unit] ?? UNHARMED) } }));
    this.refresh();
  }

  score(what: keyof Scoreboard, more: number): void {
    this.#change(this.#stored().scorer, ({ scoreboard = OPENING }) => ({
      scoreboard: { ...scoreboard, [what]: scoreboard[what] + more },
    }));
    this.refresh();
  }

  /** For both sides. */
  restart(): void {
    for (const id of [this.id, this.state.value.facing?.id])
      if (id) this.#change(id, () => ({ units: {}, scoreboard: undefined }));
    this.refresh();
  }

  forget({ id }: OtherArmy): void {
    deleteRecord(id);
    this.refresh();
  }

  #read(id: string): PlayRecord {
    return this.#unsaved.get(id) ?? readRecord(id) ?? UNPLAYED;
  }

  #change(id: string, change: (record: PlayRecord) => Partial<PlayRecord>): void {
    const before = this.#read(id);
    const record = { ...before, ...change(before), ...(id === this.id && { link: this.#link }) };
    if (writeRecord(id, record)) this.#unsaved.delete(id);
    else this.#unsaved.set(id, record);
  }

  #stored(): BattleState {
    const { units, scoreboard } = this.#read(this.id);
    const others = armiesOf(this.#uid).filter(({ id }) => id !== this.id);
    const facing = others.find(({ isLinked }) => isLinked === !this.#link);
    // A game has one round and one score, whichever side's cards are in view.
    const scorer = this.#link && facing && !scoreboard ? facing.id : this.id;
    return {
      units,
      scoreboard: this.#read(scorer).scoreboard ?? OPENING,
      others,
      facing,
      scorer,
      isUnsaved: this.#unsaved.size > 0,
    };
  }
}
