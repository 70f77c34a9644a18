import { isDeepStrictEqual } from "node:util";
import { unmarshall } from "@aws-sdk/util-dynamodb";
import { isKind } from "#core/host/reports.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { expiryAfterDays, type Item, type ItemTable, type Page, type PageRequest } from "./table.ts";

/** For items that two servers can each have made: the attributes that must agree, by the first word of the pk. */
const SUBSTANCE: Readonly<Record<string, readonly string[]>> = {
  ruleset: ["digest"],
  box: ["digest"],
  publishers: ["createdAt"],
  link: ["twa"],
  deliveries: [],
  takedown: [],
  purged: [],
  names: [],
};

/** What can become of the same revision or publisher later. */
const STATE: Readonly<Record<string, string>> = {
  ruleset: "unpublishedAt",
  box: "unpublishedAt",
  publishers: "keyHash",
};

type ItemOutcome = ApiBody<"ItemOutcomes">["outcomes"][number];

export function familyOf({ pk }: Item): string {
  return pk?.S?.split("#")[0] ?? "";
}

export function isSeats(item: Item): boolean {
  return familyOf(item) === "tournament" && item.sk?.S !== "terms";
}

function compared(one: Item, other: Item): ItemOutcome {
  // An entry is marked as final by whoever first reads it after the reveal.
  const recordOf = ({ isFinal: _isFinal, ...item }: Item): Record<string, unknown> => unmarshall(item);
  const [family, a, b] = [familyOf(one), recordOf(one), recordOf(other)];
  // Seats only count a tournament's entries, which are compared themselves.
  const substance = isSeats(one) ? [] : SUBSTANCE[family];
  if (!(substance?.every((name) => a[name] === b[name]) ?? isDeepStrictEqual(a, b))) return "different";
  const state = STATE[family];
  return state && (isKind(family) ? !a[state] !== !b[state] : a[state] !== b[state]) ? "changed" : "same";
}

/** The table's items as they are stored, whatever their type and version, for moving them to another server. */
export class Items {
  readonly #table: ItemTable;

  constructor(table: ItemTable) {
    this.#table = table;
  }

  async page(request: PageRequest): Promise<Page<Item>> {
    const { items, next } = await this.#table.scan("", request);
    return { items: items.filter(({ expiresAt }) => !(Number(expiresAt?.N) <= expiryAfterDays(0))), next };
  }

  /** What is there is never changed. */
  async add(item: Item): Promise<ItemOutcome> {
    const standing = await this.#table.putItemOnce(item);
    return standing ? compared(item, standing) : "added";
  }
}
