import { describe, expect, test } from "vitest";
import { checkFile, pack } from "#core/index.ts";
import { folder, zip } from "#test/archives.ts";
import { PICTURE } from "#test/pictures.ts";
import { codesOf } from "#test/rulesets.ts";
import { checkSheets, judgeBySheets, places, sheetFiles, UNITS_CSV, workbook } from "#test/sheets.ts";
import { idOf } from "./ids.ts";

async function unitsOf(content, name = "game.csv") {
  const { report, contents } = await checkFile(name, Buffer.from(content), { details: { uid: "game" } });
  expect(report.findings.filter(({ severity }) => severity !== "notice")).toEqual([]);
  return contents.ruleset.units;
}
const outline = ({ uid, minCount, maxCount, options }) =>
  `${uid} ${minCount}-${maxCount}${options.length > 0 ? ` (${options.map(outline).join(", ")})` : ""}`;
const CLEAN = await unitsOf(UNITS_CSV);

test("the plain sheet is a ruleset at revision 1, named after its file", async () => {
  expect(CLEAN.map(outline)).toEqual(["militia 5-20 (spears 0-1, drummer 0-2)"]);
  const { report } = await checkFile("downloads/Town Levy (1).csv", Buffer.from(UNITS_CSV));
  expect(report.manifest).toMatchObject({ uid: "town-levy", name: "Town Levy", revision: 1 });
  const army = {
    units: [{ uid: "militia", count: 10, options: [{ uid: "spears" }, { uid: "drummer", count: 2 }] }],
  };
  expect((await judgeBySheets({}, army)).army.points).toBe(65);
});

describe("a sheet as people save it reads like the clean one", () => {
  const tabbed = UNITS_CSV.replaceAll(",", "\t");
  test.each(
    Object.entries({
      "semicolons and decimal commas": UNITS_CSV.replaceAll(",", ";").replace("0.5", "0,5"),
      "Excel's line for the separator": `sep=;\r\n${UNITS_CSV.replaceAll(",", ";").replaceAll("\n", "\r\n")}`,
      "tabs in UTF-16": Buffer.from(`\uFEFF${tabbed}`, "utf16le"),
      "a byte order mark": `\uFEFF${UNITS_CSV}`,
      "a title, blank rows and a sum": `My game; a draft\n\nUnits\n${UNITS_CSV.replaceAll("\n", "\n,,\n\n")}Total,,,15`,
      "headings in any case and order":
        "MAX,per_model,Move, unit ,min,POINTS,Options,category\n20,4,6,Militia,5,10,,Core\n,0.5,,,,,Spears\n2,,,,,5,Drummer",
      "points in words": UNITS_CSV.replace("10", "10 pts")
        .replace(",5,,,2", ",+5pts.,-,,2")
        .replace("Spears,,", "Spears,,free"),
      "the unit and its category filled down": UNITS_CSV.replace(/^,(\w+),/gm, "Militia,$1,Core"),
      "a column of the author's own": UNITS_CSV.replace("Move", "Move,# notes").replace(
        ",6",
        ",6,too cheap?",
      ),
    }),
  )("%s", async (_form, content) => {
    expect(await unitsOf(content)).toEqual(CLEAN);
  });

  test("a workbook with merged cells, formulas and a heading", async () => {
    const _ = undefined;
    const rows = [
      ["My game"],
      ["Unit", "Option", "Category", "Points", "Per model", "Min", "Max", "Stats"],
      [_, _, _, _, _, _, _, "Move"],
      ["FOOT"],
      ["Militia", _, "Core", { f: "5*2", v: "10.000000000000002" }, 4, 5, 20, 6],
      [_, "Spears", _, _, 0.5],
      [_, "Drummer", _, 5, _, _, 2],
    ];
    const merges = [
      "A1:H1",
      ...[..."ABCDEFG"].map((column) => `${column}2:${column}3`),
      "A4:H4",
      "A5:A7",
      "C5:C7",
      "H5:H7",
    ];
    expect(await unitsOf(workbook(rows, { merges }), "any name")).toEqual(CLEAN);
  });

  test.each([
    ["1 500", 1500],
    ["1.234,5", 1234.5],
    ["1,234.5", 1234.5],
    ["1,234,567", 1234567],
    ["0,125", 0.125],
    ["−2", -2],
    ["1.25E+03", 1250],
    ["1.125E+00", 1.125],
    ["１２", 12],
    ["1,500", "sheet.ambiguous-number"],
    ["1.500", "sheet.ambiguous-number"],
    ["1/2", "sheet.bad-number"],
    ["2-Jan", "sheet.date"],
    ["#REF!", "sheet.no-value"],
  ])("the points %s are %s", async (text, expected) => {
    const { report, contents } = await checkSheets({ "units.csv": `Unit;Points\nA;${text}` });
    expect(report.valid ? contents.ruleset.units[0].baseCost : codesOf(report).join()).toBe(expected);
  });

  test("a sheet's other numbers settle its decimal mark, but never a mark between thousands", async () => {
    expect((await unitsOf("Unit;Points\nA;1,125\nB;0,5"))[0].baseCost).toBe(1.125);
    expect(places(await checkSheets({ "units.csv": "Unit;Points\nA;1.125\nB;0,5" }))).toEqual([
      "sheet.ambiguous-number units!B2",
    ]);
  });
});

