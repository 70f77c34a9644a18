// A unit as a faction offers it, before it is in any army.

import { Halt } from "../../findings/words.ts";
import { factionsById } from "../ruleset/factions.ts";
import type { Faction, PerModels } from "../ruleset/game-schema.ts";
import type { Part, Unit } from "../ruleset/model.ts";
import { type Adaptable, Adapter } from "./adapt.ts";
import type { SelectedItem } from "./selection.ts";
import { startOf } from "./starting.ts";

/** After the changes that then hold, and without what the faction withholds. One too large for any army is as it is listed. */
export function unitAsOffered(ruleset: Adaptable, faction: Faction | undefined, listed: Unit): Unit {
  try {
    const unit = new Adapter(ruleset, faction, { units: [] }).unit(listed);
    return unit === listed ? unit : settled(unit, faction !== undefined);
  } catch (error) {
    if (error instanceof Halt) return listed;
    throw error;
  }
}

/** A unit for a selection. With its ruleset and the id of the army's faction, it has only what that is offered, after changes. */
export function newUnit(unit: Unit, ruleset: Adaptable = { units: [unit] }, faction = ""): SelectedItem {
  return startOf(unitAsOffered(ruleset, factionsById(ruleset).get(faction), unit));
}

function settled<Settled extends Part>(part: Settled, hasFaction: boolean): Settled {
  return {
    ...part,
    factions: hasFaction ? undefined : part.factions,
    minPerModels: perModelsAfter(part, "min", part.minPerModels),
    maxPerModels: perModelsAfter(part, "max", part.maxPerModels),
    options: part.options.flatMap((choice) => (choice.isWithheld ? [] : settled(choice, hasFaction))),
  };
}

/** The last change that sets a limit decides whether that follows the size of the unit. */
function perModelsAfter(
  { alterations = [] }: Part,
  limit: "min" | "max",
  listed?: PerModels,
): PerModels | undefined {
  return alterations.reduce((before: PerModels | undefined, { change }) => {
    if (change.change !== limit || change.to === undefined) return before;
    return change.to && typeof change.to === "object" ? change.to : undefined;
  }, listed);
}
