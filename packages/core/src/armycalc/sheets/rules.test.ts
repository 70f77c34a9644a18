import { expect, test } from "vitest";
import { checkSheets, judgeBySheets } from "#test/sheets.ts";

const units = `Unit,Group,Option,Category,Points,Per model,Max
Foot,,,Core,,10,
,,Pike,,,,
,,Bow,,,,
Hero,,,Lords,50,,
,Relics,Bell,,5,,2
,Relics,Book,,5,,
Gun,,,Engines,30,,`;
const filesFor = (rule) => ({ "units.csv": units, "rules.csv": `What,Rule,Value,Per,Message\n${rule}` });
/** "foot*3+pike hero" is three Foot with pikes, and a Hero. */
const armyOf = (text) => ({
  size: 200,
  units: text.split(" ").map((word) => {
    const [own, ...options] = word
      .split("+")
      .map((part) => ({ uid: part.split("*")[0], count: Number(part.split("*")[1] ?? 1) }));
    return { ...own, options };
  }),
});
const said = async (files, army) =>
  (await judgeBySheets(files, armyOf(army))).findings.map(({ message, path }) =>
    [message, path].join(" ").trim(),
  );

test.each([
  ["Core,at least,50 points", "foot*5", "foot*4", "The army needs at least 50 points of Core, but has 40."],
  [
    "Lords,at most,55 pts",
    "hero+bell",
    "hero+bell+book",
    "The army may have at most 55 points of Lords, but has 60. /units/0",
  ],
  [
    "core,At Least,25%",
    "foot*5",
    "foot*4",
    "The army needs at least 50 points of Core (25% of its size), but has 40.",
  ],
  [
    "Engines,at most,15 %",
    "gun",
    "gun gun",
    "The army may have at most 30 points of Engines (15% of its size), but has 60. /units/1",
  ],
  ["Lords,at least,1 unit", "hero", "gun", "The army needs at least 1 unit of Lords, but has 0."],
  ["Army,at most,2", "gun gun", "gun gun foot", "The army may have at most 2 units, but has 3. /units/2"],
  [
    "Foot,at most,6 models",
    "foot*6",
    "foot*3 foot*4",
    "The army may have at most 6 models of Foot, but has 7. /units/1",
  ],
  ["Hero,at most,1", "hero", "hero hero", "The army may have at most 1 of Hero, but has 2. /units/1"],
  [
    "Bell,at most,2",
    "hero+bell*2",
    "hero+bell*2 hero+bell",
    "The army may have at most 2 of Bell, but has 3. /units/1/options/0",
  ],
  [
    "Gun,at most,1,75",
    "gun gun",
    "gun gun gun",
    "The army may have at most 2 of Gun (1 for each 75 points of its size), but has 3. /units/2",
  ],
  [
    "each of Relics,at most,1",
    "hero+bell hero+book",
    "hero+book hero+book",
    "The army may have at most 1 of Book, but has 2. /units/1/options/0",
  ],
  ["each unit,at most,1", "hero gun", "gun gun", "The army may have at most 1 of Gun, but has 2. /units/1"],
  ["Gun,requires,Lords", "gun hero", "foot gun gun", "Gun requires Lords in the army. /units/1"],
  [
    "Book,excludes,Gun",
    "hero gun",
    "hero+book gun",
    "Book cannot be in the same army as Gun. /units/0/options/0",
  ],
  [
    "Book,requires in the same unit,Bell",
    "hero+book+bell",
    "hero+book hero+bell",
    "Book requires Bell in the same unit. /units/0/options/0",
  ],
  [
    "Pike,excludes in the same unit,Bow",
    "foot+pike foot+bow",
    "foot+pike+bow",
    "Pike cannot be in the same unit as Bow. /units/0/options/0",
  ],
  ['Hero,at least,1,,"Say ""]] \\ end"""', "hero", "gun", 'Say "]] \\ end"'],
])("%s passes %s, and fails %s", async (rule, passing, failing, message) => {
  expect([await said(filesFor(rule), passing), await said(filesFor(rule), failing)]).toEqual([[], [message]]);
});

