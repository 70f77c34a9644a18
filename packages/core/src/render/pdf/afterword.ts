// What follows a display script's content, which need not show the player's words or the special rules.

import type { Content, Style } from "pdfmake/interfaces.js";
import { annotatedUnits, type Roster } from "../../roster/roster.ts";
import { COLOURS } from "../blocks.ts";
import { labelOf, TERMS_HEADING, WORDS_HEADING } from "../phrases.ts";
import { notesText } from "../two-way.ts";
import { ROOM_TO_BEGIN } from "./page.ts";

const HEADING: Style = { fontSize: 12, bold: true, color: COLOURS.accent };

export function wordsContent(roster: Roster): Content[] {
  const lines = annotatedUnits(roster).flatMap((unit): Content[] => [
    { text: labelOf(unit), bold: true, marginTop: 4 },
    ...(unit.notes ? [{ text: notesText(unit.notes), italics: true, marginTop: 2 }] : []),
  ]);
  return lines.length === 0 ? [] : [{ text: WORDS_HEADING, ...HEADING, marginTop: 12 }, ...lines];
}

export function termsContent({ terms }: Roster): Content[] {
  const lines = terms.map(({ term, text, link }): Content => {
    const more = link ? [" ", { text: link, link, color: COLOURS.accent }] : [];
    return { text: [{ text: term, bold: true }, text && `: ${text}`, ...more], fontSize: 8, marginTop: 3 };
  });
  return lines.length === 0
    ? []
    : [
        {
          stack: [{ text: TERMS_HEADING, ...HEADING, marginTop: 12 }, ...lines],
          roomNeeded: ROOM_TO_BEGIN,
        } as Content,
      ];
}
