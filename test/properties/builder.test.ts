// The builder never writes an army out to judge it, so here its tree is held to what a server makes of its file.

import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkPath } from "#cli/input.ts";
import { catalogueOf, joinFault, offersOf, unitOffer, unitsByUid } from "#core/browser.ts";
import { excerptOf, factionsById, forFaction, outlineOf } from "#core/host/models.ts";
import { checkArmy, readArmy, writeArmy } from "#core/index.ts";
import { nodeRunner } from "#core/lua/node-runner.ts";
import { ROOT } from "#test/command.ts";
import { firstOf, shareOf } from "#test/quick.ts";
import { checkRuleset, gameFile } from "#test/rulesets.ts";
import {
  addressOf,
  addUnit,
  armyFrom,
  counting,
  duplicateUnit,
  joinUnit,
  removeUnit,
  replacing,
  resizing,
  selectionFor,
  setting,
  swapUnits,
} from "../../packages/web/src/builder/army.ts";
import { under } from "../../packages/web/src/builder/moves.ts";
import { LoadedRuleset } from "../../packages/web/src/builder/rules.ts";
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
const games = fc.oneof(fc.constant(sheets), fc.constant(sheets), fc.constant(scripted), trees);
const rulesetOf = async (game) =>
  game.uid
    ? game
    : (await checkRuleset({ units: unitsOf(game), files: rules }, { trial: false })).contents.ruleset;

/** The builder gets its ruleset in the parts that the API gives. */
async function benchFor(ruleset, changes = {}) {
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal("fetch", (path) => {
    const { pathname, searchParams } = new URL(path, "http://muster.test");
    const faction = factionsById(ruleset).get(searchParams.get("faction"));
    const named = searchParams.getAll("unit").flatMap((uid) => unitsByUid(ruleset).get(uid) ?? []);
    const parts = {
      outline: { ...outlineOf(ruleset), bytes: 0 },
      units: faction ? forFaction(ruleset, faction) : ruleset,
      excerpt: excerptOf(ruleset, named),
    };
    return Response.json(parts[pathname.split("/").at(-1)], { headers: { "muster-version": "1" } });
  });
  const faction = ruleset.factions?.[0].id;
  const rules = await LoadedRuleset.open(ruleset.uid, ruleset.revision, [], "", faction);
  return new Workbench({ ...armyFrom({ faction, units: [] }, ruleset), ...changes }, rules, nodeRunner);
}
const offeredTo = ({ tree, ruleset }) =>
  catalogueOf(tree.value).units.map(({ uid }) => unitsByUid(ruleset.value).get(uid));
const add = (bench, unit) => bench.edit(addUnit(bench.army.value, unitOffer(bench.tree.value, unit).start));
const nodesOf = (nodes) => nodes.flatMap((node) => [node, ...nodesOf(node.options)]);
const optionsIn = (offers) =>
  offers.flatMap((offer) => (offer.kind === "group" ? optionsIn(offer.offers) : offer));
const oneOf = (all, number) => all[number % all.length];

/** Each takes two random numbers. */
const TAPS = {
  add: (bench, a) => add(bench, oneOf(offeredTo(bench), a)),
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
  models: (bench, a, b) => {
    const [tree, unit] = [bench.tree.value, oneOf(bench.tree.value.units, a)];
    if (unit) bench.change(addressOf(bench.army.value, unit), resizing(tree, unit, 1 + (b % 20)));
  },
  more: (bench, a, b) =>
    change(bench, a, (node) => {
      const offer = oneOf(optionsIn(offersOf(bench.tree.value, node)), b);
      return offer ? counting(node, offer, offer.taken[0] ?? -1, offer.count + 1) : setting({});
    }),
  join: (bench, ...both) =>
    bench.edit(joinUnit(bench.army.value, ...both.map((each) => oneOf(bench.army.value.units, each)?.key))),
};
async function changeFaction(bench, number) {
  const army = bench.army.value;
  const { id } = oneOf(bench.ruleset.value.factions ?? [{}], number);
  const { ruleset, faction } = await bench.rulesFor(army, army.ruleset.revision, id);
  bench.edit(under(army, ruleset.value, faction));
}
const STEPS = { ...TAPS, faction: changeFaction };
function change(bench, number, changeFor) {
  const node = oneOf(nodesOf(bench.tree.value.units), number);
  if (node) bench.change(addressOf(bench.army.value, node), changeFor(node));
}
const taps = fc.array(
  fc.tuple(fc.constantFrom("add", "add", "take", "take", ...Object.keys(STEPS)), fc.nat(99), fc.nat(99)),
  { minLength: 4, maxLength: 30, size: "max" },
);

