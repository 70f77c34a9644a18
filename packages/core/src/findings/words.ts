// The one place where a finding's code and arguments become words.

import { CATALOGUE, type Code } from "./catalogue.ts";
import type { Place } from "./place.ts";
import { ARCHIVE_WORDS } from "./words/archive.ts";
import { ARMY_WORDS } from "./words/army.ts";
import { BOX_WORDS } from "./words/box.ts";
import { type Medium, VOICES, type Voice, type Words } from "./words/phrases.ts";
import { RULESET_WORDS } from "./words/ruleset.ts";
import { SHEET_WORDS } from "./words/sheet.ts";
import { SYNTAX_WORDS } from "./words/syntax.ts";
import { UPLOAD_WORDS } from "./words/upload.ts";

const WORDS = {
  ...ARCHIVE_WORDS,
  ...SYNTAX_WORDS,
  ...RULESET_WORDS,
  ...SHEET_WORDS,
  ...ARMY_WORDS,
  ...BOX_WORDS,
  ...UPLOAD_WORDS,
} satisfies Record<Code, unknown>;

type ArgsOf<Wording> = Wording extends (args: infer Given, voice: Voice) => Words
  ? Given & object
  : { [Cause in keyof Wording]: { readonly cause: Cause } & ArgsOf<Wording[Cause]> }[keyof Wording];

/** The arguments of a code. For one of several codes, those that each of them takes. */
export type Args<C extends Code> = { [Each in C]: (args: ArgsOf<(typeof WORDS)[Each]>) => void }[C] extends (
  args: infer Common,
) => void
  ? Common
  : never;

/** A finding before it has words. */
export interface Fault {
  readonly code: Code;
  readonly args: object;
  readonly place?: Place | undefined;
}

export function faultOf<C extends Code>(code: C, args: Args<C>, place?: Place): Fault {
  return { code, args: args as object, place };
}

/** Ends the reading of a file, or the pricing of an army. Whoever began that makes a finding of it. */
export class Halt<C extends Code = never> extends Error {
  readonly fault: Fault;

  constructor(code: C, args: Args<C>, place?: Place) {
    super(code);
    this.fault = faultOf(code, args, place);
  }
}

export function wordsFor({ code, args }: Fault, medium: Medium = "xml"): { message: string; hint?: string } {
  type Wording = (args: object, voice: Voice) => Words;
  const entry = WORDS[code] as Wording | Record<string, Wording>;
  const wording = typeof entry === "function" ? entry : entry[(args as { cause: string }).cause];
  const words = wording?.(args, VOICES[medium]) ?? "";
  const [message, hint = CATALOGUE[code].fix] = typeof words === "string" ? [words] : words;
  return hint === null ? { message } : { message, hint };
}