test("groups, nesting and lists", async () => {
  const units = await unitsOf(`Unit,List,Group,Option,Under,Points,Min,Max,Takes from
Knight,,,,,50
,,Weapon,,,,1,1
,,Weapon,Lance,,2
,,,Horse,,9
,,Tack,Barding,Horse,3
,,Tack,Plume,,1
,,Weapon,Axe,,1
,,Relics,,,,,2,Relics
Priest,,,,,30,,,Relics
,Relics,,Bell,,5,,any`);
  expect(units.map(outline)).toEqual([
    "knight 1-1 (weapon 1-1 (lance 0-1, axe 0-1), horse 0-1 (tack 0-null (barding 0-1, plume 0-1)), relics 0-2 (bell 0-null))",
    "priest 1-1 (bell 0-null)",
  ]);
});

test("ids follow names by a fixed recipe", () => {
  expect(["Ranger's  Bow +1", "Żółw Große", "弓兵", "Лучник 2"].map(idOf)).toEqual([
    "rangers-bow-1",
    "zolw-grosse",
    expect.stringMatching(/^x-[\da-f]{8}$/),
    expect.stringMatching(/^2-[\da-f]{8}$/),
  ]);
});

test("the later checks name the cell, in the sheet's words, and a list's fault only once", async () => {
  const checked = await checkSheets({
    "units.csv":
      "Unit,List,Option,Points,Min,Max,Picture,Takes from\nA,,,1,,,a.png,L\nB,,,1,,,,L\nb,,,1\n,L,maxCount,1,3,2",
  });
  expect(places(checked)).toEqual([
    "ruleset.duplicate-uid units!A4",
    "ruleset.min-above-max units!C5",
    "ruleset.picture-missing units!G2",
  ]);
  expect(checked.report.findings[1].message).toBe('The option "maxCount" has Min 3 above Max 2.');
});

test("what it packs is a plain ruleset of the same units, the same from a folder and a zip", async () => {
  const files = sheetFiles({
    "units.csv": 'Unit,Points,Picture,Description\n<A> & B,1,a.png,"two\nlines ]]>"',
    "art/a.png": PICTURE,
    "~$units.xlsx": "lock",
  });
  const [loose, zipped] = [await checkFile("a", folder(files)), await checkFile("b", zip(files))];
  const packed = await pack(loose.contents);
  const again = await checkFile("game.twr", packed);
  expect([codesOf(zipped.report), codesOf(again.report)]).toEqual([[], []]);
  expect(again.contents.ruleset).toEqual(zipped.contents.ruleset);
  expect(again.contents.files.map(([path]) => path)).toEqual(["info.xml", "media/a.png", "units.xml"]);
});

test("a zip that holds only a workbook is no wrapping", async () => {
  expect(
    await unitsOf(
      zip({
        "a.xlsx": workbook([
          ["Unit", "Points"],
          ["A", 1],
        ]),
      }),
    ),
  ).toHaveLength(1);
});

test("a list that holds itself is a finding", async () => {
  expect(
    places(await checkSheets({ "units.csv": "Unit,List,Option,Points,Takes from\nA,,,1,L\n,L,x,1,L" })),
  ).toEqual(["sheet.misplaced-row units!E3"]);
});

test.each([
  [{ "units.csv": "Unit,Points,Pts/model\nA,1,2" }, "sheet.doubtful-column units!C1"],
  [{ "units.csv": "Unit,Base cost,Per model\nA,1,2" }, "sheet.doubtful-column units!B1"],
  [{ "units.csv": "Unit,Points,Max models,Hit points\nA,1,2,3" }, "sheet.doubtful-column units!C1"],
  [{ "rules.csv": "Category;Rule;Value\nCore;at least;1" }, "sheet.doubtful-column rules!A1"],
  [{ "more.csv": "Key,Value\nRevision,2" }, "sheet.doubtful-column more!A1"],
  [
    { "units.csv": "Unit,Group,Option,Points\nA,,,1\n,Weapon,Axe\n,Weapons,Bow" },
    "sheet.doubtful-row units!B4",
  ],
  [{ "units.csv": "Unit,Group,Option,Points,Min\nA,,,1\n,Weapon,Axe,,1" }, "sheet.doubtful-row units!E3"],
  [{ "units.csv": "Unit,Option,Points,Category\nA,,1,Core\n,Bell,1,Magic" }, "sheet.stray-cell units!D3"],
])("the slip in %j is not passed in silence", async (files, place) => {
  expect(places(await checkSheets(files))).toEqual([place]);
});
