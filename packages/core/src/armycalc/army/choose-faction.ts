import type { Findings } from "../../findings/findings.ts";
import { Pointed } from "../../findings/place.ts";
import { nameKey } from "../../text/names.ts";
import { nearest } from "../../text/nearest.ts";
import { factionsById, isFor, lineageOf, playableFactions } from "../ruleset/factions.ts";
import type { Faction } from "../ruleset/game-schema.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import type { Ruleset } from "../ruleset/model.ts";
import type { Selection } from "./selection.ts";

/** The one that an army names, or else the only one that offers all its units. Failing that, a finding. */
export function chooseFaction(
  selection: Selection,
  ruleset: Ruleset,
  findings: Findings,
): Faction | undefined {
  const [factions, { faction: id }] = [playableFactions(ruleset), selection];
  const named = id === undefined ? undefined : factionsById(ruleset).get(id);
  if (named?.isPlayable === false) {
    const fitting = factions.flatMap((each) =>
      lineageOf(ruleset, each).has(named.id) ? { id: each.id, name: each.name } : [],
    );
    return findings.refuse("army.no-faction", { fitting, base: named.name }, factionPlace(selection));
  }
  if (named || !ruleset.factions?.length) return named;
  if (id !== undefined) {
    const known = factions.map((faction) => faction.id);
    const byName = factions.find(({ name }) => nameKey(name) === nameKey(id));
    const meant = byName?.id ?? nearest(id, known);
    return findings.refuse("army.unknown-faction", { id, meant, known }, factionPlace(selection, meant));
  }
  const units = [...new Set(selection.units.flatMap(({ uid }) => unitsByUid(ruleset).get(uid) ?? []))];
  let [own, withAllies] = [factions, factions];
  for (const unit of units.filter((each) => each.factions)) {
    const offering = new Set(
      ruleset.factions.flatMap((each) => (isFor(unit, lineageOf(ruleset, each)) ? each.id : [])),
    );
    own = own.filter((each) => offering.has(each.id));
    withAllies = withAllies.filter(
      (each) => offering.has(each.id) || each.allies?.some((ally) => offering.has(ally)),
    );
  }
  if (own.length === 1) return own[0];
  const fitting = (own.length > 0 ? own : withAllies).map(({ id, name }) => ({ id, name }));
  const suggestion = fitting.length === 1 ? fitting[0]?.id : undefined;
  return findings.refuse(
    "army.no-faction",
    { fitting, needsAllies: own.length === 0 },
    factionPlace(selection, suggestion),
  );
}

export function factionPlace({ file }: Selection, suggestion?: string): Pointed {
  return new Pointed(file?.places.faction, { path: "/faction", suggestion });
}
