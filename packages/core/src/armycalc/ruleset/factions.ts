// What an army's faction decides.

import { indexed } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import type { Faction, Game, Rule } from "./game-schema.ts";
import type { Ruleset, Unit } from "./model.ts";

/** The one category of a unit that only an ally offers. */
export const ALLIES: string = "Allies";

type Factions = Pick<Game, "factions">;

/** The ids of a faction, of the one that it is based on, and so on. */
export type Lineage = ReadonlySet<string>;

export const factionsById: (game: Factions) => ReadonlyMap<string, Faction> = indexed(
  ({ factions = [] }: Factions) => new Map(factions.map((faction) => [faction.id, faction])),
);

const lineages = indexed((game: Factions) =>
  indexed((faction: Faction): Lineage => {
    const lineage = new Set([faction.id]);
    // One more than is allowed shows that there are too many.
    for (const id of lineage)
      if (lineage.size <= LIMITS.factionBases + 1) lineage.add(factionsById(game).get(id)?.basedOn ?? id);
    return lineage;
  }),
);

export function lineageOf(game: Factions, faction: Faction): Lineage {
  return lineages(game)(faction);
}

export function alliesOf(game: Factions, { allies = [] }: Faction): Faction[] {
  return allies.flatMap((id) => factionsById(game).get(id) ?? []);
}

/** Whether a part or a rule is for a faction. One that names none is for all. */
export function isFor({ factions }: { readonly factions?: readonly string[] }, lineage: Lineage): boolean {
  if (!factions) return true;
  for (const id of lineage) if (idsAmong(factions).has(id)) return true;
  return false;
}

const idsAmong = indexed((ids: readonly string[]) => new Set(ids));

/** On what footing a faction has a unit. `lineage` has all the factions whose options it is then offered. */
export interface Footing {
  readonly isAllied: boolean;
  readonly lineage: Lineage;
}

/** Nothing if neither the faction nor an ally offers the unit. */
export function footingOf(game: Factions, faction: Faction, unit: Unit): Footing | undefined {
  const own = lineageOf(game, faction);
  if (isFor(unit, own)) return { isAllied: false, lineage: own };
  const lenders = alliesOf(game, faction)
    .map((ally) => lineageOf(game, ally))
    .filter((lineage) => isFor(unit, lineage));
  return lenders.length > 0
    ? { isAllied: true, lineage: new Set([own, ...lenders].flatMap((lineage) => [...lineage])) }
    : undefined;
}

export const asAllied: (unit: Unit) => Unit = indexed(
  (unit: Unit): Unit => ({ ...unit, categories: [ALLIES], tags: undefined, isAllied: true }),
);

const NO_FACTION: Faction = { id: "", name: "" };

type Ruled = Pick<Ruleset, "factions" | "rules" | "rulePositions">;

const rulesUnder = indexed((game: Ruled) =>
  indexed((faction: Faction) => {
    const [lineage, rules] = [lineageOf(game, faction), new Map<number, Rule>()];
    for (const [at, rule] of (game.rules ?? []).entries())
      if (isFor(rule, lineage)) rules.set(game.rulePositions?.[at] ?? at, rule);
    return rules;
  }),
);

/** By their positions among all. With no faction, only those that are for every one. */
export function rulesFor(game: Ruled, faction: Faction = NO_FACTION): ReadonlyMap<number, Rule> {
  return rulesUnder(game)(faction);
}

/** Those that an army can have. */
export function playableFactions({ factions = [] }: Factions): Faction[] {
  return factions.filter(({ isPlayable }) => isPlayable !== false);
}

/** "Bastion (Concord)", where it is based on one that is not played by itself. */
export function factionLabel(game: Factions, faction: Faction): string {
  const base = [...lineageOf(game, faction)]
    .map((id) => factionsById(game).get(id))
    .find((each) => each?.isPlayable === false);
  return base ? `${faction.name} (${base.name})` : faction.name;
}
