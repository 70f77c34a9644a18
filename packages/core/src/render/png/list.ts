// What the PNG says.

import { type LikeUnits, likeUnits } from "../../roster/alike.ts";
import type { Roster } from "../../roster/roster.ts";
import type { Switches } from "../../roster/switches.ts";
import { clip, oneLine, plural } from "../../text/wording.ts";
import {
  type Block,
  COLOURS,
  findingBlock,
  headingBlock,
  optionsLine,
  type Passage,
  termBlock,
  unitTitle,
} from "../blocks.ts";
import { pointsText, TERMS_HEADING } from "../phrases.ts";
import { notesText } from "../two-way.ts";

/** In pixels. */
export const TEXT_SIZE: number = 26;
const TITLE_SIZE: number = 30;
const MOST_FINDINGS: number = 3;
/** In characters. */
const LONGEST_NAME: number = 100;
const LONGEST_FINDING: number = 180;
const LONGEST_PASSAGE: number = 600;

/** A block, and how many units it stands for. */
export interface ChatEntry extends Block {
  readonly units?: number;
}

/** One way to say a list. */
export interface ChatForm extends Switches {
  readonly options: boolean;
  /** What it goes without, for room. */
  readonly leftOut: readonly string[];
}

/** From the fullest to the briefest. Descriptions and the glossary make a picture hard to read in chat, so they must be asked for. */
export function chatForms({ descriptions, glossary }: Switches): ChatForm[] {
  const extras = [descriptions ? "descriptions" : [], glossary ? "the glossary" : []].flat();
  return [
    ...(extras.length > 0 ? [{ options: true, descriptions, glossary, leftOut: [] }] : []),
    { options: true, leftOut: extras },
    { options: false, leftOut: [...extras, "options", "notes", "pictures"] },
  ];
}

/** Made as they are asked for, since a picture holds few of a huge army's. */
export function* chatEntries({ sections, terms }: Roster, form: ChatForm): Generator<ChatEntry> {
  for (const { category, points, units } of sections) {
    yield headingBlock(shortened(category, LONGEST_NAME), pointsText(points), TITLE_SIZE);
    for (const alike of likeUnits(units)) yield unitEntry(alike, form);
  }
  if (!form.glossary || terms.length === 0) return;
  yield headingBlock(TERMS_HEADING, "", TITLE_SIZE);
  for (const { term, text } of terms)
    yield termBlock({ term: shortened(term, LONGEST_NAME), text: shortened(text) }, TEXT_SIZE);
}

export function faultBlocks({ findings }: Roster): Block[] {
  const faults = findings.filter(({ severity }) => severity !== "notice");
  const shown = faults
    .toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"))
    .slice(0, MOST_FINDINGS)
    .map(({ severity, message }) =>
      findingBlock({ severity, message: shortened(message, LONGEST_FINDING) }, TEXT_SIZE),
    );
  const more = faults.length - shown.length;
  return [...shown, { passages: said(more > 0 ? `And ${plural(more, "more finding")}.` : "") }];
}

function shortened(text: string, longest = LONGEST_PASSAGE): string {
  return oneLine(clip(text, longest));
}

function said(text: string, italics = false): Passage[] {
  return text ? [{ text: [{ text, italics, color: COLOURS.soft }], size: TEXT_SIZE }] : [];
}

function unitEntry({ unit, times }: LikeUnits, form: ChatForm): ChatEntry {
  const name = shortened(unit.name, LONGEST_NAME);
  const nickname = unit.nickname && shortened(unit.nickname, LONGEST_NAME);
  // A mark on the price would go without its reason.
  const named = { unit: { ...unit, name, nickname, isRepriced: false }, times };
  if (!form.options) return { title: unitTitle(named, TEXT_SIZE), units: times };
  return {
    look: "ruled",
    title: unitTitle(named, TITLE_SIZE),
    units: times,
    picture: unit.picture,
    passages: [
      ...said(shortened(optionsLine(unit.options, () => "", LONGEST_PASSAGE))),
      ...said(shortened(unit.remarks.join(" · "))),
      ...said(form.descriptions ? shortened(unit.description) : "", true),
      ...said(unit.notes ? notesText(shortened(unit.notes)) : "", true),
    ],
  };
}
