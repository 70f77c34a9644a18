// A revision can rename a group, or move an option to another group or from under another option.

import { type Army, type ArmyNode, evaluate, isUnknown, offersOf, type Ruleset } from "#core/browser.ts";
import { type BuiltArmy, type BuiltItem, itemOf } from "./army.ts";
import { optionsOf } from "./controls.ts";

const MOST_MOVES: number = 200;

function nodesOf(node: ArmyNode): ArmyNode[] {
  return [node, ...node.options.flatMap(nodesOf)];
}

/** The unit with one option, which is no longer offered in its place, put where it is. Nothing if there is none. */
function withOneMoved(tree: Army, unit: ArmyNode): BuiltItem | undefined {
  const nodes = nodesOf(unit);
  const strays = nodes.filter((node) => node.parent && isUnknown(node));
  if (strays.length === 0) return undefined;
  const places = nodes.flatMap((owner) =>
    offersOf(tree, owner)
      .flatMap((offer) => (offer.kind === "group" ? optionsOf(offer) : offer))
      .map((offer) => ({ owner, offer })),
  );
  for (const stray of strays) {
    const found = places.toSorted(
      (a, b) => Number(b.owner === stray.parent) - Number(a.owner === stray.parent),
    );
    const home =
      found.find(
        ({ offer }) => offer.uid === stray.uid && (offer.taken.length === 0 || offer.definition.minCount > 0),
      ) ?? found.find(({ offer }) => offer.name === stray.name && offer.taken.length === 0);
    if (!home) continue;
    const { uid, group, within, taken } = home.offer;
    const rebuilt = (node: ArmyNode): BuiltItem =>
      itemOf(node, [
        // One that is compulsory there has been filled in, and gives way to the player's own.
        ...node.options
          .filter((option, at) => option !== stray && !(node === home.owner && taken.includes(at)))
          .map(rebuilt),
        ...(node === home.owner ? [{ ...itemOf(stray), uid, group, within }] : []),
      ]);
    return rebuilt(unit);
  }
  return undefined;
}

function followed(item: BuiltItem, ruleset: Ruleset, moves = 0): BuiltItem {
  const tree = evaluate({ units: [item] }, ruleset);
  const [unit] = tree.units;
  const moved = unit && moves < MOST_MOVES && withOneMoved(tree, unit);
  return moved ? followed(moved, ruleset, moves + 1) : unit ? itemOf(unit) : item;
}

/** The same army, as another revision or a fuller copy of the ruleset has it. */
export function under(army: BuiltArmy, ruleset: Ruleset): BuiltArmy {
  const { uid, revision, name } = ruleset;
  const units = army.units.map(({ key, item }) => ({ key, item: followed(item, ruleset) }));
  return { ...army, ruleset: { uid, revision, name }, units };
}
