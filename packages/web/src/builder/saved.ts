// The armies that this browser keeps. Each has a key of its own, so that two tabs write over nothing of the other's.

import { unlessRefused } from "../memory.ts";
import type { BuiltArmy } from "./army.ts";

const PREFIX: string = "muster.army.";
const VERSION: number = 1;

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

export function savedNow(army: BuiltArmy, points: number | undefined): Saved {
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

/** False if the browser's storage is full or forbidden. */
export function writeStored(id: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + id, text);
    return true;
  } catch {
    return false;
  }
}

export function deleteStored(id: string): void {
  unlessRefused(() => localStorage.removeItem(PREFIX + id));
}

/** The latest first. Nothing if storage is forbidden. */
export function allStored(): StoredArmyText[] | undefined {
  return unlessRefused(() => Object.keys(localStorage))
    ?.flatMap((key) => (key.startsWith(PREFIX) && readStored(key.slice(PREFIX.length))) || [])
    .sort((a, b) => (b.saved?.savedAt ?? 0) - (a.saved?.savedAt ?? 0));
}

/** Whenever another tab may have changed them. A page that was put away hears no storage event. */
export function onStoredChange(listener: () => void): () => void {
  const controller = new AbortController();
  for (const event of ["storage", "pageshow", "visibilitychange"])
    addEventListener(event, listener, controller);
  return () => controller.abort();
}
