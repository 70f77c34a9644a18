// Which faction an army has, or could have.

import {
  evaluate,
  type Faction,
  footingOf,
  groupedBy,
  lineageOf,
  playableFactions,
  plural,
  type Ruleset,
  type Selection,
  unitsByUid,
} from "#core/browser.ts";

/** What a player needs to choose one. */
export interface FactionQuestion {
  /** With the army's units in it. */
  readonly ruleset: Ruleset;
  readonly selection: Selection;
  /** The only ids that a tournament allows. */
  readonly allowed?: readonly string[];
}

export function factionsOffered({ ruleset, allowed }: FactionQuestion): readonly Faction[] {
  const factions = playableFactions(ruleset);
  const some = factions.filter(({ id }) => allowed?.includes(id));
  return some.length > 0 ? some : factions;
}

/** The one that the army names, or else the only one that fits. Nothing if the player must be asked. */
export function plainFaction(question: FactionQuestion): Faction | undefined {
  const { ruleset, selection } = question;
  const [only, second] = factionsOffered(question);
  return evaluate(selection, ruleset).faction ?? (selection.faction || second ? undefined : only);
}

/** Each under the furthest of these that it is based on, which comes first. */
export function familiesOf(ruleset: Ruleset, factions: readonly Faction[]): Faction[][] {
  const ids = new Set(factions.map(({ id }) => id));
  const elders = (faction: Faction): string[] => [...lineageOf(ruleset, faction)].filter((id) => ids.has(id));
  return Array.from(groupedBy(factions, (faction) => elders(faction).at(-1)).values(), (family) =>
    family.sort((a, b) => elders(a).length - elders(b).length),
  );
}

/** How well a faction suits the units that an army already has. */
export function fitOf(
  { ruleset, selection }: FactionQuestion,
  faction: Faction,
): { text: string; look: string } | undefined {
  const footings = selection.units
    .flatMap(({ uid }) => unitsByUid(ruleset).get(uid) ?? [])
    .map((unit) => footingOf(ruleset, faction, unit));
  if (footings.length === 0) return undefined;
  const lacked = footings.filter((footing) => !footing).length;
  const allied = footings.filter((footing) => footing?.isAllied).length;
  if (lacked > 0)
    return { text: `Lacks ${lacked} of this army's ${plural(footings.length, "unit")}`, look: "warning" };
  return allied > 0
    ? {
        text: `Has ${allied} of this army's ${plural(footings.length, "unit")} only as allies`,
        look: "warning",
      }
    : { text: "Has all of this army's units", look: "good" };
}
