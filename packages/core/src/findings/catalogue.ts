import { ARMY_ENTRIES } from "./catalogue/army.ts";
import { BOX_ENTRIES } from "./catalogue/box.ts";
import type { CodeEntry } from "./catalogue/entry.ts";
import { FILE_ENTRIES } from "./catalogue/file.ts";
import { RULESET_ENTRIES } from "./catalogue/ruleset.ts";
import { SHEET_ENTRIES } from "./catalogue/sheet.ts";
import { UPLOAD_ENTRIES } from "./catalogue/upload.ts";

const ENTRIES = {
  ...FILE_ENTRIES,
  ...RULESET_ENTRIES,
  ...SHEET_ENTRIES,
  ...ARMY_ENTRIES,
  ...BOX_ENTRIES,
  ...UPLOAD_ENTRIES,
};

/** Codes are part of the public contract: add to them, but never rename or reuse one. */
export type Code = keyof typeof ENTRIES;

export const CATALOGUE: Readonly<Record<Code, CodeEntry>> = ENTRIES;

export const CODES: readonly Code[] = Object.keys(ENTRIES) as Code[];
