// What of the output a browser can make without a server.

import type { Picture } from "../media/picture.ts";
import { armySheet } from "../render/army-sheet.ts";
import { TEXT_RENDERERS, type TextFormat } from "../render/lists.ts";
import { TooLarge } from "../render/weight.ts";
import { rosterOf } from "./army/roster.ts";
import type { JudgedArmy } from "./judge.ts";

/** It ends in `url`, if one is given. Nothing if the army is past the limit on output. */
export function armyAsText(judged: JudgedArmy, format: TextFormat, url?: string): string | undefined {
  const hosting = url ? { url, rulesetUrl: url, isShortLink: true, alternatives: [] } : undefined;
  const text = TEXT_RENDERERS[format](rosterOf(judged), { hosting });
  return text instanceof TooLarge ? undefined : text;
}

/** The body of the army's page, in Muster's own layout. */
export function armyAsMarkup(judged: JudgedArmy, pictureUrl: (picture: Picture) => string): string {
  return armySheet(rosterOf(judged), { pictureUrl }).markup;
}
