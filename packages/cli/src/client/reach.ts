import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "../exit.ts";

const LONGEST_WAIT_MS: number = 8000;
/** A throttled Lambda gives a 503 or a 500, and nothing tells whether the request was carried out. */
const PASSING_FAULTS: readonly number[] = [500, 502, 503, 504];

/** Those that have answered. One that never has is more likely mistyped than away for a moment. */
const known: Set<string> = new Set();

/**
 * A fetch, with its whole body, whose failure is told in one line. It waits out a throttle and, if a repeat of the request
 * does no harm, a fault of the server's or a lost connection.
 */
export async function reach(url: string, init: RequestInit = {}, isRepeatable = true): Promise<Response> {
  const { origin } = new URL(url);
  for (let wait = 250; ; wait *= 2) {
    const isLast = wait > LONGEST_WAIT_MS;
    try {
      const response = await fetch(url, init);
      known.add(origin);
      const { status } = response;
      const body = await response.arrayBuffer();
      if (isLast || !(status === 429 || (isRepeatable && PASSING_FAULTS.includes(status))))
        return new Response(body.byteLength > 0 ? body : null, response);
    } catch (error) {
      const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
      if (isLast || !isRepeatable || !known.has(origin))
        throw new UsageError(
          `Cannot reach ${origin} (${cause?.code ?? cause?.message ?? "the request is malformed"}).`,
        );
    }
    await sleep(wait);
  }
}
