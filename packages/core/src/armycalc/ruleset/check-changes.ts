// A change that can change nothing, that could mean two things, or that was probably meant otherwise.

import type { Findings } from "../../findings/findings.ts";
import type { Args } from "../../findings/words.ts";
import { append, indexed } from "../../indexed.ts";
import { nearest } from "../../text/nearest.ts";
import { variablesOf } from "./changes.ts";
import type { GameChange, Selector } from "./game-schema.ts";
import type { GameOfUnits, Part, Unit } from "./model.ts";
import { isAbout, type ProfileRow, rowsWithHidden, type StatChange, statText } from "./profiles.ts";
import type { GamePlaces } from "./read-game.ts";
import { anyOf, eachPart, keysOfSelector } from "./selectors.ts";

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

export function checkChanges(ruleset: GameOfUnits, placeOf: GamePlaces, findings: Findings): void {
  const [targets, units] = [new Map<GameChange, Part[]>(), new Map<GameChange, Unit[]>()];
  for (const unit of ruleset.changes ? ruleset.units : []) {
    const { parts, changes } = variablesOf(ruleset, unit);
    for (const [part, own] of parts) for (const change of own) append(targets, change, part);
    for (const change of changes) append(units, change, unit);
  }
  const counted = new Set(
    ruleset.rules?.flatMap(
      (rule) => ("measure" in rule && rule.measure === "times" && rule.what.categories) || [],
    ),
  );
  for (const [at, change] of (ruleset.changes ?? []).entries()) {
    const parts = targets.get(change) ?? [];
    if (parts.length === 0) continue;
    const place = (key: string): ReturnType<GamePlaces> => placeOf(["changes", at, key]);
    const [fault, doubt] = [faultOf(change, parts, ruleset), doubtOver(change, parts, ruleset, counted)];
    const idle = (["when", "and"] as const).find((key) => canNeverHold(change[key], units.get(change) ?? []));
    if (fault)
      findings.add("ruleset.bad-change", fault, place(fault.cause === "perModels" ? "to" : "change"));
    else if (idle)
      findings.add("ruleset.doubtful-rule", { cause: "never", name: anyOf(change[idle] ?? {}) }, place(idle));
    else if (doubt)
      findings.add("ruleset.doubtful-rule", doubt, place(doubt.cause === "sign" ? "to" : "change"));
  }
}

const keysIn = indexed((unit: Unit) => {
  const all = new Set<string>();
  eachPart(unit, (_, keys) => {
    for (const key of keys) all.add(key);
  });
  return all;
});

/** An option counts only in the unit that is changed. */
function canNeverHold(when: Selector | undefined, units: readonly Unit[]): boolean {
  if (
    !when?.options ||
    (when.army ?? when.units ?? when.categories ?? when.factions ?? when.joined ?? when.models)
  )
    return false;
  const keys = [...keysOfSelector(when)];
  return !units.some((unit) => keys.some((key) => keysIn(unit).has(key)));
}

/** `counted` are the categories whose number of units a rule limits. */
function doubtOver(
  change: GameChange,
  parts: readonly Part[],
  ruleset: GameOfUnits,
  counted: ReadonlySet<string>,
): Args<"ruleset.doubtful-rule"> | undefined {
  if (change.change === "min" || change.change === "max") {
    const name = change.what.categories?.find((category) => counted.has(category));
    return name && parts[0]?.kind === "unit" ? { cause: "size", name } : undefined;
  }
  if (change.change !== "stat" || !/^\+\d/.test(change.to ?? "")) return undefined;
  const isPlain = (part: Part): boolean =>
    part.kind !== "group" && /^\d/.test(statText(ruleset, part, change.stat));
  return parts.every(isPlain) ? { cause: "sign", stat: change.stat, to: change.to ?? "" } : undefined;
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
