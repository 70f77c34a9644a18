import type { Context } from "hono";
import { COUNT, LIMITS, type NumberKind } from "#core/host/basics.ts";
import type { Page, PageRequest } from "../stores/table.ts";
import { Problem } from "./problem.ts";
import { numberIn } from "./query-number.ts";

const DEFAULT_LIMIT: number = 50;
const MOST_ITEMS: number = 100;
const LIMIT: NumberKind = { ...COUNT, name: "pageSize", least: 1, most: Number.MAX_VALUE };

export const PAGING: Record<string, string> = {
  limit: `At most this many items: ${DEFAULT_LIMIT} unless given, and never more than ${MOST_ITEMS}.`,
  cursor: "Where to go on from. Follow the URL in `next` rather than setting it.",
};

export function pageRequest(c: Context): PageRequest & { readonly limit: number } {
  const [limit = DEFAULT_LIMIT, cursor] = [numberIn(c, "limit", LIMIT), c.req.query("cursor")];
  if (cursor && !/^[\w-]{2,4100}$/.test(cursor))
    throw new Problem(400, "cursor is not one that a list gave.");
  return { limit: Math.min(limit, MOST_ITEMS), cursor };
}

export const SEARCHING: Record<string, string> = {
  q: "Words that must all occur in the name, the uid, the author, the publisher or a box's version. Case and accents do not matter.",
};

export function searchIn(c: Context): string {
  const search = c.req.query("q")?.trim() ?? "";
  if (search.length > LIMITS.searchLength)
    throw new Problem(400, `q is longer than the limit of ${LIMITS.searchLength} characters.`);
  return search;
}

/** A page as the API gives it, with the URL of the next one. */
export function listBody<T>(
  c: Context,
  publicUrl: string,
  { items, next }: Page<T>,
  view: (item: T) => unknown,
): object {
  const { pathname, searchParams } = new URL(c.req.url);
  if (next) searchParams.set("cursor", next);
  return { items: items.map(view), next: next && `${publicUrl}${pathname}?${searchParams}` };
}
