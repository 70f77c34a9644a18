import { baseName } from "../../archive/paths.ts";
import type { JudgedArmy } from "../../army/check.ts";
import { blame } from "../../army/validator.ts";
import { withDeadline } from "../../deadline.ts";
import { Findings } from "../../findings/findings.ts";
import { armyData } from "../../lua/army-data.ts";
import { runScript, type ScriptFailure } from "../../lua/run.ts";
import type { Picture } from "../../media/picture.ts";
import { amendReport } from "../../report/report.ts";
import { thumbnailsByName } from "../../ruleset/lookup.ts";
import type { Ruleset, Script } from "../../ruleset/model.ts";
import { reasonOf } from "../../text/wording.ts";
import { type Sanitised, sanitise } from "./sanitise.ts";

/** Markup can be made to parse and to match in quadratic time, so that work has a cap of its own. */
const CONVERSION_MS: number = 4000;

/** Runs a display script and converts what it writes. If that fails, the army comes back with a warning instead. */
export async function runDisplay<T>(
  judged: JudgedArmy,
  script: Script,
  convert: (sanitised: Sanitised) => T,
): Promise<{ shown: T } | { fallback: JudgedArmy }> {
  if (script.source === null)
    return displayFailed(judged, script, { cause: "error", text: "is not in the ruleset" });
  const { output, failure } = await runScript(script.source, armyData(judged.army, judged.messages));
  if (failure) return displayFailed(judged, script, failure);
  if (output.trim() === "")
    return displayFailed(judged, script, { cause: "error", text: "wrote nothing with twPrint" });
  try {
    return {
      shown: withDeadline(CONVERSION_MS, () =>
        convert(sanitise(output, (src) => findPicture(judged.army.ruleset, src))),
      ),
    };
  } catch (error) {
    return displayFailed(judged, script, {
      cause: "error",
      text: `wrote markup that could not be converted (${reasonOf(error)})`,
    });
  }
}

export function displayFailed(
  judged: JudgedArmy,
  { path }: Script,
  failure: ScriptFailure,
): { fallback: JudgedArmy } {
  const findings = Findings.ofOne(
    "script.display-failed",
    `${blame("display", path, failure)} The built-in layout is shown.`,
    {
      file: path,
      line: failure.line,
    },
  );
  return { fallback: { ...judged, report: amendReport(judged.report, findings) } };
}

/** By the name that a unit gives it, with or without the media folder before it. */
function findPicture(ruleset: Ruleset, src: string): Picture | undefined {
  const byName = thumbnailsByName(ruleset);
  return (
    byName.get(src) ??
    (src.includes("//")
      ? undefined
      : (byName.get(src.slice(src.indexOf("/") + 1)) ?? byName.get(baseName(src))))
  );
}
