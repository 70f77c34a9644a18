import { archiveFormat } from "../../archive/sniff.ts";
import { Findings } from "../../findings/findings.ts";
import { readText } from "../../findings/read-text.ts";
import { type Args, faultOf } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import { utf8Bytes } from "../../text/bytes.ts";
import { openingText } from "../../text/decode.ts";
import { isRichText } from "../../text/word-processing.ts";
import { asBattleScribe, asZippedBattleScribe } from "../battlescribe.ts";
import { FENCE_OPENING, findFenced } from "./code-fence.ts";
import { readJsonArmy } from "./read-json.ts";
import { readTwa } from "./read-twa.ts";
import type { ArmyReading } from "./selection.ts";
import { ARMY_TOO_LARGE, readWithinLimits, unreadArmy } from "./within-limits.ts";

/** Whether a file that was given without a ruleset is an army. */
export function looksLikeArmy(bytes: Uint8Array): boolean {
  return !archiveFormat(bytes) && /<(\w+:)?army[\s>/]|["“](units|ruleset)["”]\s*:/.test(openingText(bytes));
}

/** Reads a .twa, or an army in JSON, bare or in a chat's code fence. */
export function readArmy(source: string, bytes: Uint8Array): ArmyReading {
  const noun = asBattleScribe(bytes) ?? asZippedBattleScribe(bytes);
  if (noun) return notAnArmy(source, { cause: "battleScribe", noun });
  if (bytes.length > LIMITS.armyBytes) return unreadArmy(source, ARMY_TOO_LARGE);
  const opening = openingText(bytes, 4096);
  if (isRichText(opening)) return notAnArmy(source, { cause: "richText" });
  // JSON may not open with a comment, but its reader is the one to say so.
  // A chat writes a mention as <@name>.
  if (/^(<(?![@#])|\{|\/[/*])/.test(opening)) return readBare(source, bytes, opening, new Findings());
  if (archiveFormat(bytes)) return notAnArmy(source, { cause: "archive" });
  if (bytes.length === 0) return notAnArmy(source, { cause: "empty" });
  return readFenced(source, bytes) ?? notAnArmy(source, { cause: "other", hasNul: bytes.includes(0) });
}

function readBare(source: string, bytes: Uint8Array, opening: string, findings: Findings): ArmyReading {
  return readWithinLimits(opening.startsWith("<") ? readTwa : readJsonArmy, source, bytes, findings);
}

function readFenced(source: string, bytes: Uint8Array): ArmyReading | undefined {
  if (!FENCE_OPENING.test(openingText(bytes, bytes.length))) return undefined;
  const findings = new Findings();
  const whole = readText(source, bytes, findings);
  const fenced = whole && findFenced(whole);
  if (!fenced) return { source, findings };
  if (fenced.isOneOfSeveral) return notAnArmy(source, { cause: "fences" });
  const noun = asBattleScribe(utf8Bytes(fenced.text.trimStart()));
  if (noun) return notAnArmy(source, { cause: "battleScribe", noun, isFenced: true });
  findings.add("army.code-fence", {}, fenced.fence);
  // The byte order mark overrules the army's declaration, which was true only before it was pasted.
  return readBare(source, utf8Bytes(`\uFEFF${fenced.text}`), fenced.text.trimStart(), findings);
}

function notAnArmy(source: string, args: Args<"army.unreadable">): ArmyReading {
  return unreadArmy(source, faultOf("army.unreadable", args));
}
