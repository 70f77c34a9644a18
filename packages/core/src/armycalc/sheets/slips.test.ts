// Sheets that would give a wrong ruleset if they were taken at their word.

import { describe, expect, test } from "vitest";
import { checkFile, pack, priceArmy, toWorkbook } from "#core/index.ts";
import { checkRuleset, codesOf, unit } from "#test/rulesets.ts";
import { checkSheets, judgeBySheets, places } from "#test/sheets.ts";

const placesIn = async (units, files = {}) => places(await checkSheets({ "units.csv": units, ...files }));
const armyOf = (...uids) => ({ units: uids.map((uid) => ({ uid })) });

describe("a quote that opens a cell", () => {
  test.each([
    ['Unit,Points,Move,Description\nPike,10,6",Slow\nBow,12,",Quick\nReeve,30,5",Leads\nOx,3,4",Big', "C3"],
    ['Unit;Points;Move;Description\nA;1;4;"Hold, and wait\nB;2;4;Slow, too\nC;3;4;Range 12"', "D2"],
    ['Unit,Option,Points,Range\nA,,1,"\n,Bow,2\n\n,Sling,1,12" or so\nB,,2', "D2"],
    ['Unit,Points\n"Big Bess,10\nGun 12",30', "A2"],
    ['Unit, Points, Move\nA, 1, "\nB, 2, 5"', "C2"],
    ['Unit\tPoints\t# Notes\nA\t1\t"ask\nB\t2\t6"', "C2"],
  ])("does not swallow rows: %j", async (units, cell) => {
    expect(await placesIn(units)).toEqual([`sheet.lone-quote units!${cell}`]);
  });

  test.each([
    "Slow.\nFast, cheap, and bad",
    "Hits on 4, 5, 6\nWounds on 2, 3",
    "A host.\nIt costs 1,500",
    "One\n\n2\nThree",
  ])("may hold prose: %j", async (text) => {
    expect(await placesIn(`Unit,Points,Description\nA,1,"${text}"\nB,2,`)).toEqual([]);
  });
});

describe("names", () => {
  const twice = (first, second) => `Unit,Category,Points\nA,${first},1\nB,${second},1\nC,${first},1`;

  test.each([
    ["Reeve's Own", "Reeve’s Own"],
    ["Men-at-arms", "Men–at–arms"],
    ["Light Horse", "light\u00a0horse"],
    ["Élite", "e\u0301LITE"],
    ["Spearmen", "Spear\u00admen"],
  ])("%s and %s are one category, to rules and in lists", async (first, second) => {
    const files = { "units.csv": twice(first, second), "rules.csv": `What,Rule,Value\n${second},at most,1` };
    expect(codesOf(await judgeBySheets(files, armyOf("a", "b")))).toEqual(["army.broken-rule"]);
    const { report, contents } = await checkSheets(files);
    expect(report.findings).toEqual([]);
    expect(priceArmy(armyOf("b", "a"), contents.ruleset).sections).toMatchObject([{ category: first }]);
  });

  test.each([
    [twice("Core", "Сore"), "B3", "Cyrillic"],
    [twice("Iron Host", "iron hοst"), "B3", "Greek"],
    ["Unit,Option,Points\nA,,1\n,Axe,1\nB,,1\n,Ахе,1", "B5", "Cyrillic"],
  ])("two that only look the same are an error: %j", async (units, cell, script) => {
    expect((await checkSheets({ "units.csv": units })).report.findings).toMatchObject([
      {
        code: "ruleset.look-alike",
        severity: "error",
        cell,
        message: expect.stringContaining(`${script} letter`),
      },
    ]);
  });

  test("a rule that only looks like a category is told which letter differs", async () => {
    const { report } = await checkSheets({ "rules.csv": "What,Rule,Value\nСore,at most,1" });
    expect(report.findings).toMatchObject([
      { code: "sheet.unknown-name", hint: expect.stringContaining("U+0421") },
    ]);
  });

  test("in XML too, a category has one spelling and is given once", async () => {
    const units = ["core", "Core", "Core</category><category>Core"].map((name, at) =>
      unit(`u${at}`, `<categories><category>${name}</category></categories>`),
    );
    const { report, contents } = await checkRuleset({ units: units.join("") });
    expect(codesOf(report)).toEqual(["ruleset.category-spelling"]);
    expect(contents.ruleset.units.map(({ categories }) => categories)).toEqual([
      ["Core"],
      ["Core"],
      ["Core"],
    ]);
  });

  test("a stat is one across sheets", async () => {
    const { contents } = await checkSheets({ "zeal.csv": "Unit,Points,MOVE\nMonk,1,3" });
    expect([contents.ruleset.displayFields.length, contents.ruleset.units[1].fields]).toEqual([
      1,
      [{ name: "Move", value: "3" }],
    ]);
  });

  test.each([
    ["Monsters", "Monster"],
    ["Heroes", "Hero"],
    ["Allies", "Ally"],
    ["Beasts of war", "Beast of war"],
    ["Cavalry", "Cavalery"],
    ["Special", "Speical"],
    ["Élite", "Elite"],
    ["War machines", "Warmachines"],
    ["Пехота", "Пихота"],
  ])("%s and %s get a warning", async (first, second) => {
    expect(await placesIn(twice(first, second))).toEqual(["sheet.similar-categories units!B3"]);
  });

  test.each([
    ["Core", "Rare"],
    ["Tier 1", "Tier 2"],
    ["Mk I", "Mk II"],
    ["Mk I", "Mk 1"],
    ["Rank A", "Rank B"],
    ["HQ", "HS"],
    ["重装歩兵", "重装騎兵"],
    ["Пехота", "Герои"],
    ["Hero", '"Hero, Heroes"'],
  ])("%s and %s get none", async (first, second) => {
    expect(await placesIn(twice(first, second))).toEqual([]);
  });
});

