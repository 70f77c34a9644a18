import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import { armyData } from "../lua/army-data.ts";
import { runScript, type ScriptFailure, type ScriptMessage } from "../lua/run.ts";
import type { Script } from "../ruleset/model.ts";
import { quote } from "../text/wording.ts";
import type { PricedArmy } from "./priced.ts";

/** Runs a validator and turns what it says into findings. `milliseconds` is below the cap only in a batch. */
export async function runValidator(
  script: Script,
  army: PricedArmy,
  milliseconds: number,
  findings: Findings,
): Promise<readonly ScriptMessage[]> {
  const { path: file, source } = script;
  if (source === null) {
    findings.add("script.missing", `The validator did not run: the ruleset lacks ${quote(file)}.`, { file });
    return [];
  }
  const { messages, failure } = await runScript(source, armyData(army), milliseconds);
  for (const { severity, text, line } of messages)
    findings.add(`script.${severity}`, text, { file, line }, null);
  if (failure?.cause === "time" && milliseconds < LIMITS.scriptMilliseconds) {
    findings.add(
      "script.out-of-time",
      `The batch ran out of time while the validator ${quote(file)} was running.`,
      { file, line: failure.line },
    );
  } else if (failure) {
    findings.add(
      failure.cause === "error" ? "script.failed" : "script.overran",
      blame("validator", file, failure),
      { file, line: failure.line },
    );
  }
  return messages;
}

export function blame(kind: string, file: string, { line, text }: ScriptFailure): string {
  return `The ruleset's ${kind} script ${quote(file)}${line ? `, at line ${line},` : ""} ${text}.`;
}
