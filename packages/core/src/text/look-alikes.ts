// Names that are two to a program and one to the eye, by Unicode's list of confusable letters.

import unhomoglyph from "unhomoglyph";
import { nameKey } from "./names.ts";
import { quote } from "./wording.ts";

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

/** Says which letter sets two look-alikes apart. */
export function oddLetterText(one: string, other: string): string {
  const oddIn = (name: string, beside: string): string | undefined =>
    name.match(NOT_ASCII)?.find((letter) => foreignLetters(letter).length > 0 && !beside.includes(letter));
  const [own, theirs] = [oddIn(one, other), oddIn(other, one)];
  const letter = own ?? theirs ?? one.match(NOT_ASCII)?.[0] ?? other.match(NOT_ASCII)?.[0] ?? "";
  const script = ["Cyrillic", "Greek"].find((name) => new RegExp(`\\p{sc=${name}}`, "u").test(letter));
  const point = letter.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  return `${own ? "this" : "that"} one has the ${script ? `${script} letter` : "character"} ${quote(letter)} (U+${point})`;
}
