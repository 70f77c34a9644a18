import type { RulesetManifest } from "../../report/subject.ts";
import { eachChoice, type Ruleset, type Script } from "./model.ts";

export function rulesetManifest(ruleset: Ruleset, sha256: string): RulesetManifest {
  const { validators, displays, modules: _modules, rules: _rules, units, thumbnails, ...info } = ruleset;
  let options = 0;
  for (const unit of units) {
    eachChoice(unit.options, (choice) => {
      if (choice.kind === "option") options += 1;
    });
  }
  const scripts = [...summarised("validator", validators), ...summarised("display", displays)];
  return { ...info, sha256, scripts, counts: { units: units.length, options }, thumbnails };
}

function summarised(kind: "validator" | "display", scripts: readonly Script[]): RulesetManifest["scripts"] {
  return scripts.map(({ name, path, source, isDefault }, index) => {
    const runsUnasked = index === 0 && (kind === "validator" || isDefault);
    return { kind, name, path, default: runsUnasked, present: source !== null };
  });
}
