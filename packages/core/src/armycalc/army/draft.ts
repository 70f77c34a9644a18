import type { Findings } from "../../findings/findings.ts";
import type { Spot } from "../../text/source.ts";

/** A player's own words on a unit. */
export interface Words {
  readonly nickname?: string;
  readonly notes?: string;
}

/** Those that are given, and no key for the others. */
export function wordsOf({ nickname, notes }: Words = {}): Words {
  return { ...(nickname && { nickname }), ...(notes && { notes }) };
}

/** A unit, an option or a group as an army names it, before it is looked up in the ruleset. */
export interface Pick extends Words {
  readonly uid: string;
  readonly isGroup: boolean;
  readonly count?: number;
  readonly picks: readonly Pick[];
  readonly at?: Spot;
  readonly countAt?: Spot;
  /** In JSON, the object that names it. */
  readonly object?: Spot;
}

/** An army as its file has it. */
export interface Draft {
  readonly name?: string;
  readonly size?: number;
  /** As the file spells it. */
  readonly sizeText?: string;
  readonly ruleset: { readonly uid?: string; readonly revision?: number; readonly md5?: string };
  readonly units: readonly Pick[];
  /** The faults of the file that this one was exported from, which the export could not carry. */
  readonly unread: readonly string[];
  readonly places: Readonly<Record<"size" | "uid" | "revision" | "md5", Spot>>;
}

export interface ArmyReading {
  readonly source: string;
  readonly findings: Findings;
  /** Absent if it could not be read. */
  readonly draft?: Draft;
}
