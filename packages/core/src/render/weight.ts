import { Findings } from "../findings/findings.ts";
import { faultOf } from "../findings/words.ts";
import type { Picture } from "../media/picture.ts";
import { makeReport, type Report } from "../report/report.ts";
import { type Roster, type RosterLine, unitsOf } from "../roster/roster.ts";
import { statCells, statHeadings } from "../roster/stats.ts";
import { grouped } from "../text/wording.ts";
import type { FormatName } from "./format-names.ts";

/** The least that each part of a roster costs in one format. What has no weight there is not shown. */
export interface Scale {
  readonly line: (line: RosterLine, depth: number) => number;
  readonly character: number;
  readonly cell?: number;
  readonly picture?: (picture: Picture) => number;
}

/**
 * Whether a roster is certain to cost more than `limit`. A roster shares its text with the ruleset, so it is
 * small even when what it would be written as is not. This takes no longer than writing that much would.
 */
export function outweighs(roster: Roster, { line, character, cell, picture }: Scale, limit: number): boolean {
  const { name, validator = "", sections, terms } = roster;
  let weight =
    character * sections.reduce((sum, { category }) => sum + category.length, name.length + validator.length);
  if (cell !== undefined)
    for (const { term, text } of terms) weight += character * (term.length + text.length);
  const addLine = (each: RosterLine, depth: number): void => {
    weight += line(each, depth);
    for (const option of each.options) addLine(option, depth + 1);
  };
  const addRow = (cells: readonly string[], each: number): boolean => {
    for (const { length } of cells) weight += each + character * length;
    return weight > limit;
  };
  for (const unit of unitsOf(roster)) {
    addLine(unit, 0);
    if (picture && unit.picture) weight += picture(unit.picture);
    for (const { uses } of unit.terms)
      if (
        addRow(
          uses.map(({ text }) => text),
          character,
        )
      )
        return true;
    if (addRow(unit.reasons, 0)) return true;
    if (cell === undefined) continue;
    for (const table of unit.tables) {
      if (addRow(statHeadings(table), cell)) return true;
      for (const cells of statCells(table)) if (addRow(cells, cell)) return true;
    }
  }
  return weight > limit;
}

/** Stands in for output that could not be made within the limits. `reason` completes "The army …". */
export class TooLarge {
  readonly reason: string;

  /** Whether the limit is on time, so that another try may end otherwise. */
  readonly timedOut: boolean;

  constructor(reason: string, timedOut = false) {
    this.timedOut = timedOut;
    this.reason = reason;
  }

  static bytes(limit: number): TooLarge {
    return new TooLarge(`would have more than the limit of ${grouped(limit)} bytes`);
  }
}

export function tooLargeToRender(source: string, format: FormatName, { reason }: TooLarge): Report {
  return makeReport("army", source, Findings.of(faultOf("army.too-large-to-render", { format, reason })));
}
