// A list is written once, but offered in many places. A rule is about some of those places.

import { append } from "../../indexed.ts";
import type { Selector } from "../ruleset/game-schema.ts";
import { waysToName } from "../ruleset/selectors.ts";
import { namesIn } from "./names-in-cell.ts";
import type { PartsReader, SheetPart } from "./parts.ts";

/** A unit, or an option, a group or a list in one place where it is offered. */
export interface Occurrence {
  readonly part: SheetPart;
  readonly unit: SheetPart;
  /** Its position among all of them. The units come first. */
  readonly index: number;
  /** The ids on the way from its unit, each after a slash. A list adds none. */
  readonly path: string;
  readonly above: Occurrence | undefined;
  readonly inside: Occurrence[];
}

function keysOf({ part, unit, path }: Occurrence): string[] {
  return waysToName(part.id, path, unit.id).map((key) => `${part.kind} ${key}`);
}

export function listsTakenBy({ cells: { takesFrom } }: SheetPart, { lists }: PartsReader): SheetPart[] {
  if (!takesFrom) return [];
  const names = lists.find(takesFrom.text) ? [takesFrom.text] : namesIn(takesFrom.text);
  return [...new Set(names.flatMap((name) => lists.find(name) ?? []))];
}

/** A group or a list stands for its options, through further groups and lists. */
export function standingFor(occurrence: Occurrence): Occurrence[] {
  const { kind } = occurrence.part;
  return kind === "group" || kind === "list" ? occurrence.inside.flatMap(standingFor) : [occurrence];
}

/** They are about as many as the elements of units.xml, so make those first. */
export class Occurrences {
  readonly units: readonly Occurrence[];
  readonly #byPart: Map<SheetPart, Occurrence[]> = new Map();
  readonly #keyCounts: Map<string, number> = new Map();

  constructor(reader: PartsReader) {
    /** The lists that are being walked, and those that prove to hold nothing. */
    const passed = new Set<SheetPart>();
    let next = reader.units.length;
    const walk = (part: SheetPart, above?: Occurrence, index = next++): Occurrence => {
      const path = !above ? "" : part.kind === "list" ? above.path : `${above.path}/${part.id}`;
      const occurrence: Occurrence = { part, unit: above?.unit ?? part, index, path, above, inside: [] };
      append(this.#byPart, part, occurrence);
      if (above && part.kind !== "list") tally(this.#keyCounts, occurrence);
      for (const child of part.children) occurrence.inside.push(walk(child, occurrence));
      for (const list of listsTakenBy(part, reader)) {
        if (passed.has(list)) continue;
        passed.add(list);
        const taken = walk(list, occurrence);
        if (taken.inside.length === 0) continue;
        occurrence.inside.push(taken);
        passed.delete(list);
      }
      return occurrence;
    };
    this.units = reader.units.map((unit, index) => walk(unit, undefined, index));
  }

  of(part: SheetPart): readonly Occurrence[] {
    return this.#byPart.get(part) ?? [];
  }

  /** The widest keys that find just these in an army. */
  keysFor(some: readonly Occurrence[]): Pick<Selector, "units" | "options" | "groups"> {
    const counts = new Map<string, number>();
    for (const each of some) if (each.above) tally(counts, each);
    const keys = new Map<string, Set<string>>();
    for (const each of some) {
      const { part, path, unit } = each;
      const widest = each.above
        ? keysOf(each).findIndex((key) => counts.get(key) === this.#keyCounts.get(key))
        : 0;
      const kind = `${part.kind}s`;
      keys.set(kind, (keys.get(kind) ?? new Set()).add(waysToName(part.id, path, unit.id).at(widest) ?? ""));
    }
    return Object.fromEntries([...keys].map(([kind, own]) => [kind, [...own]]));
  }
}

function tally(counts: Map<string, number>, choice: Occurrence): void {
  for (const key of keysOf(choice)) counts.set(key, (counts.get(key) ?? 0) + 1);
}
