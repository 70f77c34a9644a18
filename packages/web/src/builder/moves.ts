// A revision can rename a group, or move an option to another group or from under another option.

import { type OfferingItem, type OptionOffer, priceArmy, type Ruleset } from "#core/browser.ts";
import { type Army, type Item, settled } from "./army.ts";
import { optionsOf } from "./controls.ts";

const MOST_MOVES: number = 200;

interface Node {
  readonly item: Item;
  readonly priced: OfferingItem | undefined;
  readonly parent?: Item;
}

function nodesOf(item: Item, priced: OfferingItem | undefined, parent?: Item): Node[] {
  return [
    { item, priced, parent },
    ...item.options.flatMap((option, at) => nodesOf(option, priced?.options[at], item)),
  ];
}

function offersOf({ priced }: Node): OptionOffer[] {
  return priced?.offers().flatMap((offer) => (offer.kind === "group" ? optionsOf(offer) : offer)) ?? [];
}

/** The unit with one option, which is no longer offered in its place, put where it is. Nothing if there is none. */
function withOneMoved(unit: Item, ruleset: Ruleset): Item | undefined {
  const nodes = nodesOf(unit, priceArmy({ units: [unit] }, ruleset).units[0]);
  const strays = nodes.filter(({ priced, parent }) => parent && priced?.unknown);
  if (strays.length === 0) return undefined;
  const places = nodes.flatMap((owner) => offersOf(owner).map((offer) => ({ owner: owner.item, offer })));
  for (const { item: stray, parent } of strays) {
    const isOwn = ({ owner }: (typeof places)[number]): number => Number(owner === parent);
    const found = places.toSorted((a, b) => isOwn(b) - isOwn(a));
    const home =
      found.find(
        ({ offer }) => offer.uid === stray.uid && (offer.taken.length === 0 || offer.definition.minCount > 0),
      ) ?? found.find(({ offer }) => offer.name === stray.name && offer.taken.length === 0);
    if (!home) continue;
    const { uid, group, within, taken } = home.offer;
    const rebuilt = (item: Item): Item => ({
      ...item,
      options: [
        // One that is compulsory there has been filled in, and gives way to the player's own.
        ...item.options
          .filter((option, at) => option !== stray && !(item === home.owner && taken.includes(at)))
          .map(rebuilt),
        ...(item === home.owner ? [{ ...stray, uid, group, within }] : []),
      ],
    });
    return rebuilt(unit);
  }
  return undefined;
}

function followed(unit: Item, ruleset: Ruleset): Item {
  let item = settled(unit, ruleset);
  for (let moves = 0; moves < MOST_MOVES; moves++) {
    const moved = withOneMoved(item, ruleset);
    if (!moved) break;
    item = settled(moved, ruleset);
  }
  return item;
}

/** The same army, as another revision or a fuller copy of the ruleset has it. */
export function under(army: Army, ruleset: Ruleset): Army {
  const { uid, revision, name } = ruleset;
  const units = army.units.map(({ key, item }) => ({ key, item: followed(item, ruleset) }));
  return { ...army, ruleset: { uid, revision, name }, units };
}
