// The list that an opponent may see.

import { indexed } from "../../indexed.ts";
import { type Choice, eachChoice, type Part, type Ruleset } from "../ruleset/model.ts";
import { type SelectedItem, type Selection, wordsOf } from "./selection.ts";
import { type Army, type ArmyNode, pricedAmong, wayOf } from "./tree.ts";

export const hasSecrets: (ruleset: Ruleset) => boolean = indexed(({ units }: Ruleset): boolean => {
  let found = false;
  for (const { options } of units)
    eachChoice(options, ({ isSecret = false }) => {
      found ||= isSecret;
    });
  return found;
});

/** A list for the opponent is priced by this, so that not even a compulsory secret is added to it. */
export const withoutSecrets: (ruleset: Ruleset) => Ruleset = indexed(
  (ruleset: Ruleset): Ruleset =>
    hasSecrets(ruleset) ? { ...ruleset, units: ruleset.units.map(open) } : ruleset,
);

function open<Open extends Part>(part: Open): Open {
  return {
    ...part,
    options: part.options.flatMap((choice): Choice | [] => (choice.isSecret ? [] : open(choice))),
  };
}

/** It is written afresh from the tree, so nothing else of the army's file comes along. */
export function listForOpponent({ name, size, ruleset, faction, units }: Army): Selection {
  return {
    name,
    size,
    ruleset: { uid: ruleset.uid, revision: ruleset.revision },
    faction: faction?.id,
    forOpponent: true,
    units: units.map((unit) => ({
      ...shown(unit),
      nickname: wordsOf(unit.selected).nickname,
      joins: unit.selected?.joins,
    })),
  };
}

/** An option that the ruleset lacks may be a secret of another revision. */
function shown(node: ArmyNode): SelectedItem {
  const options = pricedAmong(node.options).filter(
    ({ definition, groups }) => ![definition, ...groups].some(({ isSecret }) => isSecret),
  );
  return { uid: node.uid, count: node.count, ...wayOf(node), options: options.map(shown) };
}
