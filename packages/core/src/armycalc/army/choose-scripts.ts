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
  const choose = (kind: "validator" | "display", scripts: readonly Script[]): Script | undefined | null => {
    const name = options[kind];
    if (!name) return scripts.find((script) => kind === "validator" || script.isDefault);
    const script = findScript(scripts, name);
    if (script || (name === "default" && scripts.length === 0)) return script;
    findings.add("script.unknown", { kind, name, known: scripts.map((other) => other.name) });
    return null;
  };
  const validator = choose("validator", validators);
  const display = options.display === BUILT_IN_DISPLAY ? undefined : choose("display", displays);
  return validator === null || display === null ? undefined : { validator, display };
}
