import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { sha256 } from "#core/host/basics.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { RecordType } from "./format.ts";
import { fromItem, type ItemTable, type Key, type Page, type PageRequest } from "./table.ts";

type KeptContent = ApiBody<"NewKeptArmy">;

/** An army behind a private link. Once that has ended, only its id and times stay, so that no import brings it back. */
export interface KeptArmy {
  /** The hash of the link's secret. */
  readonly id: string;
  /** Counts its writes. */
  readonly version: number;
  readonly createdAt: string;
  readonly changedAt: string;
  /** As JSON. */
  readonly army?: string;
  readonly savedAt?: number;
  /** Sealed by the secret, since the table holds no token that works. */
  readonly entry?: string;
  readonly stoppedAt?: string;
  readonly takenDownAt?: string;
}

const KEPT: RecordType<KeptArmy> = new RecordType("kept army");
const TAKEDOWN: RecordType<{ kept: string }> = new RecordType("takedown of a kept army");
const CIPHER = "aes-256-gcm";

function keptKey(id: string): Key {
  return { pk: `kept#${id}`, sk: "army" };
}

function takedownKey(army: string): Key {
  return { pk: `takedown#${sha256(army)}`, sk: "kept" };
}

function sealingKey(secret: string): Buffer {
  return createHmac("sha256", secret).update("entry").digest();
}

function sealed(text: string, secret: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, sealingKey(secret), nonce);
  const body = Buffer.concat([cipher.update(text), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64url");
}

function unsealed(text: string, secret: string): string {
  const bytes = Buffer.from(text, "base64url");
  const cipher = createDecipheriv(CIPHER, sealingKey(secret), bytes.subarray(0, 12));
  cipher.setAuthTag(bytes.subarray(12, 28));
  return Buffer.concat([cipher.update(bytes.subarray(28)), cipher.final()]).toString();
}

function written(
  { army, savedAt, entry }: KeptContent,
  secret: string,
): Pick<KeptArmy, "savedAt" | "entry" | "changedAt"> & { army: string } {
  return {
    army: JSON.stringify(army),
    savedAt,
    entry: entry && sealed(JSON.stringify(entry), secret),
    changedAt: new Date().toISOString(),
  };
}

/** Nothing if its link has ended. */
export function contentOf({ army, savedAt, entry }: KeptArmy, secret: string): KeptContent | undefined {
  return army
    ? { army: JSON.parse(army), savedAt, entry: entry && JSON.parse(unsealed(entry, secret)) }
    : undefined;
}

export class KeptArmies {
  readonly #table: ItemTable;

  constructor(table: ItemTable) {
    this.#table = table;
  }

  /** Gives whichever army then has the secret. Nothing if this one was taken down. */
  async add(secret: string, content: KeptContent): Promise<KeptArmy | undefined> {
    const [id, record] = [sha256(secret), written(content, secret)];
    if (await this.#table.get(TAKEDOWN, takedownKey(record.army))) return undefined;
    return this.#table.putOnce(KEPT, keptKey(id), { id, version: 1, createdAt: record.changedAt, ...record });
  }

  async get(id: string): Promise<KeptArmy | undefined> {
    return /^[\da-f]{64}$/.test(id) ? this.#table.get(KEPT, keptKey(id)) : undefined;
  }

  /** Nothing unless it stands at that version. */
  replace(secret: string, version: number, content: KeptContent): Promise<KeptArmy | undefined> {
    return this.#table.update(KEPT, keptKey(sha256(secret)), {
      set: { ...written(content, secret), version: version + 1 },
      remove: (["savedAt", "entry"] as const).filter((name) => content[name] === undefined),
      when: "#version = :version AND attribute_exists(#army)",
      values: { ":version": version },
    });
  }

  /** In no order. A page that is not the last can be empty. */
  async list(request: PageRequest): Promise<Page<KeptArmy>> {
    const { items, next } = await this.#table.scan("kept#", request);
    return { items: items.flatMap((item) => fromItem(KEPT, item) ?? []), next };
  }

  stop(secret: string): Promise<void> {
    return this.#erase(sha256(secret), "stoppedAt");
  }

  /** Keeps the army's hash, so that it gets no other link. */
  async takeDown({ id, army }: KeptArmy): Promise<void> {
    if (army) await this.#table.put(TAKEDOWN, takedownKey(army), { kept: id });
    await this.#erase(id, "takenDownAt");
  }

  async #erase(id: string, why: "stoppedAt" | "takenDownAt"): Promise<void> {
    await this.#table.update(KEPT, keptKey(id), {
      set: { [why]: new Date().toISOString() },
      remove: ["army", "savedAt", "entry"],
      when: "attribute_exists(#army)",
    });
  }
}
