import type { AttributeValue } from "@aws-sdk/client-dynamodb";
import { marshall, unmarshall } from "@aws-sdk/util-dynamodb";
import type { RecordType } from "./format.ts";
import type { TableClient } from "./table-client.ts";

export interface Key {
  readonly pk: string;
  readonly sk: string;
}

export interface Page<T> {
  readonly items: readonly T[];
  /** Opaque; null on the last page. */
  readonly next: string | null;
}

export interface PageRequest {
  readonly limit?: number;
  /** The `next` of the page before. */
  readonly cursor?: string;
  readonly descending?: boolean;
}

/** An item must exist for an update to apply. `when` is a further condition, with #names and the :names of `values`. */
export interface Update {
  readonly set?: Readonly<Record<string, unknown>>;
  readonly remove?: readonly string[];
  /** A member to put into a set of strings, or to take out of it. */
  readonly add?: readonly [set: string, member: string];
  readonly drop?: readonly [set: string, member: string];
  readonly when?: string;
  readonly values?: Readonly<Record<string, unknown>>;
}

/** As DynamoDB writes it, with its keys and the type of each value. */
export type Item = Record<string, AttributeValue>;

const LONGEST_KEY: number = 1024;
/** No key has a control character. */
const KEY_SEPARATOR: string = "\0";

/** The cursor of the page that follows a position, which is a sort key or a version. */
export function cursorAfter(position: string): string {
  return Buffer.from(position).toString("base64url");
}

export function positionOf(cursor: string): string {
  return Buffer.from(cursor, "base64url").toString();
}

/** DynamoDB refuses a longer sort key, so no list gave it. Its beginning stands in about the same place. */
function startKey(pk: string, sk: string): Item {
  return toItem({ pk, sk: Buffer.byteLength(sk) > LONGEST_KEY ? sk.slice(0, LONGEST_KEY / 4) : sk });
}

export function expiryAfterDays(days: number): number {
  return Math.floor(Date.now() / 1000) + days * 86_400;
}

function toItem(record: object): Item {
  return marshall(record, { removeUndefinedValues: true });
}

/** DynamoDB takes days to delete an expired item, and dynalite never does, so expiry is applied on reading. */
export function fromItem<T extends object>(type: RecordType<T>, item: Item | undefined): T | undefined {
  if (!item) return undefined;
  const { pk: _pk, sk: _sk, expiresAt, ...record } = unmarshall(item);
  return expiresAt <= expiryAfterDays(0) ? undefined : type.read(record);
}

function namesIn(expression: string): Record<string, string> {
  return Object.fromEntries((expression.match(/#\w+/g) ?? []).map((name) => [name, name.slice(1)]));
}

async function unlessConditionFails<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof Error && error.name === "ConditionalCheckFailedException") return undefined;
    throw error;
  }
}

/** The one DynamoDB table. Every read is consistent. docs/storage.md lists its items. */
export class ItemTable {
  readonly #client: TableClient;
  readonly #name: string;

  constructor(name: string, client: TableClient) {
    this.#client = client;
    this.#name = name;
  }

