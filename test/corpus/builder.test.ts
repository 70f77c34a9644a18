// The builder without its page: random edits, against what the server says of the .twa.

import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { newUnit, offersOf, priceArmy, writeArmy } from "#core/browser.ts";
import { nodeRunner } from "#core/lua/node-runner.ts";
import { run } from "#test/command.ts";
import { corpusPath } from "#test/corpus.ts";
import { startStacks } from "#test/stack.ts";
import {
  addUnit,
  armyFrom,
  duplicateUnit,
  removeUnit,
  replacing,
  selectionFor,
  setting,
  swapUnits,
} from "../../packages/web/src/builder/army.ts";
import { LoadedRuleset } from "../../packages/web/src/builder/rules.ts";
import { Workbench } from "../../packages/web/src/builder/workbench.ts";

const stacks = await startStacks();
const server = await stacks.stack();
afterAll(stacks.stop);
vi.stubGlobal("fetch", (path) => server.request("GET", path));

const among = (list, choice) => list[choice % list.length];
const optionOffers = (offers) =>
  offers.flatMap((offer) => (offer.kind === "group" ? optionOffers(offer.offers) : offer));

/** Every unit and option in the army, with its address. */
function placesIn(bench) {
  const under = (priced, key, path) => [
    { priced, address: { key, path } },
    ...priced.options.flatMap((option, index) => under(option, key, [...path, index])),
  ];
  return bench.army.value.units.flatMap(({ key }, index) => under(bench.tree.value.units[index], key, []));
}

const EDITS = {
  add: (bench, { a }) => bench.edit(addUnit(bench.army.value, newUnit(among(bench.ruleset.value.units, a)))),
  duplicate: (bench, { address }) => bench.edit(duplicateUnit(bench.army.value, address.key)),
  remove: (bench, { address }) => bench.edit(removeUnit(bench.army.value, address.key)),
  swap: (bench, { address, b }) =>
    bench.edit(swapUnits(bench.army.value, address.key, among(bench.army.value.units, b).key)),
  count: (bench, { address, b }) => bench.change(address, setting({ count: b % 12 })),
  take(bench, { address, priced, b }) {
    const offer = among(optionOffers(offersOf(bench.tree.value, priced)), b);
    if (offer) bench.change(address, replacing([], offer.start));
  },
  drop: (bench, { address, priced, b }) => bench.change(address, replacing([b % priced.options.length])),
  name: (bench, { address, text }) =>
    bench.change({ ...address, path: [] }, setting({ nickname: text, notes: `${text}\n<&>` })),
  resize: (bench, { b }) => bench.edit({ ...bench.army.value, size: b % 3000 }),
  undo: (bench) => bench.undo(),
  redo: (bench) => bench.redo(),
};

const edits = fc.array(
  fc.record({
    kind: fc.constantFrom(...Object.keys(EDITS), "add", "take", "take", "take"),
    a: fc.nat(),
    b: fc.nat(),
    text: fc.string(),
  }),
  { minLength: 1, maxLength: 30, size: "max" },
);

describe.each(["example", "nested"])("the %s ruleset", async (folder) => {
  const { bytes } = await run("tar", ["czf", "-", "-C", corpusPath("rulesets", folder), "."]);
  const { uid } = (await server.upload(bytes)).report.manifest;
  const rules = await LoadedRuleset.open(uid, 1, []);
  const ruleset = rules.ruleset.value;

  test("after any edits, the points and the verdict are the server's, and undoing them all gives the start", async () => {
    const verdicts = new Set();
    const property = fc.asyncProperty(edits, async (steps) => {
      const start = armyFrom({ units: [] }, ruleset);
      const bench = new Workbench(start, rules, nodeRunner);
      for (const step of steps) {
        const place = among(placesIn(bench), step.a);
        EDITS[place ? step.kind : "add"](bench, { ...step, ...place });
      }
      await bench.judge();
      const { report } = bench.judgement.value.checked;
      const body = writeArmy(selectionFor(bench.army.value), ruleset);
      const theirs = await server.call("POST", "/v1/armies/validate", { body });
      const said = ({ findings }) => findings.map(({ code, message }) => `${code} ${message}`).sort();
      // A .twa has no names, so the server knows none for what it cannot price.
      const units = ({ army }) =>
        JSON.stringify(army.units, (_, item) => (item?.unknown ? { ...item, name: "" } : item), 1);
      expect([bench.tree.value.points, report.valid, said(report), units(report)]).toEqual([
        theirs.army.points,
        theirs.valid,
        said(theirs),
        units(theirs),
      ]);
      verdicts.add(report.valid);
      for (const _step of steps) bench.undo();
      expect(bench.army.value).toEqual(start);
    });
    await fc.assert(property, { seed: 12, numRuns: 150 });
    expect(verdicts.size).toBe(2);
  });

  test("a new unit starts legal, unless its compulsory options break a limit", () => {
    const illegal = ruleset.units.filter(
      (unit) => !priceArmy({ size: 1e6, units: [newUnit(unit)] }, ruleset).withinLimits,
    );
    // Each of these has a ruleset.unreachable-limit in a group that it cannot do without.
    expect(illegal.map(({ name }) => name)).toEqual(
      folder === "nested" ? ["Unit 6", "Unit 8", "Unit 11"] : [],
    );
  });
});
