import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import type { ScriptFailure, ScriptMessage, ScriptRunner } from "../../lua/job.ts";
import { quote } from "../../text/wording.ts";
import { placedItems } from "../army/placed.ts";
import type { PricedArmy } from "../army/priced.ts";
import type { Script } from "../ruleset/model.ts";
import { armyData, fitsInLua, TOO_LARGE_FOR_LUA } from "./army-data.ts";
import { jobOf, placesIn, type ScriptPlace } from "./job.ts";

/**
 * Runs a validator and turns what it says into findings. Nothing if it did not run. `milliseconds` is below the cap
 * only in a batch.
 */
export async function runValidator(
  script: Script,
  army: PricedArmy,
  runner: ScriptRunner | null,
  milliseconds: number,
  findings: Findings,
): Promise<{ messages: readonly ScriptMessage[]; failed: boolean } | undefined> {
  const { path: file, source } = script;
  if (source === null) {
    findings.add("script.missing", `The validator did not run: the ruleset lacks ${quote(file)}.`, { file });
    return undefined;
  }
  if (!runner) {
    findings.add("script.not-run", "The validator did not run, so the ruleset's own rules are not checked.");
    return undefined;
  }
  if (!fitsInLua(army)) {
    findings.add("army.too-large", `The validator did not run: ${TOO_LARGE_FOR_LUA}.`);
    return undefined;
  }
  const { messages, failure } = await runner(jobOf(script, army.ruleset, armyData(army), milliseconds));
  const placeOf = placesIn(script, army.ruleset);
  const items = messages.some(({ subject }) => subject) ? placedItems(army) : [];
  for (const { severity, text, line, subject = 0 } of messages)
    findings.add(
      `script.${severity}`,
      text,
      () => ({ ...placeOf(line), path: items[subject - 1]?.path() }),
      null,
    );
  if (failure?.cause === "time" && milliseconds < LIMITS.scriptMilliseconds) {
    findings.add(
      "script.out-of-time",
      `The validator ${quote(file)} was still running when this army's share of the batch's limit of ${LIMITS.batchMilliseconds / 1000} s ran out.`,
      placeOf(failure.line),
    );
  } else if (failure) {
    findings.add(
      failure.cause === "error" ? "script.failed" : "script.overran",
      blame("validator", placeOf(failure.line), failure),
      placeOf(failure.line),
    );
  }
  return { messages, failed: failure !== undefined };
}

export function blame(kind: string, { file, line }: ScriptPlace, { text }: ScriptFailure): string {
  return `The ruleset's ${kind} script ${quote(file)}${line ? `, at line ${line},` : ""} ${text}.`;
}
