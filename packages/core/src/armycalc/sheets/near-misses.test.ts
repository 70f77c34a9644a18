// Sheets that lie close to a slip, on either side of it.

import { expect, test } from "vitest";
import { checkFile } from "#core/index.ts";
import { codesOf } from "#test/rulesets.ts";
import { checkSheets, workbook } from "#test/sheets.ts";

const codesFor = async (units, rules?) =>
  codesOf(
    (
      await checkSheets({
        "units.csv": units,
        ...(rules && { "rules.csv": `What,Rule,Value,Per\n${rules}` }),
      })
    ).report,
  );
const inCategories = (...names) =>
  `Unit,Category,Points\n${names.map((name, at) => `U${at},"${name}",1`).join("\n")}`;

test.each([
  ["Men-at-Arms", "Men at arms"],
  ["Heavy-Foot", "Heavy – Foot"],
  ["War Machine", "Warmachines"],
  ["Cavalry", "Calvary"],
  ["Orc", "Ork"],
  ["Monsters", "Monsters", "Monsters, Monster", "Monster"],
])("the categories %s and %s are warned of", async (...names) => {
  expect(await codesFor(inCategories(...names))).toEqual(["sheet.similar-categories"]);
});

test.each([
  ["a rule on each of two alike categories", inCategories("Mage", "Sage"), "Mage,at most,1\nSage,at most,1"],
  ["a back tick for an apostrophe", inCategories("King's Men", "King`s Men")],
  [
    "signs and letters that differ to the eye",
    "Unit,Points\n2× Sword,1\n2x Sword,1\nSquad α,1\nSquad A,1\n악기,1\n아끼,1",
  ],
  [
    "a unit that is also a mount",
    "Unit,Option,Category,Points\nKnight,,Lord,50\n,Griffon,,70\nGriffon,,Monster,80",
  ],
  ["a unit that a group prices", "Unit,Group,Option,Points,Min\nA,,,5,\nB,,,,\n,Size,,,1\n,Size,Small,5,"],
  [
    "a rule by steps beside others",
    inCategories("Core", "Lord"),
    "Core,at least,50%\nCore,at most,400 points\nLord,at most,1,1000",
  ],
  [
    "a unit that gives points back",
    "Army size,100\nUnit,Category,Points\nPike,Core,60\nDebt,Other,-30",
    "Core,at least,2",
  ],
])("%s is no fault", async (_, units, rules?) => {
  expect(await codesFor(units, rules)).toEqual([]);
});

test.each([
  ['Unit,Points,Description\nPike,10,"Slow\nBow,12,Quick, range 24"\nOx,3,Big', "sheet.lone-quote"],
  ['Unit,Points,Description\nPike,10,"Slow\nBow, 12, 24"\nOx,3,Big', "sheet.lone-quote"],
  ["Unit,Category,Points,Min,Max\nPike,Core,10,,\nShield,,2,0,1", "sheet.doubtful-row"],
  ["Unit,Points\nKing's Guard,1\nKing‘s Guard,1", "sheet.doubtful-row"],
])("%j gets %s", async (units, code) => {
  expect(await codesFor(units)).toEqual([code]);
});

const bookCodes = async (rows, options?) =>
  codesOf((await checkFile("game.xlsx", workbook([["Name", "Game"], ...rows], options))).report);

test("an option beside a name that is struck out does not go to the unit above", async () => {
  const rows = [
    ["Unit", "Option", "Points"],
    ["A", undefined, 10],
    [{ v: "B", struck: true }, "x", 1],
  ];
  expect(await bookCodes(rows)).toEqual(["sheet.misplaced-row", "sheet.struck-out"]);
});

test("a hidden row that its filter would show is hidden by hand", async () => {
  const rows = [
    ["Unit", "Category", "Points"],
    ["A", "Core", 1],
    ["B", "Hero", 1],
    ["C", "Core", 1],
  ];
  const beside =
    '<autoFilter ref="A2:C5"><filterColumn colId="1"><filters><filter val="Core"/></filters></filterColumn></autoFilter>';
  expect(await bookCodes(rows, { beside, marks: { 4: 'hidden="1"' } })).toEqual([]);
  expect(await bookCodes(rows, { beside, marks: { 4: 'hidden="1"', 5: 'hidden="1"' } })).toEqual([
    "sheet.hidden-row",
  ]);
});

test("a column of notes is no stat unless it says so, and another folder's sheet is read once it is included", async () => {
  const { report, contents } = await checkSheets({
    "units.csv": "Unit,Points,Notes,Stat: Comments\nA,1,Too cheap,Fast",
    "more/b.csv": "Unit,Points\nB,1",
    "muster.json": '{"include":["more/"]}',
  });
  expect([codesOf(report), contents.ruleset.units.length]).toEqual([["sheet.public-column"], 2]);
  expect(JSON.stringify(contents.ruleset).match(/Too cheap|Fast/g)).toEqual(["Fast"]);
});
