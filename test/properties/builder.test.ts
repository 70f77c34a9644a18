// The builder never writes an army out to judge it, so here its tree is held to what a server makes of its file.

import { signal } from "@preact/signals";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkPath } from "#cli/input.ts";
import { closedUnit, newUnit, offersOf } from "#core/browser.ts";
import { checkArmy, readArmy, writeArmy } from "#core/index.ts";
import { nodeRunner } from "#core/lua/node-runner.ts";
import { ROOT } from "#test/command.ts";
import { checkRuleset, gameFile } from "#test/rulesets.ts";
import {
  addressOf,
  addUnit,
  armyFrom,
  duplicateUnit,
  removeUnit,
  replacing,
  selectionFor,
  setting,
  swapUnits,
} from "../../packages/web/src/builder/army.ts";
import { Workbench } from "../../packages/web/src/builder/workbench.ts";
import { holds, trees, unitsOf } from "./generated.ts";

const [sheets, scripted] = await Promise.all(
  ["sheets", "ruleset"].map(async (name) => (await checkPath(`${ROOT}examples/${name}`)).contents.ruleset),
);
const rules = gameFile(
  { rule: "at most", what: { army: true }, measure: "percent", number: 20 },
  { rule: "at most", what: { army: true }, each: true, measure: "models", number: 12 },
  { rule: "at least", what: { army: true }, measure: "times", number: 1, per: 400 },
);
const games = fc.oneof(fc.constant(sheets), fc.constant(scripted), trees);
const rulesetOf = async (game) =>
  game.uid
    ? game
    : (await checkRuleset({ units: unitsOf(game), files: rules }, { trial: false })).contents.ruleset;

const benchFor = (ruleset, changes = {}) =>
  new Workbench(
    { ...armyFrom({ units: [] }, ruleset), ...changes },
    { ruleset: signal(ruleset) },
    nodeRunner,
  );
const nodesOf = (nodes) => nodes.flatMap((node) => [node, ...nodesOf(node.options)]);
const optionsIn = (offers) =>
  offers.flatMap((offer) => (offer.kind === "group" ? optionsIn(offer.offers) : offer));
const oneOf = (all, number) => all[number % all.length];

/** Each takes two random numbers. */
const TAPS = {
  add: (bench, a) => bench.edit(addUnit(bench.army.value, oneOf(bench.ruleset.value.units, a))),
  duplicate: (bench, a) => bench.edit(duplicateUnit(bench.army.value, oneOf(bench.army.value.units, a)?.key)),
  remove: (bench, a) => bench.edit(removeUnit(bench.army.value, oneOf(bench.army.value.units, a)?.key)),
  swap: (bench, ...both) =>
    bench.edit(swapUnits(bench.army.value, ...both.map((each) => oneOf(bench.army.value.units, each)?.key))),
  resize: (bench, a) => bench.edit({ ...bench.army.value, size: a * 10 }),
  undo: (bench) => bench.undo(),
  count: (bench, a, b) => change(bench, a, () => setting({ count: b % 14 })),
  name: (bench, a, b) => change(bench, a, () => setting({ nickname: oneOf([" Old Salt ", " ", "<&>"], b) })),
  drop: (bench, a, b) => change(bench, a, (node) => replacing([b % (node.options.length + 1)])),
  take: (bench, a, b) =>
    change(bench, a, (node) => replacing([], oneOf(optionsIn(offersOf(bench.tree.value, node)), b)?.start)),
  stray: (bench, a) => change(bench, a, () => replacing([], { uid: "gone" })),
};
function change(bench, number, changeFor) {
  const node = oneOf(nodesOf(bench.tree.value.units), number);
  if (node) bench.change(addressOf(bench.army.value, node), changeFor(node));
}
const taps = fc.array(
  fc.tuple(fc.constantFrom("add", "add", "take", "take", ...Object.keys(TAPS)), fc.nat(99), fc.nat(99)),
  { minLength: 4, maxLength: 25 },
);

test("after any edits, the builder's tree and the server's report agree in points and findings", () => {
  const seen = new Set();
  const said = ({ code, message, path }) => [code, message, path];
  return holds(80, games, taps, async (game, edits) => {
    const ruleset = await rulesetOf(game);
    const bench = benchFor(ruleset);
    for (const [tap, ...numbers] of edits) TAPS[tap](bench, ...numbers);
    await bench.judge();
    const twa = Buffer.from(writeArmy(selectionFor(bench.army.value), ruleset));
    const { report } = await checkArmy(readArmy("army.twa", twa), ruleset);
    const own = bench.judgement.value.checked.report;
    expect(bench.tree.value.points).toBe(report.army.points);
    expect([own.valid, own.army, own.findings.map(said)]).toEqual([
      report.valid,
      report.army,
      report.findings.map(said),
    ]);
    for (const { code } of report.findings) seen.add(code);
  }).then(() =>
    expect([...seen]).toEqual(
      expect.arrayContaining([
        "army.broken-rule",
        "army.count-out-of-limits",
        "army.unknown-uid",
        "script.error",
      ]),
    ),
  );
});

test("in an army that breaks no cap, an offer is closed just if taking it would break one", () => {
  const capped = { ...sheets, rules: sheets.rules.filter(({ rule }) => rule !== "at least") };
  const isBroken = (bench) => bench.remarks.value.some(({ finding }) => finding.code === "army.broken-rule");
  let closed = 0;
  return holds(40, taps, async (edits) => {
    const bench = benchFor(capped);
    for (const [tap, ...numbers] of edits) {
      TAPS[tap](bench, ...numbers);
      if (isBroken(bench)) bench.undo();
    }
    if (isBroken(bench)) return;
    const [army, tree] = [bench.army.value, bench.tree.value];
    const expectAfter = (reason, tap) => {
      tap();
      expect(isBroken(bench)).toBe(reason !== undefined);
      closed += Number(reason !== undefined);
      bench.undo();
    };
    for (const unit of capped.units)
      expectAfter(closedUnit(tree, unit, newUnit(unit)), () => bench.edit(addUnit(army, unit)));
    for (const node of nodesOf(tree.units))
      for (const offer of optionsIn(offersOf(tree, node)).filter(({ fits }) => fits))
        expectAfter(offer.closed, () => bench.change(addressOf(army, node), replacing([], offer.start)));
  }).then(() => expect(closed).toBeGreaterThan(20));
});

test.each(Object.keys(TAPS))(
  "%s evaluates the army once, for its price, its findings and its validator",
  async (tap) => {
    let evaluations = 0;
    // An army with no name asks for this at each evaluation.
    const ruleset = Object.defineProperty({ ...scripted }, "defaultArmyName", {
      get: () => `Army ${++evaluations}`,
    });
    const bench = benchFor(ruleset, { name: "" });
    bench.remarks.subscribe(() => undefined);
    for (const unit of [0, 1]) TAPS.add(bench, unit);
    await bench.judge();
    evaluations = 0;
    TAPS[tap](bench, 0, 1);
    await bench.judge();
    expect([evaluations, bench.judgement.value.checked.army.points]).toEqual([1, bench.tree.value.points]);
  },
);
