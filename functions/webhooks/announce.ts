import type { WebhookEvent } from "../contract/bodies.ts";
import { REVISION_EVENT_TYPES, VERDICT_EVENT_TYPES } from "../contract/names.ts";
import type { Endpoint, Endpoints } from "../stores/endpoints.ts";
import { ADMIN } from "../stores/publishers.ts";
import type { Queue } from "../stores/queue.ts";
import { enqueue, newJob } from "./job.ts";

export interface Announcer {
  readonly endpoints: Endpoints;
  readonly webhookQueue: Queue;
}

function wants({ enabled, events, follows }: Endpoint, { type }: WebhookEvent): boolean {
  const types: readonly string[] = events ?? [
    ...VERDICT_EVENT_TYPES,
    ...(follows ? REVISION_EVENT_TYPES : []),
  ];
  return enabled && types.includes(type);
}

/** Publishers hear of what is theirs; the admin hears all. An event that is announced twice is delivered under one id. */
export async function announce(
  { endpoints, webhookQueue }: Announcer,
  publisher: string,
  event: WebhookEvent,
  followers: readonly Endpoint[] = [],
): Promise<void> {
  const listeners = new Map(followers.map((endpoint) => [endpoint.id, endpoint]));
  for (const name of new Set([publisher, ADMIN]))
    for (const endpoint of await endpoints.all(name)) listeners.set(endpoint.id, endpoint);
  const wanting = [...listeners.values()].filter((endpoint) => wants(endpoint, event));
  await Promise.all(wanting.map((endpoint) => enqueue(webhookQueue, newJob(endpoint, event))));
}
