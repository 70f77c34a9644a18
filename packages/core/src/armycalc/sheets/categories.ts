// The categories of a sheet's units.

import type { Findings } from "../../findings/findings.ts";
import { append } from "../../indexed.ts";
import type { Cell } from "../../sheet/table.ts";
import { lookAlikes } from "../../text/look-alikes.ts";
import { nameKey, speller } from "../../text/names.ts";
import { whereIs } from "../../text/source.ts";
import { namesIn } from "./names-in-cell.ts";
import type { SheetPart } from "./parts.ts";

/** Each unit's, once each and in one spelling. */
export type Categories = ReadonlyMap<SheetPart, readonly string[]>;

/** A cell that gives a name, with all else that its row is called. */
export interface Naming {
  readonly cell: Cell;
  readonly names: readonly string[];
}

const LONGEST_COMPARED: number = 60;
const MOST_COMPARED: number = 2000;
/** "Rank A" and "Rank B", or "Mk II" and "Mk III", are alike on purpose. */
const COUNTING: RegExp = /\d+|(?<![\p{L}'])(?:[ivx]+|\p{L})(?![\p{L}'])/gu;
/** In shorter words, and in scripts whose letters are words, one letter makes another name. */
const SPELT: RegExp = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{3}/u;

export function categoriesOf(units: readonly SheetPart[]): Categories {
  const typed = units.map(({ cells }) => namesIn(cells.category?.text ?? ""));
  const spelt = speller(typed.flat());
  return new Map(units.map((unit, index) => [unit, [...new Set(typed[index]?.map(spelt))]]));
}

/** Names that share one of these differ by no more than their punctuation, a plural, a letter, or the order of letters. */
function slipsOf(name: string): string[] {
  const key = nameKey(name);
  const counting = key.match(COUNTING)?.join() ?? "";
  const squashed = (text: string): string => text.replace(/[^\p{L}\p{M}\p{N}+*]/gu, "");
  const singular = key.replace(/(?<=\p{L}{2})(ies|ves|es|s|y|fe?|e)(?![\p{L}'])/gu, "");
  const slips = [...key].flatMap((letter, at, letters) => {
    const before = letters.slice(0, at).join("");
    const next = letters[at + 1] ?? "";
    const after = letters.slice(at + 2).join("");
    return [
      `${before}?${next}${after}`,
      `${before}?${letter}${next}${after}`,
      `${before}${[letter, next].sort().join("")}~${after}`,
    ];
  });
  const jumbled = /^\p{L}{6,}$/u.test(key) ? [`${key[0]}${[...key].sort().join("")}${key.at(-1)}!`] : [];
  return [
    squashed(key),
    squashed(singular),
    `${key}?`,
    ...(SPELT.test(key) ? [...slips, ...jumbled] : []),
  ].map((slip) => `${counting} ${slip}`);
}

/** Two are meant to differ if both are `named` elsewhere, or if every row of the rarer has both. */
export function checkSimilar(
  code: "sheet.similar-categories" | "sheet.similar-factions",
  rows: ReadonlyMap<string, readonly Naming[]>,
  named: ReadonlySet<string>,
  findings: Findings,
): void {
  const bySlip = new Map<string, string>();
  // The rarer of two is likelier to be the slip.
  const commonest = [...rows].sort((a, b) => b[1].length - a[1].length).slice(0, MOST_COMPARED);
  for (const [name, namings] of commonest) {
    if (name.length > LONGEST_COMPARED) continue;
    const slips = slipsOf(name);
    const other = slips.map((slip) => bySlip.get(slip)).find((found) => found !== undefined);
    for (const slip of slips) if (!bySlip.has(slip)) bySlip.set(slip, name);
    if (other === undefined || (named.has(name) && named.has(other))) continue;
    const there = rows.get(other)?.[0]?.cell;
    const own = namings.find(({ names }) => !names.includes(other));
    if (there && own && (code === "sheet.similar-factions" || lookAlikes([other, name]).length === 0))
      findings.add(code, { name, other, where: whereIs(there) }, own.cell);
  }
}

/** All that rules take for a category: those of units, tags, and those that changes give. */
export class Labels {
  readonly namings: Map<string, Naming[]> = new Map();
  readonly members: Map<string, SheetPart[]> = new Map();
  readonly #spellings: Map<string, string> = new Map();

  constructor(categories: Categories) {
    for (const [unit, names] of categories)
      if (unit.cells.category) this.add(names, unit.cells.category, unit);
  }

  /** Gives them in the spelling that each first had. */
  add(typed: readonly string[], cell: Cell, part?: SheetPart): string[] {
    for (const name of typed)
      if (!this.#spellings.has(nameKey(name))) this.#spellings.set(nameKey(name), name);
    const names = [...new Set(typed.map((name) => this.#spellings.get(nameKey(name)) ?? name))];
    for (const name of names) {
      append(this.namings, name, { cell, names });
      if (part) append(this.members, name, part);
    }
    return names;
  }
}
