// A tournament as the API gives it.

import type { Finding } from "#core/browser.ts";
import { requestJson } from "../request.ts";
import { withQuery } from "./terms.ts";

export interface Tournament {
  readonly id: string;
  readonly url: string;
  readonly name: string;
  readonly ruleset: string;
  readonly rulesetName: string;
  readonly revision: number;
  readonly size: number;
  readonly validator?: string;
  readonly closesAt: string;
  readonly revealAt?: string;
  readonly state: "open" | "closed" | "revealed";
  readonly version: number;
  /** These two come only to its organiser. */
  readonly players?: readonly string[];
  readonly missing?: readonly string[];
}

export interface Entry {
  readonly id: string;
  readonly player: string;
  readonly status: "pending" | "valid" | "invalid" | "undetermined";
  readonly accepted?: true;
  readonly handedInAt?: string;
  readonly byOrganiser?: true;
  readonly note?: string;
  readonly wasAccepted?: true;
  readonly points?: number;
  readonly findings?: readonly Finding[];
  readonly moreFindings?: number;
}

/** What lets a player see and change their entry. */
export interface Pass {
  readonly id: string;
  readonly token: string;
}

export function tournamentPath(id: string): string {
  return `/v1/tournaments/${encodeURIComponent(id)}`;
}

export function entryPath(tournament: string, entry: string): string {
  return `${tournamentPath(tournament)}/entries/${encodeURIComponent(entry)}`;
}

/** A header can carry only so much, and no key has anything else. */
export function as(bearer: string | undefined, init: RequestInit = {}): RequestInit {
  return bearer
    ? { ...init, headers: { ...init.headers, authorization: `Bearer ${bearer.replace(/[^ -~]/g, "?")}` } }
    : init;
}

export function sending(method: string, body?: object): RequestInit {
  return { method, headers: { "content-type": "application/json" }, body: body && JSON.stringify(body) };
}

export async function allOf<Item>(
  path: string,
  query: Readonly<Record<string, string>>,
  bearer: string | undefined,
): Promise<Item[]> {
  const all: Item[] = [];
  for (let page: string | null = withQuery(path, { ...query, limit: "100" }); page; ) {
    const { items, next }: { items: Item[]; next: string | null } = await requestJson(page, as(bearer));
    all.push(...items);
    page = next && path + new URL(next).search;
  }
  return all;
}
