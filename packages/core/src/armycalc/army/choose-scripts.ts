import type { Findings } from "../../findings/findings.ts";
import { findScript } from "../ruleset/lookup.ts";
import type { Ruleset, Script } from "../ruleset/model.ts";

/** The name that asks for Muster's own layout, where a ruleset has a default display script. */
const BUILT_IN_DISPLAY: string = "builtin";

export interface ScriptNames {
  readonly validator?: string;
  readonly display?: string;
}

/** The scripts that were asked for, or the defaults. Nothing if a name is unknown. */
export function chooseScripts(
  { validators, displays }: Ruleset,
  options: ScriptNames,
  findings: Findings,
): { validator?: Script; display?: Script } | undefined {
  let allKnown = true;
  const choose = (
    kind: "validator" | "display",
    scripts: readonly Script[],
    name: string,
  ): Script | undefined => {
    const script = findScript(scripts, name);
    if (script || (name === "default" && scripts.length === 0)) return script;
    allKnown = false;
    findings.add("script.unknown", { kind, name, known: scripts.map((other) => other.name) });
    return undefined;
  };
  const { validator: validatorName, display: displayName } = options;
  const validator = validatorName ? choose("validator", validators, validatorName) : validators[0];
  if (displayName === BUILT_IN_DISPLAY) return allKnown ? { validator } : undefined;
  const display = displayName
    ? choose("display", displays, displayName)
    : displays.find((script) => script.isDefault);
  return allKnown ? { validator, display } : undefined;
}
