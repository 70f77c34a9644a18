import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import type { ScriptFailure, ScriptMessage, ScriptRunner } from "../../lua/job.ts";
import { Source } from "../../text/source.ts";
import { priced } from "../army/evaluate.ts";
import type { Ruleset, Script } from "../ruleset/model.ts";
import { partOf } from "../ruleset/naming.ts";
import { armyData, definitionRow, fitsInLua } from "./army-data.ts";
import { jobOf, placesIn } from "./job.ts";
import { fullSamples, type Sample } from "./samples.ts";

/** A run may take this long for nothing, so that a large ruleset is tried whole. The rest comes out of one budget. */
const FREE_MS: number = 100;
const BUDGET_MS: number = 3000;

/** So that a display script's handling of each list runs too. */
const SAMPLE_MESSAGES: readonly ScriptMessage[] = [
  { severity: "error", text: "An error." },
  { severity: "warning", text: "A warning." },
  { severity: "notice", text: "A notice." },
];

interface Trial {
  readonly isOver: () => boolean;
  readonly failureOf: (script: Script, data: string) => Promise<ScriptFailure | undefined>;
}

/** Runs each script on sample armies, so that a crash shows at upload and not at a player's table. */
export async function tryScripts(ruleset: Ruleset, runner: ScriptRunner, findings: Findings): Promise<void> {
  const waiting = new Map<string, Script>();
  for (const script of [...ruleset.validators, ...ruleset.displays]) {
    if (script.source !== null && !waiting.has(script.path)) waiting.set(script.path, script);
  }
  const deadline = performance.now() + LIMITS.trialMilliseconds;
  const trial = trialOf(ruleset, runner, deadline);
  for (const sample of fullSamples(ruleset.units)) {
    if (waiting.size === 0) return;
    const data = dataOf(sample, ruleset);
    if (data === undefined) {
      findings.add("ruleset.trial-incomplete", { cause: "size", units: sample.units.map(partOf) });
      continue;
    }
    for (const script of waiting.values()) {
      const { path } = script;
      if (trial.isOver()) {
        findings.add("ruleset.trial-incomplete", { cause: "time", path }, { file: path });
        return;
      }
      const failure = await trial.failureOf(script, data);
      if (!failure) continue;
      waiting.delete(path);
      const { file, line } = placesIn(script, ruleset)(failure.line);
      const { source } = [script, ...(ruleset.modules ?? [])].find((each) => each.path === file) ?? script;
      const at = line ? new Source(file, source ?? "").lineSpot(line) : { file };
      // One that fails on a later sample has passed the first.
      const isFirst = ruleset.validators.includes(script) && sample.units.length === 0;
      const failures = isFirst ? await failuresOnAll(script, ruleset, trialOf(ruleset, runner, deadline)) : 0;
      const units =
        sample.units.length > 0 && sample.units.length === ruleset.units.length
          ? undefined
          : sample.units.map(partOf);
      const isDefault = script === ruleset.validators[0];
      const code = failures && isDefault ? "ruleset.validator-broken" : "ruleset.script-crash";
      findings.add(
        code,
        { script: script.name, isDefault, failures, units, limit: failure.cause, reason: failure.text },
        at,
      );
    }
  }
}

/** Runs scripts within one budget of time. */
function trialOf(ruleset: Ruleset, runner: ScriptRunner, deadline: number): Trial {
  let budget = BUDGET_MS;
  return {
    isOver: () => budget < 0 || performance.now() > deadline,
    async failureOf(script, data) {
      const started = performance.now();
      const { failure } = await runner({ ...jobOf(script, ruleset, data), sharesData: true });
      budget -= Math.max(0, performance.now() - started - FREE_MS);
      return failure;
    },
  };
}

/** Nothing if the sample is past the limits on armies. */
function dataOf({ items }: Sample, ruleset: Ruleset): string | undefined {
  const army = priced({ units: items }, ruleset);
  return army.isPriced && fitsInLua(army)
    ? // No other sample has these parts, so their rows are not kept.
      armyData(army, items.length > 0 ? SAMPLE_MESSAGES : [], (part) => definitionRow(ruleset, part))
    : undefined;
}

/** For a script that fails on the empty army: on how many it fails. 0 if one passes. */
async function failuresOnAll(script: Script, ruleset: Ruleset, trial: Trial): Promise<number> {
  const [, ...full] = fullSamples(ruleset.units);
  // Each unit alone, with only what is compulsory.
  const alone = ruleset.units.map((unit) => ({ units: [unit], items: [{ uid: unit.uid }] }));
  let failures = 1;
  for (const sample of [...full.slice(0, 1), ...alone, ...full.slice(1)]) {
    if (trial.isOver()) break;
    const data = dataOf(sample, ruleset);
    if (data === undefined) continue;
    if (!(await trial.failureOf(script, data))) return 0;
    failures += 1;
  }
  return failures > 1 ? failures : 0;
}
