import { randomBytes } from "node:crypto";
import type { Kind } from "#core/host/reports.ts";
import type { EventType, WebhookFormat } from "../contract/names.ts";
import { RecordType } from "./format.ts";
import type { ItemTable, Key } from "./table.ts";

const OLD_SECRET_HOURS: number = 24;

export interface EndpointId {
  readonly publisher: string;
  readonly id: string;
}

export interface Followed {
  readonly kind: Kind;
  readonly name: string;
}

export interface Subscription {
  readonly url: string;
  readonly format: WebhookFormat;
  /** Absent means those of uploads. */
  readonly events?: readonly EventType[];
  readonly follows?: readonly Followed[];
}

/** A registered webhook. */
export interface Endpoint extends EndpointId, Subscription {
  readonly secret: string;
  /** After a rotation, the secret before it also signs, until the time given. */
  readonly previous?: { readonly secret: string; readonly until: string };
  readonly enabled: boolean;
  readonly createdAt: string;
}

const ENDPOINT: RecordType<Endpoint> = new RecordType("webhook");

function endpointKey({ publisher, id }: EndpointId): Key {
  return { pk: `webhooks#${publisher}`, sk: id };
}

const FOLLOWER: RecordType<EndpointId> = new RecordType("follower");

function followersKey({ kind, name }: Followed): string {
  return `followers#${kind}#${name}`;
}

function makeSecret(): string {
  return `whsec_${randomBytes(32).toString("base64")}`;
}

export class Endpoints {
  readonly #table: ItemTable;

  constructor(table: ItemTable) {
    this.#table = table;
  }

  async add(publisher: string, subscription: Subscription): Promise<Endpoint> {
    const id = `wh_${randomBytes(10).toString("hex")}`;
    const endpoint: Endpoint = {
      id,
      publisher,
      ...subscription,
      secret: makeSecret(),
      enabled: true,
      createdAt: new Date().toISOString(),
    };
    // A follower that is no webhook is passed over, so these can safely come first.
    for (const followed of subscription.follows ?? [])
      await this.#table.put(FOLLOWER, { pk: followersKey(followed), sk: id }, { publisher, id });
    await this.#table.put(ENDPOINT, endpointKey(endpoint), endpoint);
    return endpoint;
  }

  get(id: EndpointId): Promise<Endpoint | undefined> {
    return this.#table.get(ENDPOINT, endpointKey(id));
  }

  all(publisher: string): Promise<Endpoint[]> {
    return this.#table.all(ENDPOINT, `webhooks#${publisher}`);
  }

  async following(followed: Followed): Promise<Endpoint[]> {
    const ids = await this.#table.all(FOLLOWER, followersKey(followed));
    return (await Promise.all(ids.map((id) => this.get(id)))).filter((endpoint) => endpoint !== undefined);
  }

  async remove(endpoint: Endpoint): Promise<void> {
    await this.#table.delete(endpointKey(endpoint));
    for (const followed of endpoint.follows ?? [])
      await this.#table.delete({ pk: followersKey(followed), sk: endpoint.id });
  }

  async setEnabled(id: EndpointId, enabled: boolean): Promise<void> {
    await this.#table.update(ENDPOINT, endpointKey(id), { set: { enabled } });
  }

  async rotate(endpoint: Endpoint): Promise<string> {
    const secret = makeSecret();
    const until = new Date(Date.now() + OLD_SECRET_HOURS * 3_600_000).toISOString();
    await this.#table.update(ENDPOINT, endpointKey(endpoint), {
      set: { secret, previous: { secret: endpoint.secret, until } },
    });
    return secret;
  }
}
