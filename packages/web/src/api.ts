// The one client of the API. Its paths, queries and bodies have the types of the routes' own schemas.

import type { ApiBody, SchemaName } from "#functions/contract/bodies.ts";
import type { Operations } from "#functions/contract/operations.ts";
import { Failure } from "./failure.ts";
import { lastKnown } from "./offline/answers.ts";
import { request } from "./request.ts";

export type Tournament = ApiBody<"Tournament">;
export type ShownEntry = ApiBody<"Entry">;
/** What lets a player see and change their entry. */
export type Pass = Pick<ApiBody<"EntryToken">, "id" | "token">;

type RouteName = keyof Operations;
type Parameter = string | number | boolean;
type Query<Name extends string = string> = { readonly [Each in Name]?: Parameter | readonly string[] };
type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsOf<Rest> : never;
type BodyOf<Name> = Name extends SchemaName ? ApiBody<Name> : Name extends "bytes" ? Uint8Array : never;
type Reply<R extends RouteName> = BodyOf<Exclude<Operations[R][1], "bytes">>;

/** The parameters of a route's path, by their names, beside all else that it is sent. */
export type CallInput<R extends RouteName> = Readonly<Record<ParamsOf<R>, Parameter>> & {
  readonly query?: Query<Operations[R][2]>;
  readonly body?: BodyOf<Operations[R][0]>;
  /** A key or a token. */
  readonly bearer?: string | undefined;
  readonly headers?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
  /** Whether the server's last answer will do, if it cannot be reached. Never with a `bearer`. */
  readonly orLastKnown?: true;
};

/** What is empty is left out. */
export function queryText(query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value = ""]) =>
    [value].flat().map((each) => [name, String(each)]),
  );
  return String(new URLSearchParams(pairs.filter(([, value]) => value)));
}

export function urlOf<R extends RouteName>(route: R, given: CallInput<R>): string {
  const path = route
    .replace(/^\w+ /, "")
    .replace(/\{(\w+)\}/g, (_, name: ParamsOf<R>) => encodeURIComponent(given[name]));
  const query = queryText(given.query);
  return query ? `${path}?${query}` : path;
}

/** A header can carry only so much, and no key has anything else. */
export function authorised(bearer: string | undefined): Record<string, string> {
  return bearer ? { authorization: `Bearer ${bearer.replace(/[^ -~]/g, "?")}` } : {};
}

export function download<R extends RouteName>(route: R, given: CallInput<R>): Promise<Blob> {
  const { body, bearer, headers, signal } = given;
  if (given.orLastKnown && !bearer) return lastKnown(urlOf(route, given));
  const isBytes = body instanceof Uint8Array;
  return request(urlOf(route, given), {
    method: route.split(" ")[0],
    headers: {
      ...headers,
      ...authorised(bearer),
      ...(body && { "content-type": isBytes ? "application/octet-stream" : "application/json" }),
    },
    body: isBytes ? body.slice() : body && JSON.stringify(body),
    signal,
  });
}

export async function call<R extends RouteName>(route: R, given: CallInput<R>): Promise<Reply<R>> {
  return JSON.parse((await (await download(route, given)).text()) || "null");
}

type Listed = { [R in RouteName]: "cursor" extends Operations[R][2] ? R : never }[RouteName];
type ItemOf<R extends RouteName> =
  Reply<R> extends { readonly items: readonly (infer Item)[] } ? Item : never;

/** The items of every page, or of the first pages that have `most`. */
export async function allOf<R extends Listed>(
  route: R,
  given: CallInput<R>,
  most = Number.POSITIVE_INFINITY,
): Promise<ItemOf<R>[]> {
  const all: ItemOf<R>[] = [];
  for (let cursor: string | null = ""; cursor !== null && all.length < most; ) {
    const page: unknown = await call(route, { ...given, query: { ...given.query, limit: 100, cursor } });
    const { items, next } = page as { items: ItemOf<R>[]; next: string | null };
    all.push(...items);
    cursor = next && new URL(next).searchParams.get("cursor");
  }
  return all;
}

export function noneIfAbsent(error: unknown): undefined {
  if (!(error instanceof Failure && error.status === 404)) throw error;
}
