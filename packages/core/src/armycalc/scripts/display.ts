import { baseName } from "../../archive/paths.ts";
import { Findings } from "../../findings/findings.ts";
import { TOO_LARGE_FOR_LUA } from "../../findings/words/army.ts";
import { faultOf } from "../../findings/words.ts";
import type { ScriptFailure, ScriptMessage, ScriptRunner } from "../../lua/job.ts";
import type { Picture } from "../../media/picture.ts";
import type { Army } from "../army/tree.ts";
import { thumbnailsByName } from "../ruleset/lookup.ts";
import type { Ruleset, Script } from "../ruleset/model.ts";
import { armyData, fitsInLua } from "./army-data.ts";
import { jobOf, placesIn } from "./job.ts";

/** What a display script wrote, or how it failed. */
export async function runDisplay(
  script: Script,
  army: Army,
  messages: readonly ScriptMessage[],
  runner: ScriptRunner,
): Promise<string | ScriptFailure> {
  if (script.source === null) return { cause: "error", text: "is not in the ruleset" };
  if (!fitsInLua(army)) return { cause: "error", text: `did not run: ${TOO_LARGE_FOR_LUA}` };
  const { output, failure } = await runner(jobOf(script, army.ruleset, armyData(army, messages)));
  return failure ?? (output.trim() ? output : { cause: "error", text: "wrote nothing with twPrint" });
}

export function displayFailed(script: Script, ruleset: Ruleset, failure: ScriptFailure): Findings {
  const place = placesIn(script, ruleset)(failure.line);
  return Findings.of(faultOf("script.display-failed", { ...place, reason: failure.text }, place));
}

/** By the name that a unit gives it, with or without the media folder before it. */
export function findPicture(ruleset: Ruleset, src: string): Picture | undefined {
  const byName = thumbnailsByName(ruleset);
  return (
    byName.get(src) ??
    (src.includes("//")
      ? undefined
      : (byName.get(src.slice(src.indexOf("/") + 1)) ?? byName.get(baseName(src))))
  );
}
