// Names that are two to a program and one to the eye, by Unicode's list of confusable letters.

import unhomoglyph from "unhomoglyph";
import { nameKey } from "./names.ts";

const LONGEST_COMPARED: number = 200;
const NOT_ASCII: RegExp = /\P{ASCII}/gu;
/** Signs such as × and ½ are seen for what they are, and so are Korean syllables, which the list takes apart. */
const FOREIGN_LETTER: RegExp = /[^\P{L}a-z\p{sc=Hangul}]/gu;
const GREEK_NUMERAL: RegExp = /(?<!\p{L})[α-ω](?!\p{L})/gu;

/** A capital can be confusable where its small letter is not, and the other way round. */
function looksOf(name: string): string[] {
  return [name, nameKey(name)].map((form) => nameKey(unhomoglyph(form.normalize("NFKD"))));
}

function foreignLetters(name: string): string[] {
  return nameKey(name.replace(GREEK_NUMERAL, "")).match(FOREIGN_LETTER) ?? [];
}

/** Each name that only looks like an earlier one, with that one. "Mk I" and "Mk 1" are told apart as they are typed. */
export function lookAlikes(names: Iterable<string>): [later: string, earlier: string][] {
  const all = [...new Set(names)].filter(({ length }) => length <= LONGEST_COMPARED);
  if (!all.some((name) => name.search(NOT_ASCII) !== -1)) return [];
  const byLook = new Map<string, string>();
  return all.flatMap((name): [string, string][] => {
    const looks = looksOf(name);
    const earlier = looks
      .flatMap((look) => byLook.get(look) ?? [])
      .find((other) => foreignLetters(other).join("") !== foreignLetters(name).join(""));
    for (const look of looks) if (!byLook.has(look)) byLook.set(look, name);
    return earlier === undefined ? [] : [[name, earlier]];
  });
}

/** The letter that sets two look-alikes apart, and whether the first has it. */
export function oddLetterOf(one: string, other: string): { letter: string; isOwn: boolean } {
  const oddIn = (name: string, beside: string): string | undefined =>
    name.match(NOT_ASCII)?.find((letter) => foreignLetters(letter).length > 0 && !beside.includes(letter));
  const [own, theirs] = [oddIn(one, other), oddIn(other, one)];
  const letter = own ?? theirs ?? one.match(NOT_ASCII)?.[0] ?? other.match(NOT_ASCII)?.[0] ?? "";
  return { letter, isOwn: own !== undefined };
}
