// Which parts the game's changes are about, and what a change makes of a value.

import Big from "big.js";
import { indexed } from "../../indexed.ts";
import { nameKey } from "../../text/names.ts";
import type { Game, GameChange, PerModels } from "./game-schema.ts";
import type { Part, Unit } from "./model.ts";
import { stepsIn } from "./rules.ts";
import { eachPart, finderIn, keysOfSelector } from "./selectors.ts";

export interface Variables {
  /** Each part that is not the same in every army, or that holds such a one, with the changes about it. */
  readonly parts: ReadonlyMap<Part, readonly GameChange[]>;
  readonly changes: ReadonlySet<GameChange>;
  /** The options whose Min can change, and that a condition looks at. To add one by itself would let one change feed another. */
  readonly neverAdded: ReadonlySet<Part>;
}

const NO_CHANGES: readonly GameChange[] = [];

/** The keys of all that the conditions of these changes look at. */
export function keysOfConditions(changes: readonly GameChange[]): Set<string> {
  const conditions = changes.flatMap(({ when, and }) =>
    [when, when?.joined, and, and?.joined].flatMap((each) => each ?? []),
  );
  return new Set(conditions.flatMap((each) => [...keysOfSelector(each)]));
}

const variablesUnder = indexed((all: readonly GameChange[]) => {
  // Every To comes before any By.
  const inOrder = all.toSorted((a, b) => Number(a.to === undefined) - Number(b.to === undefined));
  const changesFor = finderIn(inOrder, ({ what }) => what);
  const watchedKeys = keysOfConditions(all);
  return indexed((unit: Unit): Variables => {
    const [watched, neverAdded] = [new Set<Part>(), new Set<Part>()];
    const [parts, changes] = [new Map<Part, readonly GameChange[]>(), new Set<GameChange>()];
    eachPart(unit, (part, keys) => {
      const own = changesFor(keys);
      for (const change of own) changes.add(change);
      if (keys.some((key) => watchedKeys.has(key)) || part.options.some((choice) => watched.has(choice)))
        watched.add(part);
      if (part.kind === "option" && watched.has(part) && own.some(({ change }) => change === "min"))
        neverAdded.add(part);
      const varies = part.minPerModels || part.maxPerModels || (part !== unit && part.factions);
      if (own.length > 0 || varies || part.options.some((choice) => parts.has(choice))) parts.set(part, own);
    });
    return { parts, changes, neverAdded };
  });
});

export function variablesOf({ changes = NO_CHANGES }: Pick<Game, "changes">, unit: Unit): Variables {
  return variablesUnder(changes)(unit);
}

export function countFor({ number, per, less = 0 }: PerModels, models: number): number {
  return Math.max(0, number * stepsIn(models, per) - less);
}

/** A part with one change made. The stats of profiles are changed as they are read. */
export function changed<Changed extends Part>(part: Changed, change: GameChange, models: number): Changed {
  const own = (values: object): Changed => ({ ...part, ...values });
  const { kind } = part;
  switch (change.change) {
    case "points":
    case "perModel": {
      const key = change.change === "points" ? "baseCost" : "costPerUnit";
      return kind === "group" ? part : own({ [key]: change.to ?? sum(part[key], change.by) });
    }
    case "maxPoints":
      if (kind !== "group") return part;
      return own({
        maxCost:
          change.by === undefined ? change.to : part.maxCost === null ? null : sum(part.maxCost, change.by),
      });
    case "min":
    case "max": {
      const { to, by } = change;
      const before = change.change === "min" ? part.minCount : part.maxCount;
      const set = to && typeof to === "object" ? countFor(to, models) : to;
      const count = by === undefined ? set : before === null ? null : Math.max(0, before + by);
      return own(change.change === "min" ? { minCount: count ?? 0 } : { maxCount: count });
    }
    case "category":
      return kind !== "unit" || part.isAllied
        ? part
        : own({ categories: change.to ?? amended(part.categories, change.by) });
    case "terms":
      return own({ terms: change.to ?? amended(part.terms, change.by) });
    case "stat":
      return part;
  }
}

/** Whether a change could take a price below 0. */
export function mayGiveBack({ change, to, by }: { change: string; to?: unknown; by?: unknown }): boolean {
  return (change === "points" || change === "perModel") && Number(to ?? by) < 0;
}

function sum(value: number, by = 0): number {
  return new Big(value).plus(by).toNumber() + 0;
}

/** The name in an entry of By, and whether it is taken away. */
export function amendmentIn(entry: string): { name: string; isRemoved: boolean } {
  return { name: entry.replace(/^[-+]\s*/, ""), isRemoved: entry.startsWith("-") };
}

/** The special rules that a change names. */
export function termsGiven(change: GameChange): readonly string[] {
  return change.change === "terms"
    ? (change.to ?? change.by?.map((entry) => amendmentIn(entry).name) ?? [])
    : [];
}

/** Taking "Hatred" away takes "Hatred (Wolves)" too. */
function amended(names: readonly string[] = [], by: readonly string[] = []): readonly string[] {
  const all = new Map(names.map((name) => [nameKey(name), name]));
  for (const { name, isRemoved } of by.map(amendmentIn)) {
    const key = nameKey(name);
    if (!isRemoved) all.set(key, all.get(key) ?? name);
    else for (const each of all.keys()) if (each === key || withoutDetail(each) === key) all.delete(each);
  }
  return [...all.values()];
}

export function withoutDetail(term: string): string {
  const opening = term.endsWith(")") ? term.indexOf("(") : -1;
  return opening > 0 ? term.slice(0, opening).trimEnd() : term;
}

const COUNTED: RegExp = /^([-+]?)(\d{1,15}(?:\.\d{1,15})?)(\D*)$/;
const MODIFIED: RegExp = /[-+]\d{1,15}$/;

/** By 1, 6" gives 7", 4+ gives 5+, D6 gives D6+1 and D6+1 gives D6+2. A stat that is absent stays so. */
export function raisedStat(text: string, by: number): string {
  if (!/[\p{L}\p{N}]/u.test(text)) return text;
  const [, sign, digits, suffix] = COUNTED.exec(text) ?? [];
  if (digits) {
    const value = sum(Number(sign + digits), by);
    return `${sign === "+" ? signed(value) : value}${suffix}`;
  }
  const modifier = sum(Number(MODIFIED.exec(text)?.[0] ?? 0), by);
  return text.replace(MODIFIED, "") + (modifier ? signed(modifier) : "");
}

export function signed(number: number): string {
  return number < 0 ? String(number) : `+${number}`;
}
