import type { ArmyReport, ItemReport } from "../../report/report.ts";
import type { Validation } from "../../report/verdict.ts";
import { wordsOf } from "./selection.ts";
import { type Army, type ArmyNode, isUnknown, wayOf } from "./tree.ts";

const EMPTY_ITEM: string = JSON.stringify({ uid: "", name: "", count: 1, points: 0, options: [] });

export function armyReport(
  { name, size, points, ruleset, units }: Army,
  standing: Validation & { readonly unread?: readonly string[] },
): ArmyReport {
  const itemsOf = (nodes: readonly ArmyNode[]): ItemReport[] =>
    nodes.map((node) => itemReport(node, itemsOf(node.options)));
  return {
    name,
    size,
    points,
    ruleset: { uid: ruleset.uid, revision: ruleset.revision, name: ruleset.name },
    ...standing,
    units: itemsOf(units),
  };
}

export function itemReport<Item>(
  node: ArmyNode,
  options: Item[],
): Omit<ItemReport, "options"> & { options: Item[] } {
  const { uid, name, count, points, parent, selected } = node;
  return {
    uid,
    name,
    ...(!parent && wordsOf(selected)),
    count,
    points,
    ...wayOf(node),
    ...(isUnknown(node) && { unknown: true }),
    options,
  };
}

/** No more than the army takes as JSON. It shares its text with the ruleset, so it can be far larger written out. */
export function leastBytesOf(army: ArmyReport | undefined): number {
  const ofItems = (items: readonly ItemReport[]): number =>
    items.reduce(
      (sum, { uid, name, group = "", within = [], options }) =>
        sum +
        EMPTY_ITEM.length +
        uid.length +
        name.length +
        group.length +
        within.reduce((all, { length }) => all + length, 0) +
        ofItems(options),
      0,
    );
  return army
    ? army.name.length + army.ruleset.name.length + (army.validator?.length ?? 0) + ofItems(army.units)
    : 0;
}
