import type { Finding } from "../findings/finding.ts";
import type { Picture } from "../media/picture.ts";
import type { Validation } from "../report/verdict.ts";
import type { StatTable } from "./stats.ts";

/** A unit or an option that is taken. */
export interface RosterLine {
  readonly name: string;
  /** In the whole unit. */
  readonly count: number;
  /** A unit's total, or what an option adds to it apart from its own options. Absent if the ruleset lacks it, and null if no price is shown. */
  readonly points?: number | null;
  /** Whether something in the army has changed its price. */
  readonly isRepriced?: boolean;
  readonly description: string;
  readonly options: readonly RosterLine[];
}

/** A special rule as the glossary has it. One that it lacks has no text. */
export interface RosterTerm {
  readonly term: string;
  readonly text: string;
  readonly link?: string;
}

/** The special rules of a unit, or of the option or profile that `of` names. */
export interface TermLine {
  readonly of?: string;
  /** Each as it stands there, perhaps with a detail. */
  readonly uses: readonly { readonly text: string; readonly entry: RosterTerm }[];
}

/** What a unit plays with. */
export interface UnitSheet {
  readonly tables: readonly StatTable[];
  readonly terms: readonly TermLine[];
  /** Why its marked values are not as the ruleset lists them. */
  readonly reasons: readonly string[];
  /** Those of the reasons that state a price. */
  readonly priceReasons?: ReadonlySet<string>;
}

export const NO_SHEET: UnitSheet = { tables: [], terms: [], reasons: [] };

export interface RosterUnit extends RosterLine, UnitSheet {
  /** Without its options. */
  readonly basePoints?: number;
  /** The player's own words. */
  readonly nickname?: string;
  readonly notes?: string;
  readonly picture: Picture | undefined;
  /** Whom it has joined or is joined by, and what it has used of a second currency. */
  readonly remarks: readonly string[];
}

export interface RosterSection {
  readonly category: string;
  readonly points?: number | null;
  readonly units: readonly RosterUnit[];
}

/** A verdict in words. */
export interface StatedVerdict {
  readonly text: string;
  readonly look: "good" | "error" | "warning";
  /** Said under it. */
  readonly remarks: readonly string[];
}

/** An army laid out for people. Every format draws on it, so that none can leave something out. */
export interface Roster extends Validation {
  readonly name: string;
  readonly valid: boolean;
  /** A verdict that was stored for it, which a PDF, cards and a PNG show in place of its own. */
  readonly standing?: StatedVerdict;
  readonly points: number;
  readonly size: number;
  /** The game has no points, so its units are counted instead. */
  readonly isPointless?: boolean;
  readonly ruleset: { readonly name: string; readonly revision: number };
  readonly faction?: string;
  readonly findings: readonly Finding[];
  readonly sections: readonly RosterSection[];
  readonly terms: readonly RosterTerm[];
}

/** The findings that belong above a list, and the routine notices that would only crowd it there. */
export function findingsByPlace({ findings }: Roster): {
  readonly above: Finding[];
  readonly below: Finding[];
} {
  const isRoutine = ({ severity, code }: Finding): boolean =>
    severity === "notice" && code !== "script.notice" && code !== "army.rechecked";
  return { above: findings.filter((finding) => !isRoutine(finding)), below: findings.filter(isRoutine) };
}

function isPriced({ points, options }: RosterLine): boolean {
  return Boolean(points) || options.some(isPriced);
}

/** The lines under a unit, whose prices add up to its total. */
export function pricedLines({ basePoints: points, options }: RosterUnit): readonly RosterLine[] {
  return points && options.some(isPriced)
    ? [{ name: "Base cost", count: 1, points, description: "", options: [] }, ...options]
    : options;
}

export function unitsOf({ sections }: Roster): RosterUnit[] {
  return sections.flatMap(({ units }) => units);
}

/** The units that the player has given a nickname or notes. */
export function annotatedUnits(roster: Roster): RosterUnit[] {
  return unitsOf(roster).filter(({ nickname, notes }) => nickname || notes);
}
