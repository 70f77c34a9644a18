import { verdictNote, verdictText } from "../report/verdict.ts";
import type { Roster, RosterLine, RosterUnit, StatedVerdict } from "../roster/roster.ts";
import { CHANGE_MARK } from "../roster/stats.ts";
import { revisionText } from "../text/revisions.ts";
import { clip, plural } from "../text/wording.ts";

/** For what any visitor or script can make as long as they like. */
export const LONGEST_TEXT: number = 2000;

export function pointsText(points: number | undefined | null): string {
  if (points === null) return "";
  return points === undefined ? "not priced" : `${points} ${Math.abs(points) === 1 ? "pt" : "pts"}`;
}

export function unitPrice({ points, isRepriced }: RosterLine): string {
  return pointsText(points) + (isRepriced ? CHANGE_MARK : "");
}

export function optionPrice({ points, isRepriced }: RosterLine): string {
  return (points === 0 ? "free" : pointsText(points)) + (isRepriced ? CHANGE_MARK : "");
}

/** " (5 pts)", or nothing where no price is shown. */
export function inBrackets(price: string): string {
  return price && ` (${price})`;
}

export const TERMS_HEADING: string = "Special rules";

/** What stands under a unit's stats, as plain lines. */
export function sheetLines({ remarks, terms, reasons }: RosterUnit): string[] {
  return [
    ...remarks,
    ...terms.map(({ of = TERMS_HEADING, uses }) => `${of}: ${uses.map(({ text }) => text).join(", ")}`),
    ...reasons.map((reason) => `${CHANGE_MARK} ${reason}`),
  ];
}

/** "Special rules: Fear, Swift", for where there is no room for their text. */
export function termNames({ terms }: Roster): string | undefined {
  return terms.length > 0 ? `${TERMS_HEADING}: ${terms.map(({ term }) => term).join(", ")}` : undefined;
}

/** To stand before the ruleset's name. */
export function factionText({ faction }: Roster, longest = 200): string {
  return faction ? `${clip(faction, longest)} · ` : "";
}

/** "5 × Spears", or just the name for one; and then any nickname. */
export function labelOf({ count, name, nickname }: Pick<RosterUnit, "count" | "name" | "nickname">): string {
  return `${count === 1 ? "" : `${count} × `}${name}${nickname ? ` “${nickname}”` : ""}`;
}

interface Equipped extends Pick<RosterUnit, "count" | "name" | "nickname"> {
  readonly options: readonly Equipped[];
}

/** "Shields, Horse (Barding)". */
export function optionsText({ options }: Equipped): string {
  return options
    .map((option) => `${labelOf(option)}${option.options.length > 0 ? ` (${optionsText(option)})` : ""}`)
    .join(", ");
}

export const WORDS_HEADING: string = "Nicknames and notes";

/** The verdict, with all that must be said beside it. */
export function standingOf(
  roster: Roster,
  hosting?: { readonly recheck?: string },
): StatedVerdict & { readonly note: string } {
  if (roster.standing) return { ...roster.standing, note: "" };
  return {
    text: verdictText(roster.valid, roster),
    note: verdictNote(roster),
    look: roster.forOpponent ? "warning" : roster.valid ? "good" : "error",
    remarks: hosting?.recheck ? [hosting.recheck] : [],
  };
}

/** "497.5 / 500 points". */
export function totalText({
  points,
  size,
  isPointless,
  sections = [],
}: Pick<Roster, "points" | "size"> & Partial<Pick<Roster, "isPointless" | "sections">>): string {
  if (isPointless) return plural(sections.flatMap(({ units }) => units).length, "unit");
  return `${points} / ${size} points`;
}

/** Cuts the ruleset's name, never its revision. */
export function rulesetText({ ruleset }: Roster, longestName = LONGEST_TEXT): string {
  return `${clip(ruleset.name, longestName)}, ${revisionText(ruleset.revision)}`;
}