test("the rules stand beside a hand-written validator, whose lines stay its own", async () => {
  const files = { ...filesFor("Hero,at least,1"), "validator.lua": '\ntwWarning("Mine")\nreturn' };
  expect((await judgeBySheets(files, armyOf("gun"))).findings).toMatchObject([
    { code: "army.broken-rule" },
    { message: "Mine", file: "validator.lua", line: 2 },
  ]);
});

test("a name of two kinds of thing must say which", async () => {
  const twice = { "units.csv": "Unit,Category,Points\nGun,Gun,1" };
  const { report } = await checkSheets({ ...filesFor("Gun,at most,1"), ...twice });
  expect(report.findings).toMatchObject([
    { cell: "A2", hint: 'Write one of "category: Gun" and "unit: Gun".' },
  ]);
  expect(await said({ ...filesFor("unit: Gun,at most,0"), ...twice }, "gun")).toHaveLength(1);
});

test.each([
  ["Sword+", "lord+sword"],
  ["Relics", "lord+sword"],
  ["Heirlooms", "heir+sword"],
])("a rule on %s counts no other unit's option that has the same id", async (what, bearer) => {
  const files = {
    "units.csv": `Unit,List,Group,Option,Points,Takes from
Knight,,,,10,
,,,Sword,1,
Lord,,,,10,
,,Relics,Sword+,50,
Heir,,,,10,Heirlooms
,Heirlooms,,,,
,,,Sword!,20,`,
    "rules.csv": `What,Rule,Value\n${what},at most,1`,
  };
  expect(await said(files, `knight+sword knight+sword ${bearer}`)).toEqual([]);
  expect(await said(files, `knight+sword ${bearer} ${bearer}`)).toEqual([
    expect.stringMatching(/at most 1 .* but has 2\. \/units\/2/),
  ]);
});

test.each([
  ["Engines,at most,12.125%", "24.25 points"],
  ['Engines,at most,"12,125 %"', "24.25 points"],
  ["Engines,at most,0E+01", "at most 0"],
  ["Engines,at least,1E+01", "at least 10"],
])("%s is read", async (rule, words) => {
  expect(await said(filesFor(rule), "gun")).toEqual([expect.stringContaining(words)]);
});

test.each([
  ["Off hand", "main-hand", "off-hand"],
  ["Main hand", "off-hand", "main-hand"],
])("a rule on the group %s counts no namesake elsewhere in the unit", async (what, other, own) => {
  const files = {
    "units.csv": `Unit,List,Group,Option,Points,Takes from
Knight,,,,30,
,,Main hand,,,Weapons
,,Off hand,,,Weapons
,Weapons,,Axe,6,
,Weapons,Blades,Sword,5,`,
    "rules.csv": `What,Rule,Value\n${what},at least,1`,
  };
  const holding = (hand) => [
    { uid: "axe", group: hand },
    { uid: "sword", group: "blades", within: [hand] },
  ];
  const isValid = async (option) =>
    (await judgeBySheets(files, { units: [{ uid: "knight", options: [option] }] })).valid;
  expect(await Promise.all([...holding(other), ...holding(own)].map(isValid))).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

test("each of goes by name, whatever the ids", async () => {
  const files = {
    "units.csv": `Unit,Group,Option,Points,Id
Knight,,,30,
,Gear,Sword,5,
,Gear,Bell,5,small-bell
Lord,,,30,
,Gear,Sword+,15,
,Gear,bell,9,great-bell`,
    "rules.csv": "What,Rule,Value\neach of Gear,at most,1",
  };
  expect(await said(files, "knight+sword lord+sword")).toEqual([]);
  expect(await said(files, "knight+small-bell lord+great-bell")).toEqual([
    expect.stringContaining("at most 1 of Bell, but has 2"),
  ]);
});

test.each(["Élite, Élite", "Élite, élite"])("a unit in %s counts once", async (categories) => {
  const files = {
    ...filesFor("Élite,at most,1"),
    "units.csv": `Unit,Category,Points\nGun,"${categories}",1`,
  };
  expect([await said(files, "gun"), (await said(files, "gun gun")).length]).toEqual([[], 1]);
});

test("the rules do not stand in for a validator that is missing", async () => {
  const files = { ...filesFor("Hero,at most,1"), "game.csv": "Setting,Value\nName,Game\nValidator,own.lua" };
  expect(await judgeBySheets(files, armyOf("gun"))).toMatchObject({
    valid: false,
    findings: [{ code: "script.missing" }],
  });
});
