// The steps of Undo and Redo, kept across a reload.

import { LIMITS } from "#core/browser.ts";
import { unlessRefused } from "../memory.ts";
import type { BuiltArmy } from "./army.ts";
import { digestOf } from "./digest.ts";
import { idsWith, partMemory } from "./saved.ts";
import type { Timeline } from "./workbench.ts";

const VERSION: number = 1;

interface KeptSteps {
  readonly version: number;
  readonly keptAt: number;
  /** The digest of the army that they lead to. */
  readonly of: string;
  /** As JSON. Most steps share most of their units, so each is here once. */
  readonly pieces: readonly string[];
  /** The nearest first. A step is the places of its pieces: the army without units, and then each unit. */
  readonly past: readonly number[][];
  readonly future: readonly number[][];
}

const PIECES: WeakMap<BuiltArmy, readonly string[]> = new WeakMap();

function piecesOf(army: BuiltArmy): readonly string[] {
  const pieces =
    PIECES.get(army) ?? [{ ...army, units: [] }, ...army.units].map((piece) => JSON.stringify(piece));
  PIECES.set(army, pieces);
  return pieces;
}

function packed(timeline: Timeline): Pick<KeptSteps, "pieces" | "past" | "future"> {
  const places = new Map<string, number>();
  const [past, future]: [number[][], number[][]] = [[], []];
  let room: number = LIMITS.keptStepsCharacters;
  const add = (steps: number[][], step: BuiltArmy | undefined): void => {
    if (!step || room < 0 || past.length + future.length === LIMITS.keptSteps) return;
    const pieces = piecesOf(step);
    const fresh = pieces.filter((piece) => !places.has(piece));
    room -= JSON.stringify(fresh).length + 4 * pieces.length;
    if (room < 0) return;
    for (const piece of fresh) places.set(piece, places.get(piece) ?? places.size);
    steps.push(pieces.map((piece) => places.get(piece) ?? 0));
  };
  for (let distance = 0; distance < LIMITS.keptSteps; distance++) {
    add(past, timeline.past.at(-1 - distance));
    add(future, timeline.future[distance]);
  }
  return { pieces: [...places.keys()], past, future };
}

/** If storage has no room for them, they are not kept. */
export function keepSteps(id: string, timeline: Timeline): void {
  const stepsOf = partMemory<KeptSteps>;
  const others = idsWith("steps").filter((other) => other !== id);
  if (others.length >= LIMITS.armiesWithSteps) {
    const times = new Map(others.map((other) => [other, stepsOf("steps", other).recall()?.keptAt ?? 0]));
    others.sort((a, b) => (times.get(b) ?? 0) - (times.get(a) ?? 0));
    for (const other of others.slice(LIMITS.armiesWithSteps - 1)) stepsOf("steps", other).keep(undefined);
  }
  const of = digestOf(timeline.present);
  stepsOf("steps", id).keep({ version: VERSION, keptAt: Date.now(), of, ...packed(timeline) });
}

/** Nothing if the army has changed without them, as when its tournament's terms have. */
export function recallSteps(id: string, army: BuiltArmy): Pick<Timeline, "past" | "future"> | undefined {
  const kept = partMemory<KeptSteps>("steps", id).recall();
  if (kept?.version !== VERSION || kept.of !== digestOf(army)) return undefined;
  return unlessRefused(() => {
    const pieces = kept.pieces.map((piece) => JSON.parse(piece));
    const unpacked = (places: readonly number[]): BuiltArmy => {
      const [head, ...units] = places.map((place) => pieces[place]);
      return { ...head, units };
    };
    return { past: kept.past.map(unpacked).reverse(), future: kept.future.map(unpacked) };
  });
}
