import type { Roster, RosterLine, RosterUnit } from "../roster/roster.ts";
import { clip } from "../text/wording.ts";

/** For what any visitor or script can make as long as they like. */
export const LONGEST_TEXT: number = 2000;

export function pointsText(points: number | undefined): string {
  return points === undefined ? "not priced" : `${points} ${Math.abs(points) === 1 ? "pt" : "pts"}`;
}

export function optionPrice({ points }: RosterLine): string {
  return points === 0 ? "free" : pointsText(points);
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

/** "497.5 / 500 points". */
export function totalText({ points, size }: Pick<Roster, "points" | "size">): string {
  return `${points} / ${size} points`;
}

/** Cuts the ruleset's name, never its revision. */
export function rulesetText({ ruleset }: Roster, longestName = LONGEST_TEXT): string {
  return `${clip(ruleset.name, longestName)}, revision ${ruleset.revision}`;
}
