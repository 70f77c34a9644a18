// What a unit has suffered, and what that comes to in points.

import type { ArmyNode } from "#core/browser.ts";
import type { KeyedUnit } from "../builder/army.ts";

export interface Losses {
  readonly wounds: number;
  readonly models: number;
  /** Apart from its models, so that bringing it back finds the counts as they were. */
  readonly isDestroyed?: boolean;
}

export const UNHARMED: Losses = { wounds: 0, models: 0 };

/** A key by itself passes to another unit once its own is removed. */
export function identityOf({ key, addedAt = 0, item }: KeyedUnit): string {
  return `${key} ${addedAt} ${item.uid}`;
}

/** The unit may have been made smaller since they were counted. */
export function withinSize(losses: Losses, count: number): Losses {
  const models = Math.min(losses.models, count);
  return { ...losses, models, isDestroyed: losses.isDestroyed || (models > 0 && models === count) };
}

export function broughtBack({ wounds, models }: Losses, count: number): Losses {
  return { wounds, models: Math.max(0, Math.min(models, count - 1)) };
}

export interface Toll {
  readonly units: number;
  /** Of those units, whole. */
  readonly points: number;
  /** The lost models' share of the units that still stand. */
  readonly partly: number;
}

export function tollOf(all: readonly { readonly node: ArmyNode; readonly losses: Losses }[]): Toll {
  let [units, points, partly] = [0, 0, 0];
  for (const { node, losses } of all) {
    if (losses.isDestroyed) [units, points] = [units + 1, points + node.points];
    else if (losses.models > 0) partly += (node.points * losses.models) / node.count;
  }
  return { units, points: Number(points.toFixed(6)), partly: Number(partly.toFixed(1)) };
}
