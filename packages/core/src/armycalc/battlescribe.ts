// BattleScribe's files are what players most often mistake for ArmyCalc's. Muster only tells them for what they are.

import { latin1 } from "../text/bytes.ts";
import { openingText } from "../text/decode.ts";

const XML_ROOT: RegExp = /<(roster|catalogue|gameSystem)\s[^<]*battlescribe/i;
const JSON_ROOT: RegExp = /^\{\s*"(roster|catalogue|gameSystem)"\s*:\s*\{/;
const ZIP_NAME_AT: number = 30;

const NOUNS: Readonly<Record<string, string>> = {
  roster: "roster",
  ros: "roster",
  catalogue: "catalogue",
  cat: "catalogue",
  gamesystem: "game system",
  gst: "game system",
};

/** "roster", "catalogue" or "game system", if the bytes are such XML or JSON. */
export function asBattleScribe(bytes: Uint8Array): string | undefined {
  const opening = openingText(bytes, 4096);
  return nounOf((opening.startsWith("<") ? XML_ROOT : JSON_ROOT).exec(opening)?.[1]);
}

/** The same for a .rosz, .catz or .gstz, by the name of its first entry, so that nothing need be unpacked. */
export function asZippedBattleScribe(bytes: Uint8Array): string | undefined {
  if (latin1(bytes.subarray(0, 4)) !== "PK\x03\x04") return undefined;
  const nameEnd = ZIP_NAME_AT + (bytes[26] ?? 0) + 256 * (bytes[27] ?? 0);
  return nounOf(/^\.(ros|cat|gst)$/i.exec(latin1(bytes.subarray(nameEnd - 4, nameEnd)))?.[1]);
}

function nounOf(word: string | undefined): string | undefined {
  return word && NOUNS[word.toLowerCase()];
}
