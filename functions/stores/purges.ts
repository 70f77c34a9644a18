import { RecordType } from "./format.ts";
import type { ItemTable, Key } from "./table.ts";

const PURGED: RecordType<{ key: string }> = new RecordType("purge");
const PARTITION: string = "purged";

function markKey(key: string): Key {
  return { pk: PARTITION, sk: key };
}

/** The keys of the blobs that were purged, and the ids of the webhooks that were deleted, so that no import brings one back. */
export class Purges {
  readonly #table: ItemTable;

  constructor(table: ItemTable) {
    this.#table = table;
  }

  add(key: string): Promise<void> {
    return this.#table.put(PURGED, markKey(key), { key });
  }

  async remove(key: string): Promise<void> {
    await this.#table.delete(markKey(key));
  }

  async has(key: string): Promise<boolean> {
    return (await this.#table.get(PURGED, markKey(key))) !== undefined;
  }

  async all(): Promise<Set<string>> {
    return new Set((await this.#table.all(PURGED, PARTITION)).map(({ key }) => key));
  }
}
