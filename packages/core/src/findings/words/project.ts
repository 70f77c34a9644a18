import { LIMITS } from "../../limits.ts";
import { grouped, listed, quote } from "../../text/wording.ts";
import { didYouMean, type Words } from "./phrases.ts";

const TYPES = {
  boolean: "true or false",
  number: "a number",
  string: "text in quotes",
  array: "a list in [ ]",
  object: "an object in { }",
} as const;
export type JsonType = keyof typeof TYPES;

/** What can be wrong with the muster.json of any kind of file. */
export const PROJECT_FAULTS = {
  type: (a: { written: string; wanted: JsonType }): Words => `${a.written} must be ${TYPES[a.wanted]}.`,
  key: (a: { key: string; known: readonly string[]; meant?: string }): Words => [
    `${quote(a.key)} is not known here.`,
    didYouMean(a.meant) ?? `Use ${listed(a.known, quote)}.`,
  ],
  backslash: (a: { written: string }): Words => [
    `${a.written} has a backslash, which in a pattern does not part folders.`,
    "Write / in its place, on Windows too.",
  ],
  bytes: (): Words => `muster.json is past the limit of ${grouped(LIMITS.armyBytes)} bytes.`,
  patterns: (): Words => ["These patterns take too long to match.", "Use fewer wildcards."],
};
