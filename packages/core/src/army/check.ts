import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import type { ScriptMessage } from "../lua/run.ts";
import { makeReport, type Report } from "../report/report.ts";
import { findScript } from "../ruleset/lookup.ts";
import type { Ruleset, Script } from "../ruleset/model.ts";
import { listed, quote } from "../text/wording.ts";
import { armyReport } from "./army-report.ts";
import { checkClaims, type Terms } from "./check-claims.ts";
import { checkSize } from "./check-limits.ts";
import type { Draft } from "./draft.ts";
import { priceUnits } from "./price.ts";
import type { PricedArmy } from "./priced.ts";
import type { ArmyReading } from "./read.ts";
import { runValidator } from "./validator.ts";

/** The name that asks for Muster's own layout, where a ruleset has a default display script. */
export const BUILT_IN_DISPLAY: string = "builtin";

export interface ArmyOptions extends Terms {
  readonly validator?: string;
  readonly display?: string;
  /** Less than the usual cap, for a batch that shares out its time. */
  readonly scriptMilliseconds?: number;
}

/** An army that could be priced, valid or not. */
export interface JudgedArmy {
  readonly report: Report;
  readonly army: PricedArmy;
  readonly draft: Draft;
  readonly messages: readonly ScriptMessage[];
  readonly display: Script | undefined;
}

export type CheckedArmy = JudgedArmy | { readonly report: Report; readonly army?: undefined };

export async function checkArmy(
  reading: ArmyReading,
  ruleset: Ruleset,
  options: ArmyOptions = {},
): Promise<CheckedArmy> {
  const { source, draft } = reading;
  const findings = reading.findings.copy();
  const scripts =
    draft && checkClaims(draft, ruleset, options, findings) && chooseScripts(ruleset, options, findings);
  const priced = scripts && priceUnits(draft.units, ruleset, findings);
  if (!priced) return { report: makeReport("army", source, findings) };

  const size = options.size ?? draft.size ?? ruleset.defaultArmySize;
  const army: PricedArmy = { name: draft.name ?? ruleset.defaultArmyName, size, ruleset, ...priced };
  checkSize(army, draft.places.size, findings);
  const { validator, display } = scripts;
  const messages = validator
    ? await runValidator(validator, army, options.scriptMilliseconds ?? LIMITS.scriptMilliseconds, findings)
    : [];
  return {
    report: makeReport("army", source, findings, { army: armyReport(army, validator?.name) }),
    army,
    draft,
    messages,
    display,
  };
}

/** The report on an army that has no ruleset to be checked against. */
export function reportWithoutRuleset({ source, findings, draft }: ArmyReading, reason: string): Report {
  const all = findings.copy();
  if (draft) all.add("army.ruleset-unavailable", reason, draft.places.uid);
  return makeReport("army", source, all);
}

function chooseScripts(
  { validators, displays }: Ruleset,
  options: ArmyOptions,
  findings: Findings,
): { validator?: Script; display?: Script } | undefined {
  let allKnown = true;
  const choose = (kind: string, scripts: readonly Script[], name: string): Script | undefined => {
    const script = findScript(scripts, name);
    if (script || (name === "default" && scripts.length === 0)) return script;
    allKnown = false;
    const known =
      scripts.length > 0 ? `It has ${listed(scripts.map((other) => quote(other.name)))}.` : "It has none.";
    findings.add("script.unknown", `The ruleset has no ${kind} called ${quote(name)}. ${known}`);
    return undefined;
  };
  const { validator: validatorName, display: displayName } = options;
  const validator = validatorName ? choose("validator", validators, validatorName) : validators[0];
  if (displayName === BUILT_IN_DISPLAY) return allKnown ? { validator } : undefined;
  const display = displayName
    ? choose("display script", displays, displayName)
    : displays.find((script) => script.isDefault);
  return allKnown ? { validator, display } : undefined;
}
