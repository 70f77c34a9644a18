// Runs the tests of muster.json.

import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import type { ScriptRunner } from "../lua/job.ts";
import type { Report } from "../report/report.ts";
import { clip, plural, quote } from "../text/wording.ts";
import { readArmy } from "./army/read.ts";
import { judge } from "./judge.ts";
import type { ArmyTest } from "./project.ts";
import type { Ruleset } from "./ruleset/model.ts";
import print from "./scripts/print.lua";

export interface Mismatch {
  readonly expected: string;
  readonly actual: string;
}

export interface TestResult {
  readonly report: Report;
  /** None if the test passes. */
  readonly mismatches: readonly Mismatch[];
  /** What the validator gave to print. */
  readonly printed: string;
}

/** An army that is not valid for one of these was never judged by the rules, so it can pass no test. */
const UNJUDGED: RegExp = /^script\.(failed|overran|missing)$/;

export async function runTest(test: ArmyTest, ruleset: Ruleset, runner: ScriptRunner): Promise<TestResult> {
  const { army, validator } = test;
  let printed = "";
  const hearing: ScriptRunner = async (job) => {
    const run = await runner({ ...job, host: job.host + print });
    printed += run.output;
    return run;
  };
  const { report } = await judge(readArmy(army.path, army.bytes), { ruleset }, { validator }, hearing);
  return { report, printed, mismatches: mismatchesOf(test, report) };
}

function mismatchesOf({ valid, points, says }: ArmyTest, report: Report): Mismatch[] {
  const { army, findings } = report;
  const error = findings.find(({ severity }) => severity === "error");
  const obstacle = army ? findings.find(({ code }) => UNJUDGED.test(code)) : error;
  if (obstacle) return [{ expected: "a verdict", actual: `none: ${clip(obstacle.message, 400)}` }];
  const mismatches: Mismatch[] = [];
  const verdict = (isValid: boolean): string => (isValid ? "valid" : "not valid");
  const reason = error ? `: ${clip(error.message, 400)}` : "";
  if (valid !== undefined && valid !== report.valid)
    mismatches.push({ expected: verdict(valid), actual: verdict(report.valid) + reason });
  if (points !== undefined && points !== army?.points)
    mismatches.push({ expected: `${points} points`, actual: `${army?.points} points` });
  const said =
    findings.length === 0 ? "no finding" : `${plural(findings.length, "finding")}, and none says it`;
  for (const text of says)
    if (!findings.some(({ message }) => message.includes(text)))
      mismatches.push({ expected: `a finding that says ${quote(text)}`, actual: said });
  return mismatches;
}

export async function checkTests(
  tests: readonly ArmyTest[],
  ruleset: Ruleset,
  runner: ScriptRunner,
  findings: Findings,
): Promise<void> {
  const deadline = performance.now() + LIMITS.testMilliseconds;
  for (const [index, test] of tests.entries()) {
    if (performance.now() > deadline) {
      findings.add("ruleset.tests-incomplete", { left: tests.length - index, tests: tests.length }, test.at);
      return;
    }
    for (const { expected, actual } of (await runTest(test, ruleset, runner)).mismatches)
      findings.add("ruleset.test-failed", { path: test.army.path, expected, actual }, test.at);
  }
}
