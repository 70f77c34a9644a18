// Rules as data, from a sheet or from muster-game.json.

import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { checkArmy, priceArmy, readSelection } from "#core/browser.ts";
import { checkFile, diffRulesets, pack, toWorkbook } from "#core/index.ts";
import { compare } from "#core/kinds.ts";
import { ROOT } from "#test/command.ts";
import { setLimit } from "#test/limits.ts";
import { checkRuleset, codesOf, gameFile, judge } from "#test/rulesets.ts";
import { checkSheets } from "#test/sheets.ts";
import { slowTest } from "#test/slow.ts";

const UNITS = `Name,Game
Unit,Group,Option,Category,Points,Max
Gun,,,Rare,50,1
Guard,,,Core,10,1
,Arms,,,,1
,Arms,Pike,,2,1
,Arms,Bow,,3,1
,,Shield,,1,1`;
const gameWith = async (rules, units = UNITS) =>
  (await checkSheets({ "units.csv": units, "rules.csv": `What,Rule,Value,Per,Message\n${rules}` })).contents;
const priced = async (rules, ...units) => priceArmy({ size: 200, units }, (await gameWith(rules)).ruleset);
const gun = { uid: "gun" };
const guard = (...options) => ({ uid: "guard", options: options.map((uid) => ({ uid })) });

test("a broken rule is a finding at the units that break it, with the figures as its arguments", async () => {
  expect((await priced("Rare,at most,25%", gun, guard(), gun, gun)).findings).toMatchObject([
    {
      code: "army.broken-rule",
      message: "Rare is 150 points; at most 50 (25%).",
      path: "/units/2",
      args: { index: 0, rule: "at most", limit: 50, total: 150, paths: ["/units/2", "/units/3"] },
    },
  ]);
  const [{ args }] = (await priced("Pike,excludes,Gun", gun, guard("pike"))).findings;
  expect(args.paths).toEqual(["/units/1/options/0", "/units/0"]);
});

test.each([
  [
    "Shield,excludes in the same unit,Bow",
    [guard("bow")],
    { shield: "Shield cannot be in the same unit as Bow." },
  ],
  ["Shield,excludes in the same unit,Bow", [guard(), guard("bow")], {}],
  ["Bow,requires,Gun,,Bows guard guns.", [guard()], { bow: "Bows guard guns." }],
  ["Arms,at most,1", [guard("pike")], {}],
  [
    "Core,at most,12 points",
    [guard("pike")],
    { bow: expect.any(String), shield: "Core would be 13 points; at most 12." },
  ],
])("%s closes what it would forbid, and says why", async (rule, units, closed) => {
  const [arms, shield] = (await priced(rule, ...units)).units[0].offers();
  const offers = [...arms.offers, shield].filter((offer) => offer.closed && offer.count === 0);
  expect(Object.fromEntries(offers.map((offer) => [offer.uid, offer.closed]))).toEqual(closed);
});

test("a sheet's game needs no Lua", async () => {
  const { ruleset, files } = await gameWith("Rare,at most,1");
  expect(files.map(([path]) => path)).toEqual(["info.xml", "muster-game.json", "units.xml"]);
  const valid = async (...units) =>
    (await checkArmy(readSelection({ units }), ruleset, { runner: null })).report.valid;
  expect([await valid(gun), await valid(gun, gun)]).toEqual([true, false]);
});

test("a display script is told of broken rules", async () => {
  const files = gameFile({
    rule: "at most",
    what: { army: true },
    measure: "times",
    number: 0,
    message: "None",
  });
  expect((await judge({}, { files })).messages).toEqual([{ severity: "error", text: "None" }]);
});

slowTest(
  "the rules outlive packing and a workbook's zip, and the file follows its published schema",
  async () => {
    const contents = await gameWith("Rare,at most,1,100\neach of Arms,at most,2\nBow,requires,Gun");
    const { rules } = contents.ruleset;
    for (const bytes of [await pack(contents), (await toWorkbook(contents, "zip")).bytes])
      expect((await checkFile("again", bytes)).contents.ruleset.rules).toEqual(rules);
    expect((await toWorkbook(contents, "xlsx")).leftOut).toEqual([]);
    const follows = new Ajv2020().compile(
      JSON.parse(readFileSync(`${ROOT}dist/web/schemas/muster-game.json`, "utf8")),
    );
    expect([follows({ rules }), follows({ rules: [{ rule: "at most" }] })]).toEqual([true, false]);
  },
);

test.each([
  [{ rule: "at mots", what: { army: true } }, /"rules.0.rule" does not follow/, "/rules/0/rule"],
  [
    { rule: "at most", what: { name: "All" }, measure: "times", number: 1 },
    /must have army/,
    "/rules/0/what",
  ],
  [{ rule: "at most", what: { army: true }, measure: "times", number: 1, pre: 5 }, /pre/, "/rules/0"],
  [
    { rule: "excludes", what: { army: true }, other: { options: ["spears/pyke"] } },
    /not among the ruleset's options/,
    "/rules/0/other/options/0",
  ],
])("the slip in %j gets one finding at its place", async (rule, message, path) => {
  const { report } = await checkRuleset({ files: gameFile(rule) });
  expect(codesOf(report)).toEqual(["ruleset.bad-game-file"]);
  expect(report.findings[0]).toMatchObject({
    file: "muster-game.json",
    message: expect.stringMatching(message),
    path,
  });
});

test("diff names each rule that changed", async () => {
  const before = await gameWith(
    "Rare,at most,25%\nCore,at least,1\nBow,requires,Gun\nArms,at most,4\nGun,at most,3",
  );
  const after = await gameWith(
    "Gun,at most,3\nRare,at most,1,500\nCore,at least,1,,Take guards.\nPike,excludes,Gun\nArms,at most,4",
    UNITS.replace("Points,Max", "Points,Max,Id").replace("Rare,50,1", "Rare,50,1,cannon"),
  );
  const ofRules = diffRulesets(before.ruleset, after.ruleset).items.filter(
    ({ subject }) => subject === "rule",
  );
  expect(ofRules.map(({ message }) => message)).toEqual([
    'The rule "Core, at least, 1" changes its message.',
    'The rule "Gun, at most, 3" counts other units or options.',
    'The rule "Rare, at most, 25%" is now "Rare, at most, 1 per 500".',
    'The rule "Bow, requires, Gun" is removed.',
    'The rule "Pike, excludes, Gun" is added.',
  ]);
});

test("a sheet's author hears of columns, and an XML author of elements", async () => {
  const [before, after] = await Promise.all(
    [UNITS, UNITS.replace("Rare,50,1", "Rare,55,2")].map((units) => gameWith("Rare,at most,1", units)),
  );
  const said = (changed) =>
    compare(before, changed)
      .items.map(({ message }) => message)
      .join(" ");
  expect(said(after)).toMatch(/Points from 50 to 55.*Max from 1 to 2/);
  expect(said((await checkFile("game.twr", await pack(after))).contents)).toMatch(
    /baseCost from 50 to 55.*maxCount from 1 to 2/,
  );
});

test("an army and rules that would take too long together are refused", async () => {
  setLimit("ruleSteps", 3);
  const { findings, withinLimits } = await priced("Rare,at most,9\nGun,at most,9\nArmy,at most,9", gun, gun);
  expect([withinLimits, findings]).toMatchObject([
    false,
    [{ code: "army.too-large", args: { cause: "rules" } }],
  ]);
});