test.each([
  ["Militia,,Core,10,4\nSpears,,,2,", "may be an option"],
  ["Militia,,Core,10,4\nSpears,,Core,+2,4", "may be an option"],
  ["Militia,,Core,10,4\n- Spears,,Core,2,4", "may be an option"],
  ["Militia,,,10,\nSpears,,,2,\nArchers,,,9,\n,Spears,,2,", "may be an option"],
  ["Militia,,Core,10,4\nReeve,,Heroes,,5", "has no price"],
  ["Militia,,Core,10,4\nReeve,,Heroes,-,5", "has no price"],
])("the third row of %j gets a warning: it %s", async (rows, words) => {
  const { report } = await checkSheets({ "units.csv": `Unit,Option,Category,Points,Move\n${rows}` });
  expect(report.findings).toMatchObject([
    { code: "sheet.doubtful-row", cell: "A3", message: expect.stringContaining(words) },
  ]);
});

test("each of those warnings can be obeyed", async () => {
  expect(await placesIn("Unit,Category,Points,Min\nMilitia,Core,10,\nWagon,,5,1\nMule,Core,0,")).toEqual([]);
});

describe("rules that no army can meet together", () => {
  const units = `Unit,Option,Category,Points,Per model,Min,Max
Foot,,Core,,10,5,10
Bows,,Core,60,,,
Hero,,Lords,100,,,
,Bell,,5,,,
,Book,,5,,,`;
  const found = (rules, size = "") =>
    placesIn(units, {
      "rules.csv": `What,Rule,Value,Per\n${rules.replaceAll("; ", "\n")}`,
      "game.csv": `Setting,Value\nName,Game\nArmy size,${size}`,
    });

  test.each([
    ["Core,at least,3; Core,at most,2"],
    ["Core,at most,25%; Foot,at least,30%"],
    ["Core,at least,60%; Lords,at least,50%"],
    ["Core,at least,3; Lords,at least,2; Army,at most,4"],
    ["Core,at least,3; Foot,at most,1; Bows,at most,1"],
    ["Core,at least,3; each of Core,at most,1"],
    ["Core,at least,3,500; Core,at most,2,500"],
    ["Lords,at least,2; Lords,at most,150 points"],
    ["Foot,at least,25 models; Foot,at most,2"],
    ["Bell,at least,2; Bell,at most,1"],
    ["Hero,at least,1; Lords,at most,15%", 500],
    ["Core,at least,600 points", 500],
    ["Hero,at least,1; Foot,at least,1; Lords,excludes,Core"],
    ["Hero,at least,1; Hero,requires,Foot; Core,at most,0"],
    ["Bell,requires in the same unit,Book; Book,excludes,Bell"],
  ])("%s", async (rules, size) => {
    expect(await found(rules, size)).toEqual([`sheet.contradiction rules!A${rules.split("; ").length + 1}`]);
  });

  test.each([
    ["Core,at least,2; Core,at most,2"],
    ["Core,at least,3; Foot,at most,1"],
    ["Core,at least,60%; Foot,at least,50%"],
    ["Lords,at least,60%; Bell,at least,50%"],
    ["Core,at least,25%; Core,at most,200 points"],
    ["Hero,at least,1; Lords,at most,15%"],
    ["Core,at least,2; each of Core,at most,1"],
    ["Bell,requires,Book; Book,excludes in the same unit,Bell"],
    ["Core,at least,1; Core,excludes,Core"],
  ])("but not %s", async (rules) => {
    expect(await found(rules)).toEqual([]);
  });
});

test("one list in two groups of a unit needs no finding, packed or not", async () => {
  const { report, contents } = await checkSheets({
    "units.csv": `Unit,List,Group,Option,Points,Takes from
Reeve,,,,30,
,,Left hand,,,Arms
,,Right hand,,,"Arms, Heavy arms"
,Arms,,Axe,2,
,Heavy arms,,,,Arms`,
  });
  expect([report.findings, (await checkFile("a.twr", await pack(contents))).report.findings]).toEqual([
    [],
    [],
  ]);
});

describe("an option that gives points back", () => {
  const filesFor = (least, most = "") => ({
    "units.csv": `Unit,List,Group,Option,Under,Points,Max,Min points,Takes from
Reeve,,,,,30,,,
,,Traits,,,,,${least},
,,Flaws,,Traits,,,,Flaws
,Flaws,,Lame,,-5,${most},,`,
  });
  const army = { units: [{ uid: "reeve", options: [{ uid: "lame" }] }] };

  test("may stand in a group, unless Min points says otherwise", async () => {
    expect(await judgeBySheets(filesFor(""), army)).toMatchObject({ valid: true, army: { points: 25 } });
    expect(codesOf(await judgeBySheets(filesFor("0"), army))).toEqual(["army.group-cost"]);
  });

  test("still needs a Max there", async () => {
    expect(codesOf((await checkSheets(filesFor("", "any"))).report)).toEqual(["ruleset.unlimited-discount"]);
  });

  test.each(["", "0", "-3"])("keeps the Min points %j through a workbook", async (least) => {
    expect((await toWorkbook((await checkSheets(filesFor(least))).contents, "xlsx")).differences).toEqual([]);
  });
});