test("after any edits, the builder's tree and the server's report agree in points and findings", () => {
  const seen = new Set();
  const said = ({ code, message, path }) => [code, message, path];
  return holds(120, games, taps, async (game, edits) => {
    const ruleset = await rulesetOf(game);
    const bench = await benchFor(ruleset);
    for (const [tap, ...numbers] of edits) await STEPS[tap](bench, ...numbers);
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
      expect.arrayContaining(
        firstOf(5, [
          "army.bad-join",
          "army.broken-rule",
          "army.count-out-of-limits",
          "army.unknown-uid",
          "script.error",
          "army.not-offered",
        ]),
      ),
    ),
  );
});

test("in an army that breaks no cap, an offer is closed just if taking it would break one", () => {
  // An offer is weighed by itself, and not by what it would change in the rest of the army.
  const capped = {
    ...sheets,
    changes: undefined,
    rules: sheets.rules.filter(({ rule }) => rule !== "at least"),
  };
  const isBroken = (bench) => bench.remarks.value.some(({ finding }) => finding.code === "army.broken-rule");
  let closed = 0;
  return holds(40, taps, async (edits) => {
    const bench = await benchFor(capped);
    for (const [tap, ...numbers] of edits) {
      await STEPS[tap](bench, ...numbers);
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
    for (const unit of offeredTo(bench)) expectAfter(unitOffer(tree, unit).closed, () => add(bench, unit));
    for (const node of nodesOf(tree.units))
      for (const offer of optionsIn(offersOf(tree, node)).filter(({ fits }) => fits))
        expectAfter(offer.closed, () => bench.change(addressOf(army, node), counting(node, offer, -1, 1)));
  }).then(() => expect(closed).toBeGreaterThan(shareOf(20)));
});

const someOf = (...names) =>
  fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(99), fc.nat(99)), { maxLength: 40, size: "max" });

test("whatever is added, resized or swapped within its limits, no option or group is left outside its own", () => {
  const sizeOf = ({ definition: { minCount, maxCount } }, number) =>
    minCount + (number % (maxCount - minCount + 1));
  return holds(60, fc.nat(2), someOf("add", "models", "models", "more", "more"), async (faction, edits) => {
    const bench = await benchFor(sheets);
    await changeFaction(bench, faction);
    for (const [tap, a, b] of edits) {
      const [tree, unit] = [bench.tree.value, oneOf(bench.tree.value.units, a)];
      const offer =
        unit &&
        oneOf(
          optionsIn(offersOf(tree, unit)).filter(({ fits }) => fits),
          b,
        );
      const edit = (made) => bench.change(addressOf(bench.army.value, unit), made);
      if (tap === "add" || !unit) TAPS.add(bench, a);
      else if (tap === "models") edit(resizing(tree, unit, sizeOf(unit, b)));
      else if (offer) edit(counting(unit, offer, offer.taken[0] ?? -1, offer.count + 1));
      const codes = bench.tree.value.findings.list().map(({ code }) => code);
      expect(codes.filter((code) => code !== "army.broken-rule" && code !== "army.over-size")).toEqual([]);
    }
  });
});

test("a join holds between the same two units, however others are added, copied, moved and removed", () => {
  let joined = 0;
  return holds(60, someOf("add", "add", "join", "duplicate", "swap", "remove"), async (edits) => {
    const bench = await benchFor(sheets);
    const hosts = new Map();
    for (const [tap, a, b] of edits) {
      const [tree, { units }] = [bench.tree.value, bench.army.value];
      const pairs = tree.units.flatMap((unit) =>
        tree.units.flatMap((host) => (joinFault(tree, unit, host) ? [] : [[unit.position, host.position]])),
      );
      const pair = oneOf(pairs, a);
      if (tap !== "join") TAPS[tap](bench, a, b);
      else if (pair) {
        TAPS.join(bench, ...pair);
        hosts.set(units[pair[0]].key, units[pair[1]].key);
      }
      const keys = bench.army.value.units.map(({ key }) => key);
      for (const both of hosts) if (!both.every((key) => keys.includes(key))) hosts.delete(both[0]);
      const written = selectionFor(bench.army.value).units.map(({ joins }) => keys[joins]);
      expect(written).toEqual(keys.map((key) => hosts.get(key)));
    }
    joined += hosts.size;
  }).then(() => expect(joined).toBeGreaterThanOrEqual(shareOf(6)));
});

test.each(Object.keys(TAPS))(
  "%s evaluates the army once, for its price, its findings and its validator",
  async (tap) => {
    let evaluations = 0;
    const bench = await benchFor(scripted, { name: "" });
    // An army with no name asks for this at each evaluation.
    Object.defineProperty(bench.ruleset.value, "defaultArmyName", { get: () => `Army ${++evaluations}` });
    bench.remarks.subscribe(() => undefined);
    for (const unit of [0, 1]) TAPS.add(bench, unit);
    await bench.judge();
    evaluations = 0;
    TAPS[tap](bench, 0, 1);
    await bench.judge();
    expect([evaluations, bench.judgement.value.checked.army.points]).toEqual([1, bench.tree.value.points]);
  },
);
