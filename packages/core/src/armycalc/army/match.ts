import { append } from "../../indexed.ts";
import { findChoice } from "../ruleset/find-choice.ts";
import type { Choice, Option, Unit } from "../ruleset/model.ts";
import type { Pick } from "./draft.ts";
import type { Stray } from "./priced.ts";

/** An army's picks, by what holds their choice and by its position there. */
export type Picked = Map<Unit | Choice, Map<number, Pick[]>>;

/** Finds the choice that each pick names, and notes those that name none or several. */
export function match(
  picks: readonly Pick[],
  owner: Unit | Option,
  parent: Unit | Choice,
  picked: Picked,
  strays: Stray[],
  groups: readonly string[] = [],
): void {
  for (const pick of picks) {
    if (pick.isGroup && !pick.uid) {
      match(pick.picks, owner, parent, picked, strays, groups);
      continue;
    }
    const found = choiceFor(pick, owner, parent);
    if (!found || (pick.isGroup && found.choice.kind === "option")) {
      strays.push({ fault: "unknown", pick, parent, groups });
      continue;
    }
    const { choice, holder, position, ambiguous } = found;
    if (ambiguous) strays.push({ fault: "ambiguous", pick, parent, groups });
    const beside = picked.get(holder) ?? new Map<number, Pick[]>();
    picked.set(holder, beside);
    append(beside, position, pick);
    if (choice.kind === "group") match(pick.picks, owner, choice, picked, strays, [...groups, pick.uid]);
  }
}

/** A group can be written as an option that holds others. One that holds none means its namesake inside, and cannot be counted. */
function choiceFor(pick: Pick, owner: Unit | Option, parent: Unit | Choice): ReturnType<typeof findChoice> {
  const found = findChoice(owner, parent, pick.uid);
  if (found?.choice.kind !== "group" || pick.isGroup || pick.picks.length > 0 || pick.count === 0)
    return found;
  const inner = findChoice(owner, found.choice, pick.uid);
  if (inner?.choice.kind === "option") return inner;
  return pick.count === undefined ? found : undefined;
}
