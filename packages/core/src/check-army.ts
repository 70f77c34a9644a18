import type { ArmyReading } from "./armycalc/army/selection.ts";
import type { ArmyOptions, CheckedArmy } from "./armycalc/judge.ts";
import { judge } from "./armycalc/judge.ts";
import type { Ruleset } from "./armycalc/ruleset/model.ts";
import { nodeRunner } from "./lua/node-runner.ts";

/** Judges an army by a ruleset, running its validator on this thread. */
export function checkArmy(
  reading: ArmyReading,
  ruleset: Ruleset,
  options: ArmyOptions = {},
): Promise<CheckedArmy> {
  return judge(reading, { ruleset }, options, nodeRunner);
}
