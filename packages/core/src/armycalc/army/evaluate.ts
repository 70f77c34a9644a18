import Big from "big.js";
import { Findings } from "../../findings/findings.ts";
import { Pointed } from "../../findings/place.ts";
import { Halt } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import { rulesFor } from "../ruleset/factions.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import type { Ruleset } from "../ruleset/model.ts";
import { doubtOver } from "../ruleset/numbers.ts";
import { Adapter } from "./adapt.ts";
import { checkItems } from "./check-items.ts";
import { checkRules } from "./check-rules.ts";
import { chooseFaction } from "./choose-faction.ts";
import { Grower, unpricedNode } from "./grow.ts";
import { checkJoins } from "./joins.ts";
import { plus, price, toNumber, ZERO } from "./price.ts";
import { withoutSecrets } from "./secrets.ts";
import type { Selection } from "./selection.ts";
import type { Army } from "./tree.ts";

/** All of an army's check that runs no script. It is pure, and sees the whole army before it prices any of it. */
export function evaluate(selection: Selection, ruleset: Ruleset): Army {
  const army = priced(selection, selection.forOpponent ? withoutSecrets(ruleset) : ruleset);
  if (selection.forOpponent) army.findings.add("army.for-opponent", {});
  if (!army.isPriced || selection.forOpponent) return army;
  checkItems(army);
  checkJoins(army);
  checkSize(army);
  checkRules(army);
  return army;
}

/** With no finding, but on its faction or on a limit that it is past. */
export function priced(selection: Selection, ruleset: Ruleset): Army {
  const { size = ruleset.defaultArmySize, units: items } = selection;
  const name = selection.name?.trim() || ruleset.defaultArmyName;
  const findings = new Findings();
  const faction = chooseFaction(selection, ruleset, findings);
  const adapter = new Adapter(ruleset, faction, selection);
  const army = {
    selection,
    ruleset,
    faction,
    rules: rulesFor(ruleset, faction),
    adapt: adapter.unit.bind(adapter),
    name,
    size,
    findings,
    subjects: new Map(),
  };
  try {
    if (items.length > LIMITS.armyUnits)
      throw new Halt("army.too-large", { cause: "units", units: items.length });
    const grower = new Grower();
    const units = items.map((item, position) => {
      const unit = unitsByUid(ruleset).get(item.uid);
      return unit
        ? grower.node(adapter.unit(unit, item, position), item, undefined, position)
        : unpricedNode(item, undefined, position);
    });
    const total = units.reduce((sum, unit) => (unit.definition ? plus(sum, price(unit, unit)) : sum), ZERO);
    return { ...army, isPriced: true, units, points: toNumber(total) };
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    findings.raise({ ...error.fault, place: new Pointed(items[0]?.places?.uid, { path: "/units" }) });
    findings.stopHere();
    return {
      ...army,
      isPriced: false,
      units: items.map((item, position) => unpricedNode(item, undefined, position)),
      points: 0,
    };
  }
}

function checkSize({ selection: { file }, points, size, findings }: Army): void {
  const doubt = doubtOver(file?.sizeText);
  const place = file?.places.size ?? new Pointed(undefined, { path: "/size" });
  if (doubt) findings.add("army.ambiguous-size", doubt, place);
  else if (points > size)
    findings.add("army.over-size", { points, size, excess: new Big(points).minus(size).toNumber() }, place);
}
