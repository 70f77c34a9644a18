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

export async function runTest(
  { army, valid, points, says, validator }: ArmyTest,
  ruleset: Ruleset,
  runner: ScriptRunner,
): Promise<TestResult> {
  let printed = "";
  const hearing: ScriptRunner = async (job) => {
    const run = await runner({ ...job, host: job.host + print });
    printed += run.output;
    return run;
  };
  const { report } = await judge(readArmy(army.path, army.bytes), { ruleset }, { validator }, hearing);
  const errors = report.findings.filter(({ severity }) => severity === "error");
  const obstacle = report.army ? report.findings.find(({ code }) => UNJUDGED.test(code)) : errors[0];
  if (obstacle)
    return {
      report,
      printed,
      mismatches: [{ expected: "a verdict", actual: `none: ${clip(obstacle.message, 400)}` }],
    };
  const verdict = (isValid: boolean): string => (isValid ? "valid" : "not valid");
  const mismatches = [
    valid !== undefined &&
      valid !== report.valid && {
        expected: verdict(valid),
        actual: verdict(report.valid) + (errors[0] ? `: ${clip(errors[0].message, 400)}` : ""),
      },
    points !== undefined &&
      points !== report.army?.points && {
        expected: `${points} points`,
        actual: `${report.army?.points} points`,
      },
    ...says.map(
      (text) =>
        !report.findings.some(({ message }) => message.includes(text)) && {
          expected: `a finding that says ${quote(text)}`,
          actual:
            report.findings.length === 0
              ? "no finding"
              : `${plural(report.findings.length, "finding")}, and none says it`,
        },
    ),
  ];
  return { report, printed, mismatches: mismatches.filter((mismatch) => mismatch !== false) };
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
