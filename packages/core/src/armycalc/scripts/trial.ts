import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import type { ScriptFailure, ScriptMessage, ScriptRunner } from "../../lua/job.ts";
import { Source } from "../../text/source.ts";
import { priced } from "../army/evaluate.ts";
import type { Ruleset, Script } from "../ruleset/model.ts";
import { partOf } from "../ruleset/naming.ts";
import { armyData, fitsInLua } from "./army-data.ts";
import { jobOf, placesIn } from "./job.ts";
import type { Sample } from "./samples.ts";
import { fullSamples, oneUnitSamples } from "./samples.ts";

/** A run may take this long for nothing, so that a large ruleset is tried whole. The rest comes out of one budget. */
const FREE_MS: number = 100;
const BUDGET_MS: number = 3000;

/** So that a display script's handling of each list runs too. */
const SAMPLE_MESSAGES: readonly ScriptMessage[] = [
  { severity: "error", text: "An error." },
  { severity: "warning", text: "A warning." },
  { severity: "notice", text: "A notice." },
];

/** Runs each script on sample armies, so that a crash shows at upload and not at a player's table. */
export async function tryScripts(ruleset: Ruleset, runner: ScriptRunner, findings: Findings): Promise<void> {
  const waiting = new Map<string, Script>();
  for (const script of [...ruleset.validators, ...ruleset.displays]) {
    if (script.source !== null && !waiting.has(script.path)) waiting.set(script.path, script);
  }
  const trial = new Trial(ruleset, runner, performance.now() + LIMITS.trialMilliseconds);
  for (const sample of fullSamples(ruleset.units)) {
    if (waiting.size === 0) return;
    const data = trial.dataOf(sample);
    if (data === undefined) {
      findings.add("ruleset.trial-incomplete", { cause: "size", units: sample.units.map(partOf) });
      continue;
    }
    for (const script of waiting.values()) {
      const { path } = script;
      if (trial.isOver) {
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
      const failures = isFirst ? await trial.failuresOnAll(script) : 0;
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
class Trial {
  readonly #ruleset: Ruleset;
  readonly #runner: ScriptRunner;
  readonly #deadline: number;
  #budget: number = BUDGET_MS;

  constructor(ruleset: Ruleset, runner: ScriptRunner, deadline: number) {
    this.#ruleset = ruleset;
    this.#runner = runner;
    this.#deadline = deadline;
  }

  get isOver(): boolean {
    return this.#budget < 0 || performance.now() > this.#deadline;
  }

  /** Nothing if the sample is past the limits on armies. */
  dataOf({ items }: Sample): string | undefined {
    const army = priced({ units: items }, this.#ruleset);
    return army.isPriced && fitsInLua(army)
      ? armyData(army, items.length > 0 ? SAMPLE_MESSAGES : [])
      : undefined;
  }

  async failureOf(script: Script, data: string): Promise<ScriptFailure | undefined> {
    const started = performance.now();
    const { failure } = await this.#runner({ ...jobOf(script, this.#ruleset, data), sharesData: true });
    this.#budget -= Math.max(0, performance.now() - started - FREE_MS);
    return failure;
  }

  /** For a script that fails on the empty army: on how many it fails, with a budget of their own. 0 if one passes. */
  async failuresOnAll(script: Script): Promise<number> {
    const own = new Trial(this.#ruleset, this.#runner, this.#deadline);
    const { units } = this.#ruleset;
    const [, ...full] = fullSamples(units);
    let failures = 1;
    for (const sample of [...full.slice(0, 1), ...oneUnitSamples(units), ...full.slice(1)]) {
      if (own.isOver) break;
      const data = own.dataOf(sample);
      if (data === undefined) continue;
      if (!(await own.failureOf(script, data))) return 0;
      failures += 1;
    }
    return failures > 1 ? failures : 0;
  }
}
