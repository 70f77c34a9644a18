import { Findings } from "../findings/findings.ts";
import type { Args } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";
import type { ScriptMessage, ScriptRunner } from "../lua/job.ts";
import { makeReport, type Report } from "../report/report.ts";
import type { Validation } from "../report/verdict.ts";
import { armyReport } from "./army/army-report.ts";
import { checkAllowed, checkClaims, onTerms, type Terms } from "./army/check-claims.ts";
import { chooseScripts, type ScriptNames } from "./army/choose-scripts.ts";
import { evaluate } from "./army/evaluate.ts";
import type { ArmyReading } from "./army/selection.ts";
import type { Army } from "./army/tree.ts";
import { lostInJson, unreadOf } from "./army/unread.ts";
import type { Ruleset, Script } from "./ruleset/model.ts";
import { runValidator } from "./scripts/validator.ts";

export interface ArmyOptions extends Terms, ScriptNames {
  /** Less than the usual cap, for a batch that shares out its time. */
  readonly scriptMilliseconds?: number;
}

/** An army that could be priced, valid or not. Its `subjects` include those of its validator. */
export interface JudgedArmy {
  readonly report: Report;
  readonly army: Army;
  /** The errors that a .twa of it must carry. */
  readonly unread: readonly string[];
  /** What its rules and its validator said. */
  readonly messages: readonly ScriptMessage[];
  readonly display: Script | undefined;
}

export type CheckedArmy = JudgedArmy | { readonly report: Report; readonly army?: undefined };

/** The ruleset to judge by, with what its finder knows beside it; or why there is none. */
export type Found =
  | ({ readonly ruleset: Ruleset } & Terms)
  | { readonly ruleset?: undefined; readonly lack: Args<"army.ruleset-unavailable"> };

/**
 * The one way that an army's file gets a verdict. `runner` is null only for a caller that may not or cannot run a
 * script: an army that has a validator is then not valid, and the report says that it did not run.
 */
export async function judge(
  reading: ArmyReading,
  found: Found,
  options: ArmyOptions,
  runner: ScriptRunner | null,
): Promise<CheckedArmy> {
  const { source, draft } = reading;
  const findings = reading.findings.copy();
  if (draft && found.ruleset) {
    const terms = { ...found, ...options };
    if (checkClaims(draft, found.ruleset, terms, findings))
      return judgeEvaluated(evaluate(onTerms(draft, terms), found.ruleset), terms, runner, {
        ...reading,
        findings,
      });
  } else if (draft && !found.ruleset) {
    // A revision that was asked for has no place in the army.
    findings.add(
      "army.ruleset-unavailable",
      found.lack,
      found.lack.cause === "revision" ? undefined : draft.file.places.uid,
    );
  }
  return { report: makeReport("army", source, findings) };
}

/** Runs the validator. `reading` has what was found before the army was evaluated. */
export async function judgeEvaluated(
  evaluated: Army,
  options: ArmyOptions,
  runner: ScriptRunner | null,
  reading: ArmyReading = { source: "", findings: new Findings() },
): Promise<CheckedArmy> {
  const { source } = reading;
  const findings = reading.findings.copy();
  const scripts = chooseScripts(evaluated.ruleset, options, findings);
  if (scripts) findings.absorb(evaluated.findings);
  if (!scripts || !evaluated.isPriced) return { report: makeReport("army", source, findings) };
  const { forOpponent } = evaluated.selection;
  const [validator, display] = [forOpponent ? undefined : scripts.validator, scripts.display];
  checkAllowed(evaluated, options, findings);
  const army = { ...evaluated, findings, subjects: new Map(evaluated.subjects) };
  const broken = [...evaluated.subjects.keys()].flatMap(({ code, severity, message }) =>
    code === "army.broken-rule" ? { severity, text: message } : [],
  );
  const run =
    validator &&
    (await runValidator(validator, army, runner, options.scriptMilliseconds ?? LIMITS.scriptMilliseconds));
  const validation: Validation | undefined = validator && {
    validator: validator.name,
    ...(validator.path !== army.ruleset.validators[0]?.path && { validatorChosen: true }),
    ...(!run && { validatorRan: false }),
    ...(run?.failed && { validatorFailed: true }),
  };
  const unread = unreadOf(reading);
  const notInJson = [...unread, ...lostInJson(army.units)];
  const standing = {
    ...validation,
    ...(forOpponent && { forOpponent }),
    ...(notInJson.length > 0 && { unread: notInJson }),
  };
  const report = makeReport("army", source, findings, { army: armyReport(army, standing) });
  return { report, army, unread, messages: [...broken, ...(run?.messages ?? [])], display };
}
