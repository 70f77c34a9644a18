// An army's units as the screen for play shows them.

import { type Army, type ArmyNode, partsOf, sectionsOf, sheetOf } from "#core/browser.ts";
import type { BuiltArmy } from "../builder/army.ts";
import { identityOf } from "./losses.ts";

export interface PlayCard {
  readonly identity: string;
  readonly node: ArmyNode;
  /** Absent if the ruleset lacks the unit. */
  readonly category: string | undefined;
  readonly sheet: ReturnType<typeof sheetOf>;
}

/** In the order of every list. */
export function cardsOf({ units }: BuiltArmy, tree: Army): PlayCard[] {
  const card = (node: ArmyNode, category?: string): PlayCard | [] => {
    const entry = units[node.position];
    return entry
      ? { identity: identityOf(entry), node, category, sheet: sheetOf(tree.ruleset, partsOf(node)) }
      : [];
  };
  return [
    ...sectionsOf(tree, (node) => node).flatMap(({ category, units }) =>
      units.flatMap((node) => card(node, category)),
    ),
    ...tree.units.flatMap((node) => (node.definition ? [] : card(node))),
  ];
}
