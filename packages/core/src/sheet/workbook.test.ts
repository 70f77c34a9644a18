import { describe, expect, test } from "vitest";
import { checkFile } from "#core/index.ts";
import { renamed, zip } from "#test/archives.ts";
import { codesOf } from "#test/rulesets.ts";
import { checkSheets, judgeBySheets, places, workbook } from "#test/sheets.ts";

const _ = undefined;
const ACCOUNTING = '_(* #,##0_);_(* \\(#,##0\\);_(* "-"??_);_(@_)';

async function read(rows, settings) {
  const checked = await checkFile("game.xlsx", workbook(rows, settings), { details: { uid: "game" } });
  const said = places(checked).map((place) => place.replace("Army list!", ""));
  return { ...checked, said, units: checked.contents?.ruleset.units };
}
const statOf = async (cell) =>
  (
    await read([
      ["Unit", "Points", "X"],
      ["A", 1, cell],
    ])
  ).units[0].fields[0]?.value;

test.each([
  [60, '0"%"', "60%"],
  [45, "0\\%", "45%"],
  [1 / 3, 9, "33%"],
  [10 / 3, "0.0", "3.3"],
  [10 / 3, 1, "3"],
  [3, 2, "3.00"],
  [10 / 3, _, "3.333333333"],
  [1500, 3, "1,500"],
  [0.5, 12, "1/2"],
  [3, "0\\+", "3+"],
  [0, ACCOUNTING, "-"],
  [12, '0\\"', '12"'],
  ["D6", '@\\"', 'D6"'],
  [7, ";;;", _],
  ["secret", ";;;", _],
])("the stat %s in the format %s is %s, as it is shown", async (v, format, shown) => {
  expect(await statOf({ v, format })).toBe(shown);
});

test.each([ACCOUNTING, 41, "0;-0;;@", '0;0;"any"', "0.0", '0" pts"'])(
  "in the format %s, a number is the cell's value",
  async (format) => {
    const { units } = await read([
      ["Unit", "Option", "Points", "Max"],
      ["A", _, { v: 1234.56, format }],
      [_, "B", { v: 0, format }, { v: 0, format }],
    ]);
    expect([units[0].baseCost, units[0].options[0].maxCount]).toEqual([1234.56, 0]);
  },
);

test("a percentage is no price", async () => {
  expect(
    (
      await read([
        ["Unit", "Points"],
        ["A", { v: 0.1, format: 9 }],
      ])
    ).said,
  ).toEqual(["sheet.bad-number B2"]);
});

test.each([
  [25, '0"%"', 50],
  [0.125, "0%", 25],
  [30.5, '0" points"', 30.5],
])("a rule's value %s in the format %s allows %s points of 200", async (v, format, points) => {
  const rules = workbook([
    ["What", "Rule", "Value"],
    ["Core", "at most", { v, format }],
  ]);
  const report = await judgeBySheets(
    { "rules.xlsx": rules },
    { size: 200, units: [{ uid: "militia", count: 20 }] },
  );
  expect(report.findings[0].message).toContain(`at most ${points}`);
});

describe("a formula", () => {
  const book = '<calcPr fullCalcOnLoad="1"/>';
  const rows = (cell) => [
    ["Unit", "Points"],
    ["A", { f: "B9*10", ...cell }],
  ];

  test.each([{ v: 0 }, { v: "0", t: "str" }, { v: "", t: "str" }, {}])(
    "that was never calculated: %j",
    async (cell) => {
      expect((await read(rows(cell), { book })).report.findings).toMatchObject([
        { code: "sheet.no-value", cell: "B2", message: expect.stringContaining("never calculated") },
      ]);
    },
  );

  test("that was calculated has its value, 0 too", async () => {
    expect((await read(rows({ v: 0 }))).report.valid).toBe(true);
    expect((await read(rows({ v: 7 }), { book })).units[0].baseCost).toBe(7);
  });
});

test.each(['hidden="1"', 'hidden="true"', 'width="0"'])(
  "columns that are %s give no stat, but still a price",
  async (how) => {
    const { said, units, report, contents } = await read(
      [
        ["Unit", "Points", "Memo", _, "Move"],
        ["A", "ten", "Secret", "Secret", 4],
        ["B", 5, "Secret"],
      ],
      { beside: `<cols><col min="2" max="4" ${how}/></cols>` },
    );
    expect(said).toEqual(["sheet.bad-number B2", "sheet.hidden-column C1"]);
    expect([units[0].fields, units[1].baseCost]).toEqual([[{ name: "Move", value: "4" }], 5]);
    expect(JSON.stringify([report, contents.ruleset])).not.toContain("Secret");
  },
);

