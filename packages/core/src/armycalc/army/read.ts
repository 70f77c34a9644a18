import { archiveFormat } from "../../archive/sniff.ts";
import { Findings } from "../../findings/findings.ts";
import { readText } from "../../findings/read-text.ts";
import { LIMITS } from "../../limits.ts";
import { utf8Bytes } from "../../text/bytes.ts";
import { openingText } from "../../text/decode.ts";
import { isRichText, RICH_TEXT, SAVE_AS_PLAIN_TEXT } from "../../text/word-processing.ts";
import { asBattleScribe, asZippedBattleScribe, NOT_BATTLESCRIBE } from "../battlescribe.ts";
import { FENCE_OPENING, findFenced } from "./code-fence.ts";
import type { ArmyReading } from "./draft.ts";
import { readJsonArmy } from "./read-json.ts";
import { readTwa } from "./read-twa.ts";

import { ARMY_TOO_LARGE, readWithinLimits, unreadArmy } from "./within-limits.ts";

/** Whether a file that was given without a ruleset is an army. */
export function looksLikeArmy(bytes: Uint8Array): boolean {
  return !archiveFormat(bytes) && /<(\w+:)?army[\s>/]|["“](units|ruleset)["”]\s*:/.test(openingText(bytes));
}

/** Reads a .twa, or an army in JSON, bare or in a chat's code fence. */
export function readArmy(source: string, bytes: Uint8Array): ArmyReading {
  const foreign = asBattleScribe(bytes) ?? asZippedBattleScribe(bytes);
  if (foreign) return notAnArmy(source, `The file is ${foreign}.`, NOT_BATTLESCRIBE);
  if (bytes.length > LIMITS.armyBytes) return unreadArmy(source, "army.too-large", ARMY_TOO_LARGE);
  const opening = openingText(bytes, 4096);
  if (isRichText(opening)) return notAnArmy(source, RICH_TEXT, SAVE_AS_PLAIN_TEXT);
  // JSON may not open with a comment, but its reader is the one to say so.
  // A chat writes a mention as <@name>.
  if (/^(<(?![@#])|\{|\/[/*])/.test(opening)) return readBare(source, bytes, opening, new Findings());
  if (archiveFormat(bytes)) return notAnArmy(source, "The file is an archive, so it is not an army.");
  return (
    readFenced(source, bytes) ??
    notAnArmy(
      source,
      `The file is ${bytes.length === 0 ? "empty" : "neither XML nor JSON"}, so it is not an army.`,
      bytes.includes(0) ? "If it is meant to be text, save it as UTF-8." : undefined,
    )
  );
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
  if (fenced.isOneOfSeveral)
    return notAnArmy(
      source,
      "The file has several code fences with XML or JSON.",
      "Give one army by itself.",
    );
  const foreign = asBattleScribe(utf8Bytes(fenced.text.trimStart()));
  if (foreign) return notAnArmy(source, `The code fence holds ${foreign}.`, NOT_BATTLESCRIBE);
  findings.add(
    "army.code-fence",
    "The army is inside a code fence; only that part of the file is read.",
    fenced.fence,
  );
  // The byte order mark overrules the army's declaration, which was true only before it was pasted.
  return readBare(source, utf8Bytes(`\uFEFF${fenced.text}`), fenced.text.trimStart(), findings);
}

function notAnArmy(source: string, message: string, hint?: string): ArmyReading {
  const findings = new Findings();
  findings.add("army.unreadable", message, { file: source }, hint);
  return { source, findings };
}
