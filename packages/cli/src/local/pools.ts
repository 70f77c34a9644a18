import { availableParallelism } from "node:os";
import type { Answered } from "./function-thread.ts";
// sharp's libraries must outlive every thread that uses them, which they do once the main thread has loaded them.
import "sharp";
import { Tinypool } from "tinypool";
import type { QueueHandler } from "#functions/runtime/consume.ts";
import type { Telemetry } from "#functions/runtime/telemetry.ts";
import { Turns } from "./callers.ts";
import type { Call, QueuedEvent } from "./function-thread.ts";
import type { LocalSettings } from "./services.ts";

export type Lane = "api" | "render" | "heavy";

/** Each sort of work has threads of its own, so that none waits behind a slower sort. */
const THREADS: Record<Lane | "queues", number> = {
  api: 4,
  // Each has its own copy of the code, to hold and to optimise, so more than one for a core would slow them all.
  render: Math.min(8, Math.max(2, availableParallelism())),
  heavy: 2,
  queues: 4,
};
/** Of one caller, which may be a hall. */
const MOST_IN_HAND: Record<Lane, number> = { api: 1000, render: 400, heavy: 200 };
/** From 2,048 MB, V8 lets a heap grow to four times what it holds before it collects. Below that, to twice. */
const HEAP_MB: number = 2000;
/** Half of the usual, which every busy thread fills. */
const YOUNG_HEAP_MB: number = 24;
const IDLE_MS: number = 120_000;
/** Far past every limit of Muster's own. It only ends a thread that is stuck. */
const LONGEST_JOB_MS: number = 600_000;

export class Pools {
  readonly #settings: LocalSettings;
  readonly #telemetry: Telemetry;
  readonly #pools: Partial<Record<keyof typeof THREADS, Tinypool>> = {};
  readonly #turns: Record<Lane, Turns> = {
    api: new Turns(THREADS.api),
    render: new Turns(THREADS.render),
    heavy: new Turns(THREADS.heavy),
  };
  #generation: number = 0;

  constructor(settings: LocalSettings, telemetry: Telemetry) {
    this.#settings = settings;
    this.#telemetry = telemetry;
  }

  isFull(lane: Lane, caller: string): boolean {
    return this.#turns[lane].inHand(caller) >= MOST_IN_HAND[lane];
  }

  async answer(lane: Lane, caller: string, request: Omit<Call, "generation">): Promise<Answered> {
    const response: Answered = await this.#turns[lane].take(caller, () =>
      this.#run<Answered>(lane, "answer", { ...request, generation: this.#generation }),
    );
    if (request.method === "DELETE" && response.status < 300) this.#generation++;
    return response;
  }

  /** A thread that dies fails its message, which then comes again. */
  consumer(consumer: QueuedEvent["consumer"]): QueueHandler {
    return async (event) => {
      try {
        return await this.#run("queues", "consume", { consumer, event });
      } catch (error) {
        this.#telemetry.error("A message failed, and will come again", error);
        return { batchItemFailures: event.Records.map(({ messageId }) => ({ itemIdentifier: messageId })) };
      } finally {
        if (consumer === "ingest") this.#generation++;
      }
    };
  }

  async #run<Result>(lane: keyof typeof THREADS, name: string, job: Call | QueuedEvent): Promise<Result> {
    this.#pools[lane] ??= new Tinypool({
      filename: new URL("function-thread.js", import.meta.url).href,
      workerData: this.#settings,
      minThreads: 1,
      maxThreads: THREADS[lane],
      idleTimeout: IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
      // A thread that waits on Atomics neither writes its log nor tends its sockets.
      useAtomics: false,
    }).on("error", (error) => this.#telemetry.error("An idle thread failed", error));
    const stuck = new AbortController();
    const timer = setTimeout(() => stuck.abort(), LONGEST_JOB_MS);
    return this.#pools[lane].run(job, { name, signal: stuck.signal }).finally(() => clearTimeout(timer));
  }
}
