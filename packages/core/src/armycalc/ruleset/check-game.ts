// What can be wrong in a game's data once all its names are found, whether a sheet or a file gave it.

import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import { nameKey } from "../../text/names.ts";
import { nearest } from "../../text/nearest.ts";
import { whereIs } from "../../text/source.ts";
import { termsGiven, withoutDetail } from "./changes.ts";
import { checkChanges } from "./check-changes.ts";
import { checkSums } from "./check-sums.ts";
import { factionsById, lineageOf } from "./factions.ts";
import type { GameOfUnits } from "./model.ts";
import type { GamePath, GamePlaces, GameRead } from "./read-game.ts";
import { findTerm } from "./terms.ts";

export function checkGame({ game, placeOf }: GameRead, ruleset: GameOfUnits, findings: Findings): void {
  const { factions = [], tables = [], glossary = [] } = game;
  const once = (kind: string, names: readonly string[], pathOf: (at: number) => GamePath): void =>
    checkRepeats(kind, names, (at) => placeOf(pathOf(at)), findings);
  once(
    "faction",
    factions.map(({ id }) => id),
    (at) => ["factions", at, "id"],
  );
  once(
    "table",
    tables.map(({ name }) => name),
    (at) => ["tables", at, "name"],
  );
  once(
    "term",
    glossary.map(({ term }) => term),
    (at) => ["glossary", at, "term"],
  );
  for (const [table, { rows }] of tables.entries())
    once(
      "profile",
      rows.map(({ name }) => name),
      (at) => ["tables", table, "rows", at, "name"],
    );
  checkFactions({ game, placeOf }, findings);
  checkTerms({ game, placeOf }, findings);
  checkChanges(ruleset, placeOf, findings);
  checkSums(ruleset, placeOf, findings);
}

function checkRepeats(
  kind: string,
  names: readonly string[],
  placeOf: (at: number) => ReturnType<GamePlaces>,
  findings: Findings,
): void {
  const firsts = new Map<string, number>();
  for (const [at, name] of names.entries()) {
    const first = firsts.get(nameKey(name));
    const there = first === undefined ? undefined : placeOf(first);
    if (first === undefined) firsts.set(nameKey(name), at);
    else findings.add("ruleset.repeated-name", { kind, name, where: there && whereIs(there) }, placeOf(at));
  }
}

function checkFactions({ game, placeOf }: GameRead, findings: Findings): void {
  const reported = new Set<string>();
  for (const [at, faction] of (game.factions ?? []).entries()) {
    const { id, name, basedOn = "", allies = [] } = faction;
    if (allies.length > LIMITS.allies)
      findings.add("ruleset.bad-faction", { cause: "allies", name }, placeOf(["factions", at, "allies"]));
    const base = factionsById(game).get(basedOn);
    const bases = [...(base ? lineageOf(game, base) : [])];
    const cause = bases.includes(id) ? "circle" : bases.length > LIMITS.factionBases && "bases";
    if (!cause || [id, ...bases].some((each) => reported.has(each))) continue;
    for (const each of [id, ...bases]) reported.add(each);
    findings.add("ruleset.bad-faction", { cause, name }, placeOf(["factions", at, "basedOn"]));
  }
}

/** Each is reported where it first stands. */
function checkTerms({ game, placeOf }: GameRead, findings: Findings): void {
  const { parts = [], tables = [], changes = [], glossary = [] } = game;
  const reported = new Set<string>();
  const seek = (texts: readonly string[] = [], ...path: PropertyKey[]): void => {
    for (const [position, text] of texts.entries()) {
      const term = withoutDetail(text);
      if (findTerm(game, text) || reported.has(nameKey(term))) continue;
      reported.add(nameKey(term));
      const meant = (): string | undefined =>
        nearest(
          term,
          glossary.map((entry) => withoutDetail(entry.term)),
        );
      findings.add(
        "ruleset.unknown-term",
        () => ({ term, meant: meant() }),
        () => placeOf([...path, position]),
      );
    }
  };
  for (const [at, { terms }] of parts.entries()) seek(terms, "parts", at, "terms");
  for (const [table, { rows }] of tables.entries())
    for (const [at, { terms }] of rows.entries()) seek(terms, "tables", table, "rows", at, "terms");
  for (const [at, change] of changes.entries())
    seek(termsGiven(change), "changes", at, change.to ? "to" : "by");
}
