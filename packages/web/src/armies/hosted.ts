// What the server hosts, as choices.

import { LIMITS, nameKey } from "#core/browser.ts";
import { allOf, call, noneIfAbsent } from "../api.ts";

export interface HostedGame {
  readonly uid: string;
  readonly name: string;
  readonly revision: number;
  readonly owner?: string;
}

/** Games of one name are told apart by who publishes them, or else by their uids. */
export async function hostedRulesets(): Promise<HostedGame[]> {
  const told = (games: HostedGame[], by: (game: HostedGame) => string): HostedGame[] => {
    const counts = new Map<string, number>();
    for (const { name } of games) counts.set(nameKey(name), (counts.get(nameKey(name)) ?? 0) + 1);
    return games.map((game) =>
      counts.get(nameKey(game.name)) === 1 ? game : { ...game, name: `${game.name} (${by(game)})` },
    );
  };
  const listed = await allOf("GET /v1/rulesets", { orLastKnown: true }, LIMITS.listedChoices);
  const games = listed.map(({ uid = "", revision = 0, name, owner }) => ({ uid, revision, name, owner }));
  return told(
    told(games, ({ owner }) => `by ${owner}`),
    ({ uid }) => uid,
  );
}

/** The playtest whose page led here, if one did. */
export async function linkedPlaytest(): Promise<HostedGame | undefined> {
  const query = new URLSearchParams(location.search);
  const [uid, revision] = [query.get("ruleset"), Number(query.get("playtest"))];
  if (!uid || !revision) return undefined;
  const { name } = await call("GET /v1/rulesets/{uid}/{revision}", { uid, revision });
  return { uid, name, revision };
}

/** Newest first. */
export async function revisionsOf(uid: string): Promise<number[]> {
  const listed = await allOf(
    "GET /v1/rulesets/{uid}",
    { uid, orLastKnown: true },
    LIMITS.listedChoices,
  ).catch(noneIfAbsent);
  return listed?.flatMap(({ revision }) => revision ?? []) ?? [];
}

export interface RevisionChoices {
  readonly validators: readonly string[];
  readonly usualSize?: number;
  /** Absent if the revision is not hosted. */
  readonly factions?: readonly { readonly id: string; readonly name: string }[];
}

export async function choicesIn(uid: string, revision: string | number): Promise<RevisionChoices> {
  const manifest = await call("GET /v1/rulesets/{uid}/{revision}", { uid, revision }).catch(noneIfAbsent);
  return {
    validators: manifest?.scripts.flatMap(({ kind, name }) => (kind === "validator" ? name : [])) ?? [],
    usualSize: manifest?.defaultArmySize,
    factions: manifest && (manifest.factions ?? []),
  };
}
