import type { Findings } from "../../findings/findings.ts";
import { Pointed } from "../../findings/place.ts";
import type { Ruleset, Script } from "../ruleset/model.ts";
import { doubtOver } from "../ruleset/numbers.ts";
import { checkClaims, type Terms } from "./check-claims.ts";
import { checkItems, checkSize } from "./check-items.ts";
import { chooseScripts, type ScriptNames } from "./choose-scripts.ts";
import type { ArmyReading, Draft } from "./draft.ts";
import { PastLimit, priceUnits } from "./price.ts";
import type { PricedArmy } from "./priced.ts";

export type Assessment =
  | {
      readonly findings: Findings;
      readonly army: PricedArmy;
      readonly draft: Draft;
      readonly validator?: Script;
      readonly display?: Script;
    }
  | { readonly findings: Findings; readonly army?: undefined };

/** All of an army's check that runs no script. */
export function assessArmy(reading: ArmyReading, ruleset: Ruleset, options: Terms & ScriptNames): Assessment {
  const { draft } = reading;
  const findings = reading.findings.copy();
  const scripts =
    draft && checkClaims(draft, ruleset, options, findings) && chooseScripts(ruleset, options, findings);
  if (!scripts) return { findings };
  const priced = priceUnits(draft.units, ruleset);
  if (priced instanceof PastLimit) {
    findings.add("army.too-large", priced.message, new Pointed(draft.units[0]?.at, { path: "/units" }));
    findings.stopHere();
    return { findings };
  }
  const size = options.size ?? draft.size ?? ruleset.defaultArmySize;
  const army: PricedArmy = { name: draft.name ?? ruleset.defaultArmyName, size, ruleset, ...priced };
  checkItems(army, findings);
  const doubt = options.size === undefined ? doubtOver(draft.sizeText) : undefined;
  if (doubt)
    findings.add("army.ambiguous-size", `The army's size ${doubt.text}`, draft.places.size, doubt.advice);
  else checkSize(army, draft.places.size, findings);
  return { findings, army, draft, ...scripts };
}
