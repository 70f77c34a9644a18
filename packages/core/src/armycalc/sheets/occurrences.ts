// A list is written once, but offered in many places. A rule is about some of those places.

import { append } from "../../indexed.ts";
import { optionKeys } from "../ruleset/rules.ts";
import { namesIn } from "./names-in-cell.ts";
import type { PartsReader, SheetPart } from "./parts.ts";

/** A unit, or an option in one place where it is offered. */
export interface Occurrence {
  readonly part: SheetPart;
  readonly unit: SheetPart;
  /** Its position among all of them. */
  readonly index: number;
  /** The ids on the way from its unit, each after a slash. */
  readonly path: string;
  /** The occurrence that it stands under, looking through groups and lists. */
  readonly owner?: Occurrence;
}

/** The occurrences inside one use of a group or a list. */
interface Span {
  readonly from: number;
  readonly to: number;
  readonly owner: Occurrence;
}

function keysOf({ part, unit, path }: Occurrence): string[] {
  return optionKeys(part.id, path, unit.id);
}

/** They are no more than the elements of units.xml, so make those first. */
export class Occurrences {
  readonly units: Occurrence[] = [];
  readonly #all: Occurrence[] = [];
  readonly #byPart: Map<SheetPart, Occurrence[]> = new Map();
  readonly #spans: Map<SheetPart, Span[]> = new Map();
  readonly #keyCounts: Map<string, number> = new Map();

  constructor({ units, lists }: PartsReader) {
    /** The lists that are being walked, and those that prove to hold no option. */
    const passed = new Set<SheetPart>();
    const walk = (holder: SheetPart, owner: Occurrence, path: string): void => {
      const from = this.#all.length;
      for (const child of holder.children) {
        const inner = `${path}/${child.id}`;
        walk(child, child.kind === "option" ? this.#add(child, inner, owner) : owner, inner);
      }
      const taken = holder.cells.takesFrom?.text;
      for (const name of !taken ? [] : lists.find(taken) ? [taken] : namesIn(taken)) {
        const [list, before] = [lists.find(name), this.#all.length];
        if (!list || passed.has(list)) continue;
        passed.add(list);
        walk(list, owner, path);
        if (this.#all.length > before) passed.delete(list);
      }
      if (holder !== owner.part) append(this.#spans, holder, { from, to: this.#all.length, owner });
    };
    for (const unit of units) walk(unit, this.#add(unit, ""), "");
  }

  #add(part: SheetPart, path: string, owner?: Occurrence): Occurrence {
    const occurrence = { part, unit: owner?.unit ?? part, index: this.#all.length, path, owner };
    this.#all.push(occurrence);
    append(this.#byPart, part, occurrence);
    if (owner) tally(this.#keyCounts, occurrence);
    else this.units.push(occurrence);
    return occurrence;
  }

  /** A group or a list stands for its options, through further groups and lists. */
  of(part: SheetPart): readonly Occurrence[] {
    return (
      this.#byPart.get(part) ??
      (this.#spans.get(part) ?? []).flatMap(({ from, to, owner }) =>
        this.#all.slice(from, to).filter((each) => each.owner === owner),
      )
    );
  }

  /** The widest keys that find just these in an army. */
  keysFor(some: readonly Occurrence[]): string[] {
    const counts = new Map<string, number>();
    for (const each of some) if (each.owner) tally(counts, each);
    const widest = (each: Occurrence): string =>
      each.owner
        ? (keysOf(each).find((key) => counts.get(key) === this.#keyCounts.get(key)) ??
          each.unit.id + each.path)
        : each.part.id;
    return [...new Set(some.map(widest))].sort();
  }
}

function tally(counts: Map<string, number>, option: Occurrence): void {
  for (const key of keysOf(option)) counts.set(key, (counts.get(key) ?? 0) + 1);
}
