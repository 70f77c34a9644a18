// Each caller's share of the server, so that none can shut out another.

import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import type { Rate } from "#functions/contract/rates.ts";

const MINUTE_MS: number = 60_000;
const MOST_BUCKETS: number = 100_000;

/** A bucket of tokens for each caller and rate. It holds a minute's worth. */
export class Throttles {
  readonly #buckets: LRUCache<string, { readonly tokens: number; readonly at: number }> = new LRUCache({
    max: MOST_BUCKETS,
  });

  admits(key: string, { perMinute }: Rate, now: number = performance.now()): boolean {
    const { tokens: before, at } = this.#buckets.get(key) ?? { tokens: perMinute, at: now };
    const tokens = Math.min(perMinute, before + ((now - at) / MINUTE_MS) * perMinute);
    this.#buckets.set(key, { tokens: tokens >= 1 ? tokens - 1 : tokens, at: now });
    return tokens >= 1;
  }
}

/** A queue for each caller, in front of one that all share. Another caller waits behind only a few of its jobs. */
export class Turns {
  readonly #atOnce: number;
  readonly #queues: Map<string, { readonly limit: LimitFunction; jobs: number }> = new Map();

  constructor(atOnce: number) {
    this.#atOnce = atOnce;
  }

  inHand(caller: string): number {
    return this.#queues.get(caller)?.jobs ?? 0;
  }

  take<Result>(caller: string, job: () => Promise<Result>): Promise<Result> {
    const queue = this.#queues.get(caller) ?? { limit: pLimit(this.#atOnce), jobs: 0 };
    this.#queues.set(caller, queue);
    queue.jobs++;
    return queue.limit(job).finally(() => {
      if (--queue.jobs === 0) this.#queues.delete(caller);
    });
  }
}