describe("a hidden row", () => {
  const rows = [
    ["Unit", "Points"],
    ["A", 1],
    ["B", 2],
    ["C", 3],
    ["D", 4],
  ];
  const [hidden, folded, open] = ['hidden="1"', 'hidden="1" outlineLevel="1"', 'outlineLevel="1"'];
  const filter = (ref) =>
    `<autoFilter ref="${ref}"><filterColumn colId="1"><filters/></filterColumn></autoFilter>`;
  const table = {
    "xl/_rels/a.xml.rels": '<Relationships><Relationship Type="x/table" Target="t.xml"/></Relationships>',
    "xl/t.xml": `<table>${filter("A1:B5")}</table>`,
  };
  const advanced = {
    beside: '<sheetPr filterMode="1"/>',
    book: `<definedNames><definedName name="_xlnm._FilterDatabase" localSheetId="0">'Army list'!$A$1:$B$5</definedName></definedNames>`,
  };

  test.each(
    Object.entries({
      "a filter": { marks: { 3: hidden }, beside: filter("A1:B5") },
      "a table's filter": { marks: { 3: hidden }, parts: table },
      "a filter without buttons": { marks: { 3: hidden }, ...advanced },
      "a folded outline": { marks: { 3: folded, 4: folded } },
      "a fold inside an open one": { marks: { 3: open, 4: 'hidden="1" outlineLevel="2"' } },
    }),
  )("is read if it is hidden by %s", async (_by, settings) => {
    const { said, units } = await read(rows, settings);
    expect([said, units.length]).toEqual([[], 4]);
  });

  test.each(
    Object.entries({
      "by itself": { marks: { 4: hidden } },
      "with no height": { marks: { 4: 'ht="0"' } },
      "under a filter that is not set": { marks: { 4: hidden }, beside: '<autoFilter ref="A1:B5"/>' },
      "below a filter": { marks: { 4: hidden }, beside: filter("A1:B3") },
      "in an open outline": { marks: { 3: open, 4: folded } },
    }),
  )("is an error with both cures %s", async (_where, settings) => {
    expect((await read(rows, settings)).report.findings).toMatchObject([
      {
        code: "sheet.hidden-row",
        severity: "error",
        cell: "A4",
        hint: expect.stringMatching(/unhide.*delete/),
      },
    ]);
  });

  test("is an error among rules and settings too, but not if it holds only notes", async () => {
    const marks = { 2: hidden };
    const checked = await checkSheets({
      "a.xlsx": workbook(
        [
          ["What", "Rule", "Value"],
          ["Core", "at least", 1],
        ],
        { marks },
      ),
      "b.xlsx": workbook(
        [
          ["Setting", "Value"],
          ["Army size", 50],
        ],
        { marks },
      ),
      "c.xlsx": workbook(
        [
          ["Unit", "Points", "# Notes"],
          [_, _, "Later"],
        ],
        { marks },
      ),
    });
    expect(checked.report.findings.map(({ code, file }) => `${code} ${file}`).sort()).toEqual([
      "sheet.hidden-row a.xlsx",
      "sheet.hidden-row b.xlsx",
    ]);
  });
});

describe("what is struck out", () => {
  const header = ["Unit", "Group", "Option", "Points"];
  const out = (v) => ({ v, struck: true });
  const outline = ({ name, baseCost, options }) => [name, baseCost, ...options.map(outline)];

  test("of a cell is not read", async () => {
    const name = { runs: ["Old ", { struck: "grey" }, " Guard"] };
    const { said, units } = await read([header, [name, _, _, { runs: [{ struck: "90" }, "100"] }]]);
    expect([said, units.map(outline)]).toEqual([["sheet.struck-out A2"], [["Old Guard", 100]]]);
  });

  test("takes its row with it, if it is the row's name", async () => {
    const { said, units } = await read([
      header,
      ["A", _, _, 10],
      ["A", _, out("Pike"), 1],
      [out("A"), _, out("Axe"), out(2)],
      [_, _, "Bow", 3],
      [out("B"), _, _, out(20)],
      [_, _, out("Sling"), out(1)],
      [out("C"), _, _, 30],
    ]);
    expect(units.map(outline)).toEqual([["A", 10, ["Bow", 3]]]);
    expect(said).toEqual(["C3", "A4", "A6", "C7", "A8"].map((cell) => `sheet.struck-out ${cell}`));
  });

  test("does not leave its options to the unit above", async () => {
    const { said, units } = await read([
      header,
      ["A", _, _, 10],
      [out("B"), _, _, out(20)],
      [_, _, "Bow", 3],
    ]);
    expect([said, units.map(outline)]).toEqual([
      ["sheet.misplaced-row C4", "sheet.struck-out A3"],
      [["A", 10]],
    ]);
  });

  test("takes its column with it, if it is a heading", async () => {
    const { said, units } = await read([
      ["Unit", out("Points"), "Points"],
      ["A", 9, 10],
    ]);
    expect([said, units[0].baseCost]).toEqual([["sheet.struck-out B1"], 10]);
  });
});

test("a picture in a cell is called one", async () => {
  const picture = { t: "e", v: "#VALUE!", vm: 1 };
  const { report } = await read([
    ["Unit", "Points", "Picture"],
    ["A", 1, picture],
    ["B", picture],
  ]);
  expect(report.findings).toMatchObject([
    { code: "sheet.no-value", cell: "B3", message: expect.stringContaining("holds a picture") },
    { code: "sheet.skipped", cell: "C2", message: expect.stringContaining("A picture") },
  ]);
});

test("a workbook's main part is the one that it names, and another kind of document is no workbook", async () => {
  const links = (target) => ({
    "_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="${target}"/></Relationships>`,
  });
  const parts = (files) => ({
    ...renamed(files, (name) => name.replace("workbook.xml", "book2.xml").replace(/^xl(?!\/b\.)/, "calc")),
    ...links("/calc/book2.xml"),
  });
  expect(
    (
      await read(
        [
          ["Unit", "Points"],
          ["A", 1],
        ],
        { parts },
      )
    ).units,
  ).toHaveLength(1);
  const letter = zip({ ...links("word/document.xml"), "word/document.xml": "<document/>" });
  expect(codesOf((await checkFile("a.docx", letter)).report)).toEqual(["archive.unknown-content"]);
});
