// What each thread of the pools runs. Like an instance on Lambda it takes one job at a time, and loads what that needs.

import { workerData } from "node:worker_threads";
import type { SQSBatchResponse, SQSEvent } from "aws-lambda";
import type { Hono } from "hono";
import type { Target } from "#functions/contract/gateway.ts";
import { type LocalServices, localServices } from "./services.ts";

/** A request and its response, as they pass between threads. */
export interface Call {
  readonly method: string;
  readonly url: string;
  readonly headers: [name: string, value: string][];
  readonly body?: Uint8Array;
  readonly target: Target;
  /** Raised whenever something that threads cache may have changed. */
  readonly generation: number;
}

export interface Answered {
  readonly status: number;
  readonly headers: [name: string, value: string][];
  readonly body: ArrayBuffer | null;
}

export interface QueuedEvent {
  readonly consumer: "ingest" | "judge";
  readonly event: SQSEvent;
}

// Tinypool puts data of its own first.
const services: LocalServices = localServices(workerData[1]);
const apps: Partial<Record<Target, Hono>> = {};
let seen: number = 0;

const MAKERS: Record<Target, () => Promise<Hono>> = {
  render: async () => (await import("#functions/armies/app.ts")).createRenderApp(services),
  api: async () =>
    (await import("./blob-routes.ts")).withBuckets(
      (await import("#functions/routes/app.ts")).createApiApp(services),
      services,
    ),
};

export async function answer({ target, generation, url, ...init }: Call): Promise<Answered> {
  if (generation !== seen) {
    seen = generation;
    services.rulesets.forgetLists();
    apps.render = undefined;
  }
  apps[target] ??= await MAKERS[target]();
  const response = await apps[target].fetch(new Request(url, init));
  return {
    status: response.status,
    headers: [...response.headers],
    body: response.body && (await response.arrayBuffer()),
  };
}

export async function consume({ consumer, event }: QueuedEvent): Promise<SQSBatchResponse> {
  const create =
    consumer === "ingest"
      ? (await import("#functions/pipeline/ingest.ts")).createIngestHandler
      : (await import("#functions/tournaments/judging.ts")).createJudgeHandler;
  return create(services)(event);
}
