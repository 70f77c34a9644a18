// What the PNG says, and its size. A page states that size for its preview, so no font is needed to find it.

import { LIMITS } from "../limits.ts";
import { type LikeUnits, likeUnits } from "../roster/alike.ts";
import type { Roster } from "../roster/roster.ts";
import type { Switches } from "../roster/switches.ts";
import { clip, oneLine, plural } from "../text/wording.ts";
import {
  armyBlock,
  type Block,
  COLOURS,
  headingBlock,
  labelled,
  optionsLine,
  type Passage,
  termBlock,
  unitTitle,
} from "./blocks.ts";
import { pointsText, TERMS_HEADING } from "./phrases.ts";
import type { Hosting } from "./setting.ts";
import { notesText } from "./two-way.ts";

/** In pixels. Chat shows a wide picture larger than a tall one, so the list is in two columns. */
export const CHAT = { width: 1200, margin: 36, gap: 40, text: 24, title: 28, picture: 64 } as const;

const LEAST_HEIGHT: number = 630;
const MOST_FINDINGS: number = 3;
/** In characters. */
const LONGEST_NAME: number = 100;
const LONGEST_PASSAGE: number = 600;
/** Generous, in ems. */
const LETTER_WIDTH: number = 0.52;
const LINE_ROOM: number = 1.3;

/** A block, and how many units it stands for. */
export interface ChatEntry extends Block {
  readonly units?: number;
}

export interface ChatList {
  readonly width: number;
  readonly height: number;
  readonly head: readonly Block[];
  /** Made as they are asked for, since a picture holds few of a huge army's. */
  readonly entries: () => Iterable<ChatEntry>;
  /** What every unit goes without, for room. */
  readonly leftOut: readonly string[];
}

interface ChatForm extends Switches {
  readonly options: boolean;
}

/** Descriptions and the glossary would make it too small to read in chat, so they must be asked for. */
export function chatList(
  roster: Roster,
  { descriptions, glossary, hosting }: Switches & { readonly hosting?: Hosting },
): ChatList {
  const sections = roster.sections.map((section) => ({ ...section, alike: likeUnits(section.units) }));
  const head = [armyBlock(roster, hosting, CHAT.text), faultsBlock(roster)];
  function* entriesIn(form: ChatForm): Generator<ChatEntry> {
    for (const { category, points, alike } of sections) {
      yield headingBlock(oneLine(clip(category, LONGEST_NAME)), pointsText(points), CHAT.title);
      for (const units of alike) yield unitEntry(units, form);
    }
    if (!form.glossary || roster.terms.length === 0) return;
    yield headingBlock(TERMS_HEADING, "", CHAT.title);
    for (const { term, text } of roster.terms)
      yield termBlock({ term: clip(term, LONGEST_NAME), text: shortened(text) }, CHAT.text);
  }
  const inner = CHAT.width - 2 * CHAT.margin;
  const around = 2 * CHAT.margin + 3 * CHAT.text + head.reduce((sum, each) => sum + roomFor(each, inner), 0);
  const listIn = (form: ChatForm, leftOut: readonly string[]): ChatList => {
    let [all, tallest] = [0, 0];
    for (const entry of entriesIn(form)) {
      const room = roomFor(entry, (inner - CHAT.gap) / 2);
      [all, tallest] = [all + room, Math.max(tallest, room)];
      if (all > 2 * LIMITS.pngHeight) break;
    }
    const height = Math.max(LEAST_HEIGHT, Math.ceil(around + Math.max(tallest, (all + tallest / 2) / 2)));
    return { width: CHAT.width, height, head, entries: () => entriesIn(form), leftOut };
  };
  const extras = [descriptions ? "descriptions" : [], glossary ? "the glossary" : []].flat();
  let list = listIn({ options: true, descriptions, glossary }, []);
  if (list.height > LIMITS.pngHeight && extras.length > 0) list = listIn({ options: true }, extras);
  if (list.height > LIMITS.pngHeight)
    list = listIn({ options: false }, [...extras, "options", "notes", "pictures"]);
  return { ...list, height: Math.min(list.height, LIMITS.pngHeight) };
}

function shortened(text: string): string {
  return oneLine(clip(text, LONGEST_PASSAGE));
}

function faultsBlock({ findings }: Roster): Block {
  const faults = findings.filter(({ severity }) => severity !== "notice");
  const shown = faults
    .toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"))
    .slice(0, MOST_FINDINGS)
    .map(({ severity, message }) =>
      labelled(severity, oneLine(clip(message, 180)), CHAT.text, COLOURS[severity]),
    );
  const more = faults.length - shown.length;
  const rest = {
    text: [{ text: `And ${plural(more, "more finding")}.`, color: COLOURS.soft }],
    size: CHAT.text,
  };
  return { passages: more > 0 ? [...shown, rest] : shown };
}

function unitEntry({ unit, times }: LikeUnits, form: ChatForm): ChatEntry {
  const [name = "", nickname] = [unit.name, unit.nickname].map(
    (text) => text && oneLine(clip(text, LONGEST_NAME)),
  );
  const title = unitTitle(
    { unit: { ...unit, name, nickname, isRepriced: false }, times },
    form.options ? CHAT.title : CHAT.text,
  );
  if (!form.options) return { title, units: times };
  const said = (text: string, italics = false): Passage[] =>
    text ? [{ text: [{ text, italics, color: COLOURS.soft }], size: CHAT.text }] : [];
  return {
    look: "ruled",
    title,
    units: times,
    picture: unit.picture,
    passages: [
      ...said(clip(optionsLine(unit.options, () => "", LONGEST_PASSAGE), LONGEST_PASSAGE)),
      ...said(shortened(unit.remarks.join(" · "))),
      ...said(form.descriptions ? shortened(unit.description) : "", true),
      ...said(unit.notes ? notesText(shortened(unit.notes)) : "", true),
    ],
  };
}

/** About the height that a block takes. */
function roomFor({ look, title, picture, passages = [] }: Block, width: number): number {
  const room = picture ? width - CHAT.picture : width;
  let height = 0;
  for (const { text, size, price = "" } of title ? [title, ...passages] : passages) {
    const whole = text.map((span) => span.text).join("") + price;
    // An ideograph is as wide as two letters.
    const letters = whole.replace(/[\u2e80-\ud7ff]/g, "xx").length;
    height += size * LINE_ROOM * Math.ceil((letters * size * LETTER_WIDTH) / room);
  }
  return Math.max(height, picture ? CHAT.picture : 0) + CHAT.text * (look ? 0.7 : 0.2);
}
