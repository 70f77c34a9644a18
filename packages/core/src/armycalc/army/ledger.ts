// An army's units and options as rules count them, under each key that a rule can ask for.

import { append, indexed } from "../../indexed.ts";
import type { Selector } from "../ruleset/game-schema.ts";
import type { Counted, RuleScope } from "../ruleset/rules.ts";
import { keysOfPart, keysOfSelector } from "../ruleset/selectors.ts";
import { type Army, type ArmyNode, type PricedNode, pricedThrough, timesUnder, unitOf } from "./tree.ts";

export interface LedgerLine extends Counted {
  readonly node: PricedNode;
  readonly unit: ArmyNode;
  readonly keys: readonly string[];
  /** Its place in the army's order. */
  readonly rank: number;
}

function pathOf(node: ArmyNode): string {
  if (!node.parent || !node.definition) return "";
  return `${node.groups.reduce((path, { uid }) => `${path}/${uid}`, pathOf(node.parent))}/${node.uid}`;
}

export function keysOfNode(node: PricedNode): string[] {
  return keysOfPart(node.definition, pathOf(node), unitOf(node).uid);
}

export function lineOf(node: PricedNode, rank: number): LedgerLine {
  const { count, points, parent } = node;
  const [unit, keys, times] = [unitOf(node), keysOfNode(node), timesUnder(parent)];
  return parent
    ? { node, unit, keys, rank, times: times * count, points: times * points, models: 0 }
    : { node, unit, keys, rank, times: 1, points, models: count };
}

/** The same for all lines that a rule of this scope counts together. */
export function scopeOf({ unit: { position, selected } }: LedgerLine, scope: RuleScope): number {
  return scope === "army" ? 0 : ((scope === "joined" ? selected?.joins : undefined) ?? position);
}

/** Gives the lines that a selector names, in the army's order. */
export type Ledger = (selector: Selector) => readonly LedgerLine[];

export const ledgerOf: (units: Army["units"]) => Ledger = indexed((units: Army["units"]): Ledger => {
  const byKey = new Map<string, LedgerLine[]>();
  for (const line of pricedThrough(units).map(lineOf))
    for (const key of new Set(line.keys)) append(byKey, key, line);
  return (selector) => {
    const lists: LedgerLine[][] = [];
    for (const key of keysOfSelector(selector)) {
      const lines = byKey.get(key);
      if (lines) lists.push(lines);
    }
    return lists.length > 1 ? [...new Set(lists.flat())].sort((a, b) => a.rank - b.rank) : (lists[0] ?? []);
  };
});
