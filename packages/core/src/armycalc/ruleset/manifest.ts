import type { RulesetManifest } from "../../report/subject.ts";
import { playableFactions } from "./factions.ts";
import { eachChoice, type Ruleset, type Script } from "./model.ts";

export function rulesetManifest(ruleset: Ruleset, sha256: string): RulesetManifest {
  const { uid, revision, name, author, description, defaultArmyName, defaultArmySize, displayFields } =
    ruleset;
  const { md5, uploadedMd5, validators, displays, units, thumbnails } = ruleset;
  const info = { uid, revision, name, author, description, defaultArmyName, defaultArmySize, displayFields };
  const factions = ruleset.factions && playableFactions(ruleset).map(({ id, name }) => ({ id, name }));
  let options = 0;
  for (const unit of units) {
    eachChoice(unit.options, (choice) => {
      if (choice.kind === "option") options += 1;
    });
  }
  const scripts = [...summarised("validator", validators), ...summarised("display", displays)];
  return {
    ...info,
    md5,
    ...(uploadedMd5 && { uploadedMd5 }),
    sha256,
    scripts,
    counts: { units: units.length, options },
    ...(factions && { factions }),
    thumbnails,
  };
}

function summarised(kind: "validator" | "display", scripts: readonly Script[]): RulesetManifest["scripts"] {
  return scripts.map(({ name, path, source, isDefault }, index) => {
    const runsUnasked = index === 0 && (kind === "validator" || isDefault);
    return { kind, name, path, default: runsUnasked, present: source !== null };
  });
}
