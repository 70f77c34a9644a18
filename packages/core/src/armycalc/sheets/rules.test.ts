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
  ["Core,at least,50 points", "foot*5", "foot*4", "Core is 40 points; it needs at least 50."],
  ["Lords,at most,55 pts", "hero+bell", "hero+bell+book", "Lords is 60 points; at most 55. /units/0"],
  ["core,At Least,25%", "foot*5", "foot*4", "Core is 40 points; it needs at least 50 (25%)."],
  ["Engines,at most,15 %", "gun", "gun gun", "Engines is 60 points; at most 30 (15%). /units/1"],
  ["Lords,at least,1 unit", "hero", "gun", "The army has 0 of Lords; it needs at least 1."],
  ["Army,at most,2", "gun gun", "gun gun foot", "The army has 3 units; at most 2. /units/2"],
  ["Foot,at most,6 models", "foot*6", "foot*3 foot*4", "Foot has 7 models; at most 6. /units/1"],
  ["Hero,at most,1", "hero", "hero hero", "The army has 2 of Hero; at most 1. /units/1"],
  [
    "Bell,at most,2",
    "hero+bell*2",
    "hero+bell*2 hero+bell",
    "The army has 3 of Bell; at most 2. /units/1/options/0",
  ],
  [
    "Gun,at most,1,75",
    "gun gun",
    "gun gun gun",
    "The army has 3 of Gun; at most 2 (1 for each 75 points). /units/2",
  ],
  [
    "each of Relics,at most,1",
    "hero+bell hero+book",
    "hero+book hero+book",
    "The army has 2 of Book; at most 1. /units/1/options/0",
  ],
  ["each unit,at most,1", "hero gun", "gun gun", "The army has 2 of Gun; at most 1. /units/1"],
  ["Gun,exactly,2", "gun gun", "gun", "The army has 1 of Gun; it needs exactly 2."],
  ["Gun,exactly,2", "gun gun", "gun gun gun", "The army has 3 of Gun; it needs exactly 2. /units/2"],
  [
    '"Gun, Lords",at most,100 points',
    "gun hero",
    "gun hero gun",
    "Gun + Lords is 110 points; at most 100. /units/2",
  ],
  [
    '"Hero, Bell",at most,55 points',
    "hero+bell",
    "hero+bell*2",
    "Hero + Bell is 60 points; at most 55. /units/0",
  ],
  [
    "Gun,at most,1,5 models",
    "gun foot*4",
    "gun gun foot*7",
    "The army has 2 of Gun; at most 1 (1 for each 5 models). /units/1",
  ],
  [
    "Gun,at most,1,5 models of Core",
    "gun foot*5",
    "gun foot*4",
    "The army has 1 of Gun; at most 0 (1 for each 5 models of Core). /units/0",
  ],
  [
    "Gun,at most,2,Hero",
    "gun gun hero",
    "gun",
    "The army has 1 of Gun; at most 0 (2 for each Hero). /units/0",
  ],
  [
    "Gun,at most,1,2 Foot",
    "gun foot foot",
    "gun foot",
    "The army has 1 of Gun; at most 0 (1 for each 2 of Foot). /units/0",
  ],
  [
    "Foot,at least,3 models,Bell",
    "foot*6 hero+bell*2",
    "foot*5 hero+bell*2",
    "Foot has 5 models; it needs at least 6 (3 for each Bell).",
  ],
  [
    "Hero > Bell,at most,1",
    "hero+bell",
    "hero+bell*2",
    "The army has 2 of Bell of Hero; at most 1. /units/0/options/0",
  ],
  [
    "Relics,at most in the same unit,2",
    "hero+bell*2 hero+book",
    "hero+bell*2+book",
    "Hero has 3 of Relics; at most 2. /units/0/options/1",
  ],
  ['Gun,requires,"Hero, Foot"', "gun foot", "gun", "Gun requires Hero or Foot in the army. /units/0"],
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
    expect.stringMatching(/has 2 .* at most 1\. \/units\/2/),
  ]);
});

test.each([
  ["Engines,at most,12.125%", "at most 24.25"],
  ['Engines,at most,"12,125 %"', "at most 24.25"],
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
    expect.stringContaining("has 2 of Bell; at most 1"),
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
