import { LIMITS } from "../../limits.ts";
import type { ScriptMessage, ScriptRunner } from "../../lua/job.ts";
import { type Army, pointerTo, pricedThrough } from "../army/tree.ts";
import type { Script } from "../ruleset/model.ts";
import { armyData, fitsInLua } from "./army-data.ts";
import { jobOf, placesIn } from "./job.ts";

/**
 * Runs a validator, and adds what it says to the army's findings. Nothing if it did not run. `milliseconds` is below
 * the cap only in a batch.
 */
export async function runValidator(
  script: Script,
  army: Army,
  runner: ScriptRunner | null,
  milliseconds: number,
): Promise<{ messages: readonly ScriptMessage[]; failed: boolean } | undefined> {
  const [{ path: file, source }, { findings, subjects }] = [script, army];
  if (source === null) return void findings.add("script.missing", { file }, { file });
  if (!runner) return void findings.add("script.not-run", {});
  if (!fitsInLua(army)) return void findings.add("army.too-large", { cause: "lua" });
  const { messages, failure } = await runner(jobOf(script, army.ruleset, armyData(army), milliseconds));
  const placeOf = placesIn(script, army.ruleset);
  const nodes = messages.some(({ subject }) => subject) ? pricedThrough(army.units) : [];
  for (const { severity, text, line, subject = 0 } of messages) {
    const node = nodes[subject - 1];
    const finding = findings.add(`script.${severity}`, { text }, () => ({
      ...placeOf(line),
      path: node && pointerTo(node),
    }));
    if (finding && node) subjects.set(finding, [node]);
  }
  const place = placeOf(failure?.line);
  if (failure?.cause === "time" && milliseconds < LIMITS.scriptMilliseconds)
    findings.add("script.out-of-time", { file }, place);
  else if (failure)
    findings.add(
      failure.cause === "error" ? "script.failed" : "script.overran",
      { ...place, reason: failure.text },
      place,
    );
  return { messages, failed: failure !== undefined };
}
