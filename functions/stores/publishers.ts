import { randomBytes, timingSafeEqual } from "node:crypto";
import { sha256 } from "#core/host/basics.ts";
import { PUBLISHER_NAME } from "../contract/names.ts";
import { RecordType } from "./format.ts";
import type { ItemTable, Key, Page, PageRequest } from "./table.ts";

export const ADMIN: string = "admin";

const KEY_SHAPE: RegExp = /^muster_([\w-]{1,64})_[\da-f]{48}$/;

export interface Publisher {
  readonly name: string;
  readonly createdAt: string;
  /** Absent once the key is revoked. Keys are long and random, so a fast hash is enough. */
  readonly keyHash?: string;
  /** When a key was last replaced or revoked. */
  readonly keyWithdrawnAt?: string;
}

const PUBLISHER: RecordType<Publisher> = new RecordType("publisher");

function publisherKey(name: string): Key {
  return { pk: "publishers", sk: name };
}

/** A key names its publisher, so one read finds its hash, and one write replaces it. */
export function makeKey(publisher: string): string {
  return `muster_${publisher}_${randomBytes(24).toString("hex")}`;
}

function matches(key: string, hash: string | undefined): boolean {
  return hash?.length === 64 && timingSafeEqual(Buffer.from(sha256(key)), Buffer.from(hash));
}

export class Publishers {
  readonly #table: ItemTable;

  constructor(table: ItemTable) {
    this.#table = table;
  }

  /** Gives the new publisher's key; nothing if the name is taken. */
  async add(name: string): Promise<string | undefined> {
    if (name.toLowerCase() === ADMIN) return undefined;
    const key = makeKey(name);
    const standing = await this.#table.putOnce(PUBLISHER, publisherKey(name), {
      name,
      createdAt: new Date().toISOString(),
      keyHash: sha256(key),
    });
    return matches(key, standing.keyHash) ? key : undefined;
  }

  /** Gives the new key; nothing if there is no such publisher. */
  async replaceKey(name: string): Promise<string | undefined> {
    const key = makeKey(name);
    return (await this.#table.update(PUBLISHER, publisherKey(name), {
      set: { keyHash: sha256(key), keyWithdrawnAt: new Date().toISOString() },
    }))
      ? key
      : undefined;
  }

  /** False if there is no such publisher. */
  async revokeKey(name: string): Promise<boolean> {
    return (
      (await this.#table.update(PUBLISHER, publisherKey(name), {
        set: { keyWithdrawnAt: new Date().toISOString() },
        remove: ["keyHash"],
      })) !== undefined
    );
  }

  /** The admin has no record. */
  async get(name: string): Promise<Publisher | undefined> {
    return PUBLISHER_NAME.test(name) ? this.#table.get(PUBLISHER, publisherKey(name)) : undefined;
  }

  async exists(name: string): Promise<boolean> {
    return name === ADMIN || (await this.get(name)) !== undefined;
  }

  /** The publisher whose key this is. */
  async identify(key: string, adminKeyHash: string): Promise<string | undefined> {
    if (matches(key, adminKeyHash)) return ADMIN;
    const name = KEY_SHAPE.exec(key)?.[1];
    return name && matches(key, (await this.#table.get(PUBLISHER, publisherKey(name)))?.keyHash)
      ? name
      : undefined;
  }

  /** The admin's too. */
  async names(): Promise<string[]> {
    return [ADMIN, ...(await this.#table.all(PUBLISHER, "publishers")).map(({ name }) => name)];
  }

  list(request: PageRequest): Promise<Page<Publisher>> {
    return this.#table.page(PUBLISHER, "publishers", request);
  }
}
