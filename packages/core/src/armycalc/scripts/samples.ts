import type { SelectedItem } from "../army/selection.ts";
import { type Choice, eachChoice, type Unit } from "../ruleset/model.ts";

/** A large ruleset is tried as several armies, since no honest script is written for thousands of units at once. */
const ITEMS_PER_ARMY: number = 1000;

/** An army on which scripts are tried. */
export interface Sample {
  readonly units: readonly Unit[];
  readonly items: readonly SelectedItem[];
}

/** An empty army, then armies that between them hold every unit and option. */
export function* fullSamples(all: readonly Unit[]): Generator<Sample> {
  yield { units: [], items: [] };
  let units: Unit[] = [];
  let items = 0;
  for (const unit of all) {
    units.push(unit);
    items += 1;
    eachChoice(unit.options, () => {
      items += 1;
    });
    if (items < ITEMS_PER_ARMY && unit !== all.at(-1)) continue;
    yield { units, items: units.map(whole) };
    units = [];
    items = 0;
  }
}

function whole(part: Unit | Choice): SelectedItem {
  return { uid: part.uid, isGroup: part.kind === "group", options: part.options.map(whole) };
}
