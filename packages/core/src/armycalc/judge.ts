import { LIMITS } from "../limits.ts";
import type { ScriptMessage, ScriptRunner } from "../lua/job.ts";
import type { Report } from "../report/report.ts";
import { makeReport } from "../report/report.ts";
import type { Validation } from "../report/verdict.ts";
import { armyReport } from "./army/army-report.ts";
import { assessArmy } from "./army/assess.ts";
import type { Terms } from "./army/check-claims.ts";
import type { ScriptNames } from "./army/choose-scripts.ts";
import type { ArmyReading, Draft } from "./army/draft.ts";
import type { PricedArmy } from "./army/priced.ts";
import { lostInJson, unreadOf } from "./army/unread.ts";
import type { Ruleset, Script } from "./ruleset/model.ts";
import { runValidator } from "./scripts/validator.ts";

export interface ArmyOptions extends Terms, ScriptNames {
  /** Less than the usual cap, for a batch that shares out its time. */
  readonly scriptMilliseconds?: number;
}

/** An army that could be priced, valid or not. */
export interface JudgedArmy {
  readonly report: Report;
  readonly army: PricedArmy;
  readonly draft: Draft;
  readonly messages: readonly ScriptMessage[];
  readonly display: Script | undefined;
}

export type CheckedArmy = JudgedArmy | { readonly report: Report; readonly army?: undefined };

/** The ruleset to judge by, with what its finder knows beside it; or why there is none. */
export type Found = ({ readonly ruleset: Ruleset } & Terms) | Unfound;

interface Unfound {
  readonly ruleset?: undefined;
  readonly reason: string;
  readonly hint?: string;
  /** The cause is in what was asked for, and has no place in the army. */
  readonly isOfTerms?: boolean;
}

/**
 * The one way that an army gets a verdict. `runner` is null only for a caller that may not or cannot run a
 * script: an army that has a validator is then not valid, and the report says that it did not run.
 */
export async function judge(
  reading: ArmyReading,
  found: Found,
  options: ArmyOptions,
  runner: ScriptRunner | null,
): Promise<CheckedArmy> {
  if (!found.ruleset) return { report: reportWithoutRuleset(reading, found) };
  const { ruleset, ...terms } = found;
  const assessed = assessArmy(reading, ruleset, { ...terms, ...options });
  const { army, findings } = assessed;
  if (!army) return { report: makeReport("army", reading.source, findings) };
  const { draft, validator, display } = assessed;
  const { scriptMilliseconds = LIMITS.scriptMilliseconds } = options;
  const run = validator && (await runValidator(validator, army, runner, scriptMilliseconds, findings));
  const validation: Validation | undefined = validator && {
    validator: validator.name,
    ...(validator.path !== ruleset.validators[0]?.path && { validatorChosen: true }),
    ...(!run && { validatorRan: false }),
    ...(run?.failed && { validatorFailed: true }),
  };
  const unread = unreadOf(reading);
  const notInJson = [...unread, ...lostInJson(army.units)];
  const standing = { ...validation, ...(notInJson.length > 0 && { unread: notInJson }) };
  const report = makeReport("army", reading.source, findings, { army: armyReport(army, standing) });
  return { report, army, draft: { ...draft, unread }, messages: run?.messages ?? [], display };
}

function reportWithoutRuleset(
  { source, findings, draft }: ArmyReading,
  { reason, hint, isOfTerms }: Unfound,
): Report {
  const all = findings.copy();
  if (draft) all.add("army.ruleset-unavailable", reason, isOfTerms ? undefined : draft.places.uid, hint);
  return makeReport("army", source, all);
}
