import type { WebhookEvent } from "../contract/bodies.ts";
import { RecordType } from "./format.ts";
import { expiryAfterDays, type ItemTable, type Key, type Page, type PageRequest } from "./table.ts";

const KEPT_DAYS: number = 30;

/** How the sending of one event to one endpoint has gone. */
export interface Delivery {
  /** The webhook-id header. Ids sort by the time of their event. */
  readonly id: string;
  readonly event: WebhookEvent;
  readonly status: "retrying" | "delivered" | "failed";
  readonly attempts: number;
  readonly lastAttemptAt: string;
  readonly responseStatus?: number;
  readonly error?: string;
  readonly nextAttemptAt?: string;
}

const DELIVERY: RecordType<Delivery> = new RecordType("delivery");

function deliveryKey(endpointId: string, id: string): Key {
  return { pk: `deliveries#${endpointId}`, sk: id };
}

export class Deliveries {
  readonly #table: ItemTable;

  constructor(table: ItemTable) {
    this.#table = table;
  }

  get(endpointId: string, id: string): Promise<Delivery | undefined> {
    return this.#table.get(DELIVERY, deliveryKey(endpointId, id));
  }

  record(endpointId: string, delivery: Delivery): Promise<void> {
    return this.#table.put(DELIVERY, deliveryKey(endpointId, delivery.id), {
      ...delivery,
      expiresAt: expiryAfterDays(KEPT_DAYS),
    });
  }

  /** Newest first. */
  list(endpointId: string, request: PageRequest): Promise<Page<Delivery>> {
    return this.#table.page(DELIVERY, `deliveries#${endpointId}`, { ...request, descending: true });
  }
}
