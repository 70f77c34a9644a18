import { type Signal, signal } from "@preact/signals";
import type { GivenFile } from "../files/given.ts";
import { purposeOf } from "../files/recognise.ts";
import { historyMemory, type Memory, PUBLISHER_KEY, storedMemory } from "../memory.ts";
import type { Parcel } from "./parcels.ts";
import { type Readings, readingsOf } from "./readings.ts";
import { send } from "./send.ts";

export interface Sent {
  readonly is: "sent";
  readonly id: string;
  readonly name: string;
  readonly unsent?: readonly string[];
}

export type UploadRowState =
  | Sent
  | { readonly is: "sending"; readonly name: string; readonly progress: Signal<number | undefined> }
  | { readonly is: "failed"; readonly name: string; readonly error: unknown; readonly retry: () => void };

/** What keeps the last drop from being sent. */
type Doubt =
  | { readonly is: "misplaced"; readonly files: readonly GivenFile[] }
  | ({ readonly is: "ambiguous" } & Readings)
  | { readonly is: "unread"; readonly error: unknown };

const SENT: Memory<readonly Sent[]> = historyMemory("uploads");

function keptTick(name: string, atFirst: boolean): Signal<boolean> {
  const kept = storedMemory<{ isTicked: boolean }>("sessionStorage", `${name} ${location.pathname}`);
  const tick = signal(kept.recall()?.isTicked ?? atFirst);
  tick.subscribe((isTicked) => kept.keep({ isTicked }));
  return tick;
}

/** Uploads go one at a time, in the order given, and each has its own row. */
export class Uploader {
  readonly key: Signal<string> = signal(PUBLISHER_KEY.recall() ?? "");
  readonly strict: Signal<boolean>;
  readonly dryRun: Signal<boolean>;
  readonly playtest: Signal<boolean>;
  readonly doubt: Signal<Doubt | undefined> = signal();
  readonly rows: Signal<readonly Signal<UploadRowState>[]> = signal(
    (SENT.recall() ?? []).map((sent) => signal({ ...sent, is: "sent" })),
  );
  #queue: Promise<void> = Promise.resolve();
  #waiting: number = 0;

  constructor(strict: boolean, dryRun: boolean, playtest: boolean) {
    this.strict = keptTick("strict", strict);
    this.dryRun = keptTick("dry-run", dryRun);
    this.playtest = keptTick("playtest", playtest);
    this.key.subscribe((key) => PUBLISHER_KEY.keep(key.trim()));
  }

  /** For what is given in this zone, which may be meant for the other. */
  take(given: Promise<readonly GivenFile[]>): void {
    this.#reading(async () => {
      const files = await given;
      if ((await purposeOf(files)) === "check") this.doubt.value = { is: "misplaced", files };
      else this.publish(files);
    });
  }

  publish(files: readonly GivenFile[]): void {
    this.#reading(async () => {
      const { question, readings } = await readingsOf(files);
      if (question) this.doubt.value = { is: "ambiguous", question, readings };
      else this.sendAll(readings[0]?.parcels ?? []);
    });
  }

  sendAll(parcels: readonly Parcel[]): void {
    const kept = this.rows.value.filter(
      ({ value }) => value.is !== "failed" || !parcels.some(({ name }) => name === value.name),
    );
    this.doubt.value = undefined;
    this.rows.value = [...kept, ...parcels.map((parcel) => this.#enqueue(parcel, parcels.length === 1))];
  }

  retryAll(): void {
    for (const { value } of this.rows.value) if (value.is === "failed") value.retry();
  }

  #reading(work: () => Promise<void>): void {
    this.doubt.value = undefined;
    work().catch((error) => {
      this.doubt.value = { is: "unread", error };
    });
  }

  #enqueue(parcel: Parcel, isAlone: boolean, earlier?: Signal<UploadRowState>): Signal<UploadRowState> {
    const { name, unsent } = parcel;
    const sending = { is: "sending", name, progress: signal<number>() } as const;
    const row = earlier ?? signal<UploadRowState>(sending);
    row.value = sending;
    const terms = { strict: this.strict.value, dryRun: this.dryRun.value, playtest: this.playtest.value };
    const hadCompany = this.#waiting++ > 0 || !isAlone || unsent.length > 0;
    this.#queue = this.#queue.then(async () => {
      try {
        const id = await send(parcel, this.key.value.trim(), terms, sending.progress);
        const sent: Sent = { is: "sent", id, name, unsent };
        SENT.keep([...(SENT.recall() ?? []), sent]);
        row.value = sent;
        // Leaving the page would cut off any other upload, and hide its row.
        if (!hadCompany && this.#waiting === 1) location.assign(`/uploads/${id}`);
      } catch (error) {
        row.value = { is: "failed", name, error, retry: () => this.#enqueue(parcel, isAlone, row) };
      }
      this.#waiting--;
    });
    return row;
  }
}
