import type { RulesetManifest } from "../../report/subject.ts";
import { eachChoice, type Ruleset, type Script } from "./model.ts";

type ScriptSummary = RulesetManifest["scripts"][number];

export function rulesetManifest(ruleset: Ruleset, sha256: string): RulesetManifest {
  const { validators, displays, modules: _modules, rules: _rules, units, thumbnails, ...info } = ruleset;
  let options = 0;
  for (const unit of units) {
    eachChoice(unit.options, (choice) => {
      if (choice.kind === "option") options += 1;
    });
  }
  const scripts = [
    ...validators.map((script, index) => summarise(script, "validator", index === 0)),
    ...displays.map((script, index) => summarise(script, "display", index === 0 && script.isDefault)),
  ];
  return { ...info, sha256, scripts, counts: { units: units.length, options }, thumbnails };
}

function summarise(
  { name, path, source }: Script,
  kind: ScriptSummary["kind"],
  isDefault: boolean,
): ScriptSummary {
  return { kind, name, path, default: isDefault, present: source !== null };
}
