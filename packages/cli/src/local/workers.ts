import { createDeadLetterHandler } from "#functions/pipeline/dead-letter.ts";
import { readJudgeJob } from "#functions/tournaments/job.ts";
import { createDeliverHandler } from "#functions/webhooks/deliver.ts";
import type { Pools } from "./pools.ts";
import type { LocalServices } from "./services.ts";

/** More than AWS's five, since here they follow each other within seconds. */
const RECEIVES: number = 8;
const RETRY_MS: number = 250;

/** Feeds each queue to the function that consumes it on AWS. Those that run scripts do so in the pools. */
export async function startWorkers(services: LocalServices, pools: Pools): Promise<void> {
  const { ingestQueue, deadLetterQueue, webhookQueue, judgeQueue, telemetry } = services;
  const common = {
    retryMs: RETRY_MS,
    onError: (error: unknown): void => telemetry.error("A queue failed", error),
  };
  // Deliveries only wait on the network, so there is room for each to have its own turn, however slow.
  await webhookQueue.consume({ ...common, handler: createDeliverHandler(services), concurrency: 2000 });
  await deadLetterQueue.consume({ ...common, handler: createDeadLetterHandler(services), concurrency: 1 });
  await judgeQueue.consume({
    ...common,
    handler: pools.consumer("judge"),
    concurrency: 2,
    // All but a further try wait only for the request that sent them to end, and a restart has ended those.
    hastens: (body) => readJudgeJob(body).try === undefined,
  });
  await ingestQueue.consume({
    ...common,
    handler: pools.consumer("ingest"),
    concurrency: 2,
    deadLetters: { queue: deadLetterQueue, afterReceives: RECEIVES },
  });
}
