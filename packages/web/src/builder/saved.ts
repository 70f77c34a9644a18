// The armies that this browser keeps. Each has a key of its own, so that two tabs write over nothing of the other's.

import { type Memory, storedMemory, unlessRefused } from "../memory.ts";
import type { BuiltArmy } from "./army.ts";

const PREFIX: string = "muster.army.";
const VERSION: number = 1;
const CHANGED: string = "muster-stored";

/** What is stored beside an army, each under `muster.PART.ID`. */
const PARTS = ["steps", "verdict", "link", "news", "play"] as const;
/** Those that make way when storage is full, the first first. */
const SPARE: readonly ArmyPart[] = ["steps", "verdict"];

export type ArmyPart = (typeof PARTS)[number];

export const FULL: string =
  "This browser's storage is full or forbidden. Back up your armies, and delete some to make room.";

export interface Saved {
  readonly version: number;
  readonly savedAt: number;
  readonly army: BuiltArmy;
  /** As it was last priced. */
  readonly points?: number;
}

export interface StoredArmyText {
  readonly id: string;
  readonly text: string;
  /** Absent if the text is damaged, or is from a later Muster. */
  readonly saved: Saved | undefined;
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

export function savedNow(army: BuiltArmy, points?: number): Saved {
  return { version: VERSION, savedAt: Date.now(), army, points };
}

function parsed(text: string): Saved | undefined {
  const saved: Partial<Saved> | null | undefined = unlessRefused(() => JSON.parse(text));
  const isWhole = saved?.version === VERSION && saved.army?.ruleset?.uid && Array.isArray(saved.army.units);
  return isWhole ? (saved as Saved) : undefined;
}

export function readStored(id: string): StoredArmyText | undefined {
  const text = unlessRefused(() => localStorage.getItem(PREFIX + id));
  return text ? { id, text, saved: parsed(text) } : undefined;
}

export function partMemory<Value>(part: ArmyPart, id: string): Memory<Value> {
  return storedMemory("localStorage", `muster.${part}.${id}`);
}

/** The ids under `muster.KIND.`. */
export function idsWith(kind: ArmyPart | "entry"): string[] {
  const prefix = `muster.${kind}.`;
  const keys = unlessRefused(() => Object.keys(localStorage)) ?? [];
  return keys.flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
}

/** For what must not be lost. False if the browser's storage is forbidden, or full even without what is spare. */
export function writeKey(key: string, text: string): boolean {
  const write = (): boolean =>
    unlessRefused(() => {
      localStorage.setItem(key, text);
      return true;
    }) ?? false;
  return (
    write() ||
    SPARE.some((part) => {
      for (const id of idsWith(part)) partMemory(part, id).keep(undefined);
      return write();
    })
  );
}

export function writePart(part: ArmyPart, id: string, value: unknown): boolean {
  return writeKey(`muster.${part}.${id}`, JSON.stringify(value));
}

export function writeStored(id: string, text: string): boolean {
  return writeKey(PREFIX + id, text);
}

/** Deletes all that is beside it too, and gives what of that is not spare. */
export function deleteStored(id: string): [ArmyPart, unknown][] {
  unlessRefused(() => localStorage.removeItem(PREFIX + id));
  return PARTS.flatMap((part): [ArmyPart, unknown][] => {
    const value = partMemory(part, id).recall();
    partMemory(part, id).keep(undefined);
    return value && !SPARE.includes(part) ? [[part, value]] : [];
  });
}

/** The latest first. Nothing if storage is forbidden. */
export function allStored(): StoredArmyText[] | undefined {
  return unlessRefused(() => Object.keys(localStorage))
    ?.flatMap((key) => (key.startsWith(PREFIX) && readStored(key.slice(PREFIX.length))) || [])
    .sort((a, b) => (b.saved?.savedAt ?? 0) - (a.saved?.savedAt ?? 0));
}

/** A tab hears no storage event for its own writes. */
export function announceStored(): void {
  dispatchEvent(new Event(CHANGED));
}

/** Whenever another tab or device may have changed them. A page that was put away hears no storage event. */
export function onStoredChange(listener: () => void): () => void {
  const controller = new AbortController();
  for (const event of ["storage", "pageshow", "visibilitychange", CHANGED])
    addEventListener(event, listener, controller);
  return () => controller.abort();
}
