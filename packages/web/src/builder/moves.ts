// A revision can rename a group, or move an option to another group or from under another option.
// Another faction may be offered a namesake of an option, in place of the one that was taken.

import { type Army, type ArmyNode, evaluate, isUnknown, offersOf, type Ruleset } from "#core/browser.ts";
import { type BuiltArmy, type BuiltItem, factionOf, itemOf, selectionFor, settled } from "./army.ts";
import { optionsUnder } from "./controls.ts";

const MOST_MOVES: number = 200;

function nodesOf(node: ArmyNode): ArmyNode[] {
  return [node, ...node.options.flatMap(nodesOf)];
}

function isInPlace(node: ArmyNode): boolean {
  return !node.parent || (!isUnknown(node) && !node.definition?.isWithheld && isInPlace(node.parent));
}

/** The unit with one option, which is no longer offered in its place, put where it is. Nothing if there is none. */
function withOneMoved(tree: Army, unit: ArmyNode): BuiltItem | undefined {
  const nodes = nodesOf(unit);
  const strays = nodes.filter((node) => node.parent && !isInPlace(node));
  if (strays.length === 0) return undefined;
  const places = nodes.filter(isInPlace).flatMap((owner) =>
    offersOf(tree, owner)
      .flatMap(optionsUnder)
      .filter(({ definition }) => !definition.isWithheld)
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

/** Each round moves one option in every unit. The army is evaluated whole, since one unit can change another. */
function followed(army: BuiltArmy, ruleset: Ruleset, moves = 0): BuiltArmy {
  const tree = evaluate(selectionFor(army), ruleset);
  const moved = moves < MOST_MOVES ? tree.units.map((unit) => withOneMoved(tree, unit)) : [];
  if (!moved.some(Boolean)) return { ...settled(army, tree), faction: factionOf(tree) };
  const units = army.units.map((entry, at) => ({ ...entry, item: moved[at] ?? entry.item }));
  return followed({ ...army, units }, ruleset, moves + 1);
}

/** The same army, as another revision or another faction has it. */
export function under(army: BuiltArmy, ruleset: Ruleset, faction: BuiltArmy["faction"]): BuiltArmy {
  const { uid, revision, name } = ruleset;
  return followed({ ...army, ruleset: { uid, revision, name }, faction }, ruleset);
}
