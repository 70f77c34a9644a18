// The categories of a sheet's units.

import type { Findings } from "../../findings/findings.ts";
import { append } from "../../indexed.ts";
import { lookAlikes } from "../../text/look-alikes.ts";
import { nameKey, speller } from "../../text/names.ts";
import { whereIs } from "../../text/source.ts";
import { namesIn } from "./names-in-cell.ts";
import type { SheetPart } from "./parts.ts";

/** Each unit's, once each and in one spelling. */
export type Categories = ReadonlyMap<SheetPart, readonly string[]>;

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

/** Two are meant to differ if rules name both, or if every unit of the rarer has both. */
export function checkCategories(
  categories: Categories,
  inRules: ReadonlySet<string>,
  findings: Findings,
): void {
  const members = new Map<string, SheetPart[]>();
  for (const [unit, names] of categories) for (const name of names) append(members, name, unit);
  const bySlip = new Map<string, string>();
  // The rarer of two is likelier to be the slip.
  for (const [name, units] of [...members]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MOST_COMPARED)) {
    if (name.length > LONGEST_COMPARED) continue;
    const slips = slipsOf(name);
    const other = slips.map((slip) => bySlip.get(slip)).find((found) => found !== undefined);
    for (const slip of slips) if (!bySlip.has(slip)) bySlip.set(slip, name);
    if (other === undefined || (inRules.has(name) && inRules.has(other))) continue;
    const there = members.get(other)?.[0]?.cells.category;
    const own = units.find((unit) => !categories.get(unit)?.includes(other));
    if (there && own && lookAlikes([other, name]).length === 0)
      findings.add("sheet.similar-categories", { name, other, where: whereIs(there) }, own.cells.category);
  }
}
