// What can be wrong in a game's data once all its names are found, whether a sheet or a file gave it.

import type { Findings } from "../../findings/findings.ts";
import type { Args } from "../../findings/words.ts";
import { append } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import { nameKey } from "../../text/names.ts";
import { nearest } from "../../text/nearest.ts";
import { whereIs } from "../../text/source.ts";
import { termsGiven, variablesOf, withoutDetail } from "./changes.ts";
import { factionsById, lineageOf } from "./factions.ts";
import type { GameChange } from "./game-schema.ts";
import type { Part, Ruleset } from "./model.ts";
import { isAbout, type ProfileRow, rowsWithHidden, type StatChange } from "./profiles.ts";
import type { GamePath, GamePlaces, GameRead } from "./read-game.ts";
import { findTerm } from "./terms.ts";

type GameOfUnits = Pick<Ruleset, "units" | "displayFields" | "tables" | "changes">;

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

const KINDS_CHANGED: Readonly<Record<GameChange["change"], readonly Part["kind"][]>> = {
  points: ["unit", "option"],
  perModel: ["unit", "option"],
  min: ["unit", "option", "group"],
  max: ["unit", "option", "group"],
  maxPoints: ["group"],
  category: ["unit"],
  terms: ["unit", "option"],
  stat: ["unit", "option"],
};

/** A change that can change nothing, or that could mean two things. */
function checkChanges(ruleset: GameOfUnits, placeOf: GamePlaces, findings: Findings): void {
  const targets = new Map<GameChange, Part[]>();
  for (const unit of ruleset.changes ? ruleset.units : [])
    for (const [part, changes] of variablesOf(ruleset, unit).parts)
      for (const change of changes) append(targets, change, part);
  for (const [at, change] of (ruleset.changes ?? []).entries()) {
    const parts = targets.get(change) ?? [];
    const fault = parts.length > 0 && faultOf(change, parts, ruleset);
    if (fault)
      findings.add(
        "ruleset.bad-change",
        fault,
        placeOf(["changes", at, fault.cause === "perModels" ? "to" : "change"]),
      );
  }
}

function faultOf(
  change: GameChange,
  parts: readonly Part[],
  ruleset: GameOfUnits,
): Args<"ruleset.bad-change"> | undefined {
  const kinds = KINDS_CHANGED[change.change];
  const wrong = parts.find(({ kind }) => !kinds.includes(kind));
  if (wrong) return { cause: "kind", name: wrong.name, kind: wrong.kind, kinds };
  const unit = parts.find(({ kind }) => kind === "unit");
  const isPerModels =
    (change.change === "min" || change.change === "max") && change.to && typeof change.to === "object";
  if (unit && isPerModels) return { cause: "perModels", name: unit.name };
  return change.change === "stat" ? statFault(change, parts, ruleset) : undefined;
}

function statFault(
  change: StatChange,
  parts: readonly Part[],
  ruleset: GameOfUnits,
): Args<"ruleset.bad-change"> | undefined {
  const rowsOf = (part: Part): readonly ProfileRow[] =>
    part.kind === "group" ? [] : rowsWithHidden(ruleset, part);
  let isFound = false;
  for (const part of parts) {
    const tables = [...new Set(rowsOf(part).flatMap((row) => (isAbout(change, row) ? row.table : [])))];
    if (tables.length > 1) return { cause: "several", name: part.name, stat: change.stat, tables };
    isFound ||= tables.length > 0;
  }
  if (isFound) return undefined;
  const known = new Set(
    parts
      .slice(0, 100)
      .flatMap((part) => rowsOf(part).flatMap(({ columns }) => columns.map(({ name }) => name))),
  );
  const stat = change.in ? `${change.in} > ${change.stat}` : change.stat;
  return {
    cause: "stat",
    name: parts[0]?.name ?? "",
    stat,
    meant: known.has(change.stat) ? undefined : nearest(change.stat, known),
  };
}
