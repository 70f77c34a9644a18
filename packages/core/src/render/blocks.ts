// What the PDF, the cards and the PNG say, as data that can be counted before any font is read.

import type { Finding } from "../findings/finding.ts";
import type { Picture } from "../media/picture.ts";
import type { LikeUnits } from "../roster/alike.ts";
import type { Roster, RosterLine, RosterTerm } from "../roster/roster.ts";
import { clip, oneLine } from "../text/wording.ts";
import {
  inBrackets,
  LONGEST_TEXT,
  labelOf,
  rulesetText,
  standingOf,
  totalText,
  unitPrice,
} from "./phrases.ts";
import type { Hosting } from "./setting.ts";
import { afterLabel, isolated } from "./two-way.ts";

export const COLOURS = {
  ink: "#22201c",
  soft: "#625c50",
  rule: "#d5cdbb",
  band: "#efe8d8",
  accent: "#17566b",
  good: "#1e6b3a",
  error: "#a82a1f",
  warning: "#805200",
  notice: "#17566b",
} as const;

export interface Span {
  readonly text: string;
  readonly bold?: boolean;
  readonly italics?: boolean;
  readonly color?: string;
  readonly link?: string;
}

export interface Passage {
  readonly text: readonly Span[];
  readonly size: number;
  /** At the right end of its first line. */
  readonly price?: string;
}

/** Its first row is its headings, and its first column its labels. */
export interface StatGrid {
  readonly rows: readonly (readonly Span[])[];
  readonly size: number;
  /** Whether its last column is words, and not a stat. */
  readonly endsInWords?: boolean;
}

/** What is kept together if it can be. */
export interface Block {
  /** A heading is never the last thing in a column, and a ruled block has a line over it. */
  readonly look?: "heading" | "ruled";
  readonly title?: Passage;
  readonly picture?: Picture;
  readonly grids?: readonly StatGrid[];
  readonly passages?: readonly Passage[];
}

export function headingBlock(text: string, price: string, size: number): Block {
  return { look: "heading", title: { text: [{ text, bold: true, color: COLOURS.accent }], size, price } };
}

/** "5 × Spears" is one unit of five, so several units say how many each has. */
export function unitTitle({ unit, times }: LikeUnits, size: number): Passage {
  const price = unitPrice(unit);
  const label = labelOf({
    ...unit,
    name: isolated(unit.name),
    nickname: unit.nickname && isolated(unit.nickname),
  });
  return times === 1
    ? { text: [{ text: label, bold: true }], size, price }
    : {
        text: [{ text: `${label} (${times}\u00a0units)`, bold: true }],
        size,
        price: unit.points ? `${price} each` : price,
      };
}

/** "Shields (5 pts), Horse (10 pts) [Barding (free)]". It stops once it is longer than `longest`. */
export function optionsLine(
  options: readonly RosterLine[],
  priceOf: (option: RosterLine) => string,
  longest = Number.POSITIVE_INFINITY,
): string {
  let text = "";
  for (const option of options) {
    if (text.length > longest) break;
    const inner = optionsLine(option.options, priceOf, longest - text.length);
    const label = labelOf({ count: option.count, name: isolated(oneLine(clip(option.name, longest))) });
    // A price is never parted from its unit.
    const price = inBrackets(priceOf(option).replace(" ", "\u00a0"));
    text += `${text && ", "}${label}${price}${inner && ` [${inner}]`}`;
  }
  return text;
}

export function labelled(label: string, text: string, size: number, color?: string): Passage {
  return {
    text: [
      { text: label, bold: true, color },
      { text: text && afterLabel(label, text), color },
    ],
    size,
  };
}

export function findingBlock(
  { severity, message, hint = "" }: Pick<Finding, "severity" | "message" | "hint">,
  size: number,
): Block {
  const label = { text: severity, bold: true, color: COLOURS[severity] };
  return {
    passages: [
      { text: [label, { text: afterLabel(severity, clip(message, LONGEST_TEXT)) }], size },
      { text: [{ text: clip(hint, LONGEST_TEXT), color: COLOURS.soft }], size },
    ],
  };
}

export function termBlock({ term, text, link }: RosterTerm, size: number): Block {
  const more = link ? [{ text: " " }, { text: link, link, color: COLOURS.accent }] : [];
  return { passages: [{ text: [...labelled(term, text, size).text, ...more], size }] };
}

/** The army's name, verdict, total, faction and ruleset. `size` is that of the smallest. */
export function armyBlock(roster: Roster, hosting: Hosting | undefined, size: number): Block {
  const { text, note, look, remarks } = standingOf(roster, hosting);
  const names = [clip(roster.faction ?? "", 80), rulesetText(roster, 80)].filter(Boolean);
  const about = names.map((name) => isolated(oneLine(name))).join(" · ");
  return {
    title: { text: [{ text: oneLine(clip(roster.name, 100)), bold: true }], size: 2 * size },
    passages: [
      {
        text: [
          { text, bold: true, color: COLOURS[look] },
          { text: inBrackets(note), color: COLOURS.warning },
          { text: `  ·  ${totalText(roster)}` },
        ],
        size: 1.4 * size,
      },
      { text: [{ text: about, color: COLOURS.soft }], size },
      ...remarks.map((remark) => ({ text: [{ text: remark, bold: true, color: COLOURS.warning }], size })),
    ],
  };
}
