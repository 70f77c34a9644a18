// What the words of several codes share.

import { listed, quote } from "../../text/wording.ts";

/** A message, alone or with a hint. Without one it takes the catalogue's fix, and with null it has none. */
export type Words = string | readonly [message: string, hint: string | null | undefined];

/** What an author calls the things of a ruleset. */
export const VOICES = {
  xml: {
    uid: "uid",
    minCount: "minCount",
    maxCount: "maxCount",
    minCost: "minCost",
    maxCost: "maxCost",
    baseCost: "baseCost",
    costPerUnit: "costPerUnit",
  },
  sheets: {
    uid: "id",
    minCount: "Min",
    maxCount: "Max",
    minCost: "Min points",
    maxCost: "Max points",
    baseCost: "Points",
    costPerUnit: "Per model",
  },
} as const;

/** What a ruleset was written in. */
export type Medium = keyof typeof VOICES;
export type Voice = (typeof VOICES)[Medium];

type Wording = (args: never, voice: Voice) => Words;

/** For each code, its words. One with several causes has words for each, and its arguments name the `cause`. */
export type Wordings = Readonly<Record<string, Wording | Readonly<Record<string, Wording>>>>;

/** Advice that only the author of a sheet gets. */
export function inSheets(voice: Voice, hint: string): string | undefined {
  return voice === VOICES.sheets ? hint : undefined;
}

export function didYouMean(meant: string | undefined): string | undefined {
  return meant && `Did you mean ${quote(meant)}?`;
}

/** A unit, an option or a group of a ruleset. */
export interface NamedPart {
  readonly kind: "unit" | "option" | "group";
  readonly uid: string;
  readonly name: string;
  /** The names of its options, for a group that has none of its own. */
  readonly options?: readonly string[];
}

export function partText({ kind, uid, name, options }: NamedPart): string {
  return options ? `group of ${listed(options, quote)}` : `${kind} ${quote(name || uid)}`;
}

export const STRAIGHTEN_QUOTES: string =
  'Type straight quotes (") in their place, in an editor that has smart quotes turned off.';

/** For a whole file that is not the plain XML or JSON that it should be. */
export const WRAPPED = {
  richText: (): Words => [
    "The file is rich text (RTF), not plain text.",
    "Open it in the program that saved it, and save it as plain text. In TextEdit, choose Format, then Make Plain Text.",
  ],
  fence: (): Words => [
    "The file is inside a chat's code fence.",
    "Remove the fence's lines, above and below.",
  ],
};

export function battleScribe(opening: string, noun: string): Words {
  return [
    `${opening} a BattleScribe ${noun}, a format that Muster does not read.`,
    "Muster reads ArmyCalc's rulesets (.twr) and armies (.twa). Renaming a file does not convert it.",
  ];
}

export function notText({ hasNul, encoding }: { hasNul: boolean; encoding?: string }): string {
  if (hasNul)
    return "The file has a NUL character, which no text has. It may be damaged, or UTF-16 without its mark.";
  return encoding
    ? `The file says that it is ${encoding.toUpperCase()}, but this is not.`
    : "The file is not UTF-8 text, and does not say what it is, so its letters cannot be told.";
}

/** The letter that sets two look-alike names apart. */
export function oddLetterText({ letter, isOwn }: { letter: string; isOwn: boolean }): string {
  const script = ["Cyrillic", "Greek"].find((name) => new RegExp(`\\p{sc=${name}}`, "u").test(letter));
  const point = letter.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  return `${isOwn ? "this" : "that"} one has the ${script ? `${script} letter` : "character"} ${quote(letter)} (U+${point})`;
}

export const LEFT_OUT = {
  unused: (a: { path: string }): Words => `Nothing uses ${quote(a.path)}, so it is left out.`,
  outside: (a: { path: string; root: string }): Words => [
    `${quote(a.path)} lies outside ${quote(a.root)}, so it is left out.`,
    "If it belongs to the game, move it there.",
  ],
};

export function damagedPicture({ path, reason }: { path: string; reason: string }): Words {
  return `The picture ${quote(path)} cannot be decoded (${reason}).`;
}

export function unreadPicture({ path, format }: { path: string; format: string }): Words {
  const objection = format === "TIFF" ? "most browsers do not show" : "Muster does not read";
  return `The picture ${quote(path)} is in ${format} format, which ${objection}.`;
}
