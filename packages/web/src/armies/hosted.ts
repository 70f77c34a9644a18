// What the server hosts, as choices.

import { LIMITS, nameKey } from "#core/browser.ts";
import { Failure } from "../failure.ts";
import { requestJson } from "../request.ts";

export interface HostedRevision {
  readonly uid: string;
  readonly name: string;
  readonly revision: number;
  readonly owner?: string;
}

interface ListPage {
  readonly items: HostedRevision[];
  readonly next: string | null;
}

const PAGE_ITEMS: number = 100;

async function listed(path: string): Promise<HostedRevision[]> {
  const all: HostedRevision[] = [];
  let query: string | null = `?limit=${PAGE_ITEMS}`;
  for (let pages = 0; query && pages < LIMITS.listedChoices / PAGE_ITEMS; pages++) {
    const { items, next }: ListPage = await requestJson(path + query);
    all.push(...items);
    query = next && new URL(next).search;
  }
  return all;
}

export function pathOf(uid: string): string {
  return `/v1/rulesets/${encodeURIComponent(uid)}`;
}

function noneIfAbsent(error: unknown): [] {
  if (error instanceof Failure && error.status === 404) return [];
  throw error;
}

/** Games of one name are told apart by who publishes them, or else by their uids. */
export async function hostedRulesets(): Promise<HostedRevision[]> {
  const told = (games: HostedRevision[], by: (game: HostedRevision) => string): HostedRevision[] => {
    const counts = new Map<string, number>();
    for (const { name } of games) counts.set(nameKey(name), (counts.get(nameKey(name)) ?? 0) + 1);
    return games.map((game) =>
      counts.get(nameKey(game.name)) === 1 ? game : { ...game, name: `${game.name} (${by(game)})` },
    );
  };
  const games = told(await listed("/v1/rulesets"), ({ owner }) => `by ${owner}`);
  return told(games, ({ uid }) => uid);
}

/** Newest first. */
export function revisionsOf(uid: string): Promise<HostedRevision[]> {
  return listed(pathOf(uid)).catch(noneIfAbsent);
}

export function validatorsOf(uid: string, revision: string): Promise<string[]> {
  return requestJson<{ scripts: { kind: string; name: string }[] }>(`${pathOf(uid)}/${revision}`).then(
    ({ scripts }) => scripts.flatMap(({ kind, name }) => (kind === "validator" ? name : [])),
    noneIfAbsent,
  );
}

/** Nothing if the ruleset is not hosted. */
export async function newestRevision(uid: string): Promise<number | undefined> {
  const items = await requestJson<ListPage>(`${pathOf(uid)}?limit=1`).then(
    ({ items }) => items,
    noneIfAbsent,
  );
  return items[0]?.revision;
}
