import type { Described } from "../findings/schema.ts";
import { listed, plural, quote } from "../text/wording.ts";
import { CHANGE_TYPES, type ChangeType } from "./change-types.ts";
import type { changesSchema } from "./schema.ts";

/** What changed between two revisions of a ruleset, or two versions of a box. */
export type Changes = Described<typeof changesSchema>;
export type Change = Changes["items"][number];

/** A change that breaks no saved army or game. */
export function harmless(type: ChangeType, subject: Change["subject"], message: string): Change {
  return { type, subject, message, breaking: false };
}

/** Counts every change, and keeps the first `most`. Breaking changes come first, so that they survive the cut. */
export class ChangeList {
  readonly #counts = Object.fromEntries(CHANGE_TYPES.map((type) => [type, 0])) as Record<ChangeType, number>;
  readonly #breaking: Change[] = [];
  readonly #others: Change[] = [];
  readonly #most: number;
  #breakingCount = 0;

  constructor(most: number = Number.POSITIVE_INFINITY) {
    this.#most = most;
  }

  add(change: Change): void {
    this.#counts[change.type] += 1;
    if (change.breaking) this.#breakingCount += 1;
    const list = change.breaking ? this.#breaking : this.#others;
    if (list.length < this.#most) list.push(change);
  }

  between(from: Changes["from"], to: Changes["to"]): Changes {
    return {
      from,
      to,
      counts: this.#counts,
      breaking: this.#breakingCount,
      items: [...this.#breaking, ...this.#others].slice(0, this.#most),
    };
  }
}

export function firstChanges(changes: Changes, most: number): Changes {
  return { ...changes, items: changes.items.slice(0, most) };
}

/** A stored report lacks the types that were added since. */
export function countChanges({ counts }: Changes): number {
  return CHANGE_TYPES.reduce((sum, type) => sum + (counts[type] ?? 0), 0);
}

/** "2 added, 1 repriced", or "no changes". */
export function changesSummary({ counts, sameFiles }: Changes): string {
  const phrase = (type: ChangeType): string =>
    type === "supply" || type === "rotations"
      ? `${plural(counts[type], "change")} of ${type}`
      : `${counts[type]} ${type}`;
  return (
    CHANGE_TYPES.filter((type) => counts[type] > 0)
      .map(phrase)
      .join(", ") || (sameFiles ? "no changes" : "no difference was found, but the files were not compared")
  );
}

/** How one property of a thing is compared: its name in a message, and its value. Long values are not shown. */
export type Property<T> = readonly [
  name: string,
  read: (thing: T) => string | number | null | undefined,
  shown?: "unshown",
];

/** 'name from "A" to "B", description', or "" if none differs. null is unbounded. */
export function differences<T>(before: T, after: T, properties: readonly Property<T>[]): string {
  const show = (value: string | number | null | undefined): string => {
    if (value === null) return "unbounded";
    if (value === undefined || value === "") return "none";
    return typeof value === "string" ? quote(value) : String(value);
  };
  const said = properties.flatMap(([name, read, unshown]) => {
    const [was, is] = [read(before), read(after)];
    if (was === is) return [];
    return unshown ? name : `${name} from ${show(was)} to ${show(is)}`;
  });
  return said.length > 8 ? listed(said) : said.join(", ");
}
