// What taking something would do. Only if it sets off a change is the army priced anew.

import Big from "big.js";
import { indexed } from "../../indexed.ts";
import { keysOfConditions } from "../ruleset/changes.ts";
import type { Ruleset } from "../ruleset/model.ts";
import { closingRule, worsenedRule } from "./check-rules.ts";
import { priced } from "./evaluate.ts";
import { keysOfNode } from "./ledger.ts";
import { toNumber } from "./price.ts";
import type { SelectedItem } from "./selection.ts";
import { type Army, type ArmyNode, itemOf, type PricedNode, pricedThrough, timesUnder } from "./tree.ts";

export interface Foresight {
  /** Its own price, with everything under it, if the army was priced anew. */
  readonly points?: number;
  /** By how much the prices of other things in the army would change. */
  readonly knockOn: number;
  /** The rule that it would break, as a sentence. */
  readonly closed: string | undefined;
}

/** What sets off a change that a price or a rule can see. */
const weightyKeys = indexed(({ changes = [], rules = [] }: Ruleset): ReadonlySet<string> => {
  const counted = new Set(rules.flatMap((rule) => ("other" in rule ? [] : [rule.stat, rule.forEach?.stat])));
  return keysOfConditions(
    changes.filter((each) =>
      each.change === "stat" ? counted.has(each.stat) : !["terms", "max", "maxPoints"].includes(each.change),
    ),
  );
});

/** For `added` in the place of `replaced`. `beside` gives the items that would then stand with it. */
export function foresee(
  army: Army,
  added: PricedNode | undefined,
  replaced: PricedNode | undefined,
  beside: () => readonly SelectedItem[],
): Foresight {
  const anew = added && pricedAnew(army, added, replaced, beside);
  return anew ?? { knockOn: 0, closed: added && closingRule(army, added, replaced) };
}

/** Nothing if neither sets off such a change. */
function pricedAnew(
  army: Army,
  added: PricedNode,
  replaced: PricedNode | undefined,
  beside: () => readonly SelectedItem[],
): Foresight | undefined {
  const [keys, { selected, parent }] = [weightyKeys(army.ruleset), added];
  const moved = keys.size > 0 ? pricedThrough(replaced ? [added, replaced] : [added]) : [];
  if (!selected || !moved.some((node) => keysOfNode(node).some((key) => keys.has(key)))) return undefined;
  const units = unitsWith(army, parent, [...beside(), selected]);
  const coming = priced({ ...army.selection, units }, army.ruleset);
  const own = pricedThrough(coming.units).find((node) => node.selected === selected);
  if (!own) return undefined;
  const paid = new Big(own.points).minus(replaced?.points ?? 0).times(timesUnder(parent));
  return {
    points: own.points,
    knockOn: toNumber(new Big(coming.points).minus(army.points).minus(paid)),
    closed: worsenedRule(army, coming, own),
  };
}

/** The army's units, once `owner` holds just these items. */
function unitsWith(
  army: Army,
  owner: ArmyNode | undefined,
  items: readonly SelectedItem[],
): readonly SelectedItem[] {
  if (!owner) return items;
  const around = owner.parent?.options.map(itemOf) ?? army.selection.units;
  return unitsWith(army, owner.parent, around.with(owner.position, { ...itemOf(owner), options: items }));
}