  async get<T extends object>(type: RecordType<T>, key: Key): Promise<T | undefined> {
    const { Item } = await this.#client("GetItem", {
      TableName: this.#name,
      Key: toItem(key),
      ConsistentRead: true,
    });
    return fromItem(type, Item);
  }

  async put<T extends object>(
    type: RecordType<T>,
    key: Key,
    record: T & { readonly expiresAt?: number },
  ): Promise<void> {
    await this.#client("PutItem", {
      TableName: this.#name,
      Item: toItem({ ...type.stamped(record), ...key }),
    });
  }

  /** Puts the record unless the key is taken, and gives whichever record then stands there. */
  async putOnce<T extends object>(type: RecordType<T>, key: Key, record: T): Promise<T> {
    const other = await this.putItemOnce(toItem({ ...type.stamped(record), ...key }));
    const standing = other ? fromItem(type, other) : record;
    if (!standing) throw new Error("An expired item is in the way of a new one.");
    return standing;
  }

  /** Puts an item unless its key is taken. If it is, gives the item that has it. */
  async putItemOnce(Item: Item): Promise<Item | undefined> {
    const TableName = this.#name;
    const request = this.#client("PutItem", {
      TableName,
      Item,
      ConditionExpression: "attribute_not_exists(pk)",
    });
    if (await unlessConditionFails(request)) return undefined;
    const Key = toItem({ pk: Item.pk?.S, sk: Item.sk?.S });
    const standing = (await this.#client("GetItem", { TableName, Key, ConsistentRead: true })).Item;
    if (!standing) throw new Error("An item vanished between a failed put and a read.");
    return standing;
  }

  /** Reads up to 1 MB of the whole table, in no order, and gives the items whose pk has the prefix. There may be none. */
  async scan(prefix: string, { limit, cursor }: PageRequest): Promise<Page<Item>> {
    const [pk, sk] = positionOf(cursor ?? "").split(KEY_SEPARATOR);
    const { Items = [], LastEvaluatedKey } = await this.#client("Scan", {
      TableName: this.#name,
      ExclusiveStartKey: pk && sk ? startKey(pk, sk) : undefined,
      ConsistentRead: true,
    });
    const matching = Items.filter((item) => item.pk?.S?.startsWith(prefix));
    const items = matching.slice(0, limit);
    const last = items.length < matching.length ? items.at(-1) : LastEvaluatedKey;
    return { items, next: last ? cursorAfter(`${last.pk?.S}${KEY_SEPARATOR}${last.sk?.S}`) : null };
  }

  /** Gives the record as updated; nothing if it does not exist or the condition fails. */
  async update<T extends object>(
    type: RecordType<T>,
    key: Key,
    { set = {}, remove = [], add, drop, when, values }: Update,
  ): Promise<T | undefined> {
    const assigned = Object.entries(set).filter(([, value]) => value !== undefined);
    const clauses = [
      assigned.length > 0 && `SET ${assigned.map(([name]) => `#${name} = :new_${name}`).join(", ")}`,
      remove.length > 0 && `REMOVE ${remove.map((name) => `#${name}`).join(", ")}`,
      add && `ADD #${add[0]} :added`,
      drop && `DELETE #${drop[0]} :dropped`,
    ];
    const UpdateExpression = clauses.filter(Boolean).join(" ");
    const ConditionExpression = when ? `attribute_exists(pk) AND (${when})` : "attribute_exists(pk)";
    const allValues = [
      ...assigned.map(([name, value]) => [`:new_${name}`, value]),
      ...(add ? [[":added", new Set([add[1]])]] : []),
      ...(drop ? [[":dropped", new Set([drop[1]])]] : []),
      ...Object.entries(values ?? {}),
    ];
    const request = this.#client("UpdateItem", {
      TableName: this.#name,
      Key: toItem(key),
      UpdateExpression,
      ConditionExpression,
      ExpressionAttributeNames: namesIn(`${UpdateExpression} ${ConditionExpression}`),
      ExpressionAttributeValues: allValues.length > 0 ? toItem(Object.fromEntries(allValues)) : undefined,
      ReturnValues: "ALL_NEW",
    });
    return fromItem(type, (await unlessConditionFails(request))?.Attributes);
  }

  /** False if the condition fails. */
  async delete(key: Key, { when, values }: Pick<Update, "when" | "values"> = {}): Promise<boolean> {
    const request = this.#client("DeleteItem", {
      TableName: this.#name,
      Key: toItem(key),
      ConditionExpression: when,
      ExpressionAttributeNames: when ? namesIn(when) : undefined,
      ExpressionAttributeValues: values && toItem(values),
    });
    return (await unlessConditionFails(request)) !== undefined;
  }

  async page<T extends object>(
    type: RecordType<T>,
    pk: string,
    { limit, cursor, descending }: PageRequest = {},
  ): Promise<Page<T> & { readonly keys: readonly string[] }> {
    const request = this.#client("Query", {
      TableName: this.#name,
      KeyConditionExpression: "pk = :pk",
      ExpressionAttributeValues: toItem({ ":pk": pk }),
      ExclusiveStartKey: cursor ? startKey(pk, positionOf(cursor)) : undefined,
      ScanIndexForward: !descending,
      ConsistentRead: true,
      // One more than is wanted tells whether there is a next page.
      Limit: limit && limit + 1,
    });
    const { Items = [], LastEvaluatedKey } = await request;
    const wanted = Items.slice(0, limit);
    const last = wanted.length < Items.length ? wanted.at(-1) : LastEvaluatedKey;
    return {
      items: wanted.flatMap((item) => fromItem(type, item) ?? []),
      keys: wanted.flatMap(({ sk }) => sk?.S ?? []),
      next: last?.sk?.S ? cursorAfter(last.sk.S) : null,
    };
  }

  /** Every item of a partition, through all of DynamoDB's pages. */
  async all<T extends object>(type: RecordType<T>, pk: string): Promise<T[]> {
    let items: T[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.page(type, pk, { cursor });
      items = items.concat(page.items);
      cursor = page.next ?? undefined;
    } while (cursor);
    return items;
  }
}

/** A page whose items each point to a record, with those records in their place. */
export async function followed<From, To>(
  page: Page<From>,
  load: (item: From) => Promise<To | undefined>,
): Promise<Page<To>> {
  const loaded = await Promise.all(page.items.map(load));
  return { items: loaded.filter((item) => item !== undefined), next: page.next };
}
