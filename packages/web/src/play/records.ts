// What this browser keeps of each army's game, apart from the army itself.

import { LIMITS } from "#core/browser.ts";
import { readStored } from "../builder/saved.ts";
import { unlessRefused } from "../memory.ts";
import type { Losses } from "./losses.ts";

const PREFIX: string = "muster.play.";
const VERSION: number = 1;

export interface Scoreboard {
  readonly round: number;
  readonly mine: number;
  readonly theirs: number;
}

/** An army that is played from its link, and is not among the saved ones. */
export interface PlayedLink {
  readonly twa: string;
  readonly address: string;
  readonly name: string;
  /** Its ruleset's. */
  readonly uid: string;
}

export interface PlayRecord {
  readonly version: number;
  readonly shownAt: number;
  /** By each unit's identity. */
  readonly units: Readonly<Record<string, Losses>>;
  /** Absent until a round or a score is counted. */
  readonly scoreboard?: Scoreboard;
  readonly link?: PlayedLink;
}

export const UNPLAYED: PlayRecord = { version: VERSION, shownAt: 0, units: {} };

/** Nothing if it is damaged, or is from a later Muster. */
export function readRecord(id: string): PlayRecord | undefined {
  const record = unlessRefused(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));
  return record?.version === VERSION && record.units ? record : undefined;
}

/** False if the browser's storage is full or forbidden. */
export function writeRecord(id: string, record: PlayRecord): boolean {
  return unlessRefused(() => localStorage.setItem(PREFIX + id, JSON.stringify(record)) ?? true) ?? false;
}

export function deleteRecord(id: string): void {
  unlessRefused(() => localStorage.removeItem(PREFIX + id));
}

/** The last shown first. */
export function allRecords(): (PlayRecord & { readonly id: string })[] {
  return (unlessRefused(() => Object.keys(localStorage)) ?? [])
    .flatMap((key) => {
      const id = key.slice(PREFIX.length);
      const record = key.startsWith(PREFIX) && readRecord(id);
      return record ? { ...record, id } : [];
    })
    .sort((a, b) => b.shownAt - a.shownAt);
}

/** Drops the oldest links, and the counts of deleted armies. The latest of those stay, since a deletion can be taken back. */
export function pruneRecords(shown: string): void {
  let characters = 0;
  const loose = allRecords().filter(({ id }) => !readStored(id));
  for (const [at, { id, link }] of loose.entries()) {
    characters += link ? link.twa.length + link.address.length : 0;
    if (id !== shown && (at >= LIMITS.playedLinks || characters > LIMITS.playedLinkCharacters))
      deleteRecord(id);
  }
}
