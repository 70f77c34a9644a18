// Factions, profiles, special rules, changes, limits per model and joins: from the sheets to every output.

import { readdirSync, readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { raisedStat } from "#core/armycalc/ruleset/changes.ts";
import { forFaction } from "#core/armycalc/ruleset/excerpt.ts";
import { changeText, ruleText } from "#core/armycalc/ruleset/sentences.ts";
import { evaluate, gaugesOf, unitOffer } from "#core/browser.ts";
import {
  checkArmy,
  checkFile,
  diffRulesets,
  newUnit,
  pack,
  readArmy,
  renderArmy,
  standalone,
  toWorkbook,
} from "#core/index.ts";
import { folder } from "#test/archives.ts";
import { ROOT } from "#test/command.ts";
import { setLimit } from "#test/limits.ts";
import { pdfPages } from "#test/pdf.ts";
import { checkRuleset } from "#test/rulesets.ts";
import { checkSheets, judgeBySheets, places } from "#test/sheets.ts";
import { slowTest } from "#test/slow.ts";

const EXAMPLE = `${ROOT}examples/sheets/`;
const SHEETS = Object.fromEntries(
  readdirSync(EXAMPLE)
    .filter((name) => name.endsWith(".csv"))
    .map((name) => [name, readFileSync(EXAMPLE + name, "utf8")]),
);
const gameOf = (edits = {}) =>
  checkFile(
    "game",
    folder({
      ...SHEETS,
      ...Object.fromEntries(
        Object.entries(edits).map(([name, edit]) => [name, edit.call ? edit(SHEETS[name]) : edit]),
      ),
    }),
  );
const { contents } = await gameOf();
const { ruleset } = contents;
const GUILD = JSON.parse(readFileSync(`${EXAMPLE}tests/guild.json`, "utf8"));
const judged = (army, rules = ruleset) =>
  checkArmy(
    readArmy(
      "army",
      Buffer.from(army.units ? JSON.stringify({ ruleset: { uid: rules.uid }, ...army }) : army),
    ),
    rules,
  );
const reportOf = async (...given) => (await judged(...given)).report;
const unit = (uid, count, ...options) => ({
  uid,
  count,
  options: options.map((each) => (each.uid ? each : { uid: each })),
});
const ownFaults = ({ findings }) =>
  findings.filter(({ code }) => code !== "army.broken-rule").map(({ message }) => message);
const output = async (format, army = GUILD) => renderArmy(await judged(army), format, standalone(new Map()));

test("the example has no finding, and its tests pass", async () => {
  const files = readdirSync(EXAMPLE, { recursive: true }).filter((name) => /\.\w+$/.test(name));
  const { report } = await checkFile(
    "game",
    folder(Object.fromEntries(files.map((name) => [name, readFileSync(EXAMPLE + name)]))),
  );
  expect([report.findings, report.manifest.factions.length, ruleset.glossary.length >= 20]).toEqual([
    [],
    3,
    true,
  ]);
});

describe("factions", () => {
  test("an army that names none takes the only one that offers all its units", async () => {
    expect((await reportOf({ units: [unit("raiders"), unit("water-seller")] })).army).toMatchObject({
      faction: "dune-reavers",
      factionName: "Dune Reavers",
    });
  });

  test.each([
    [["drovers"], 'It could be Caravan Guild ("caravan-guild") or Ash Pilgrims ("ash-pilgrims").'],
    [["drovers", "raiders"], "With allies, it could be Caravan Guild"],
    [["cinder-walkers", "raiders"], "none offers all its units"],
  ])("with %s and no faction, the error says %s", async (uids, words) => {
    const report = await reportOf({ units: uids.map((uid) => unit(uid)) });
    expect([report.valid, report.army.faction, ownFaults(report)]).toEqual([
      false,
      undefined,
      [expect.stringContaining(words)],
    ]);
  });

  test("one has the units, rules and changes of its base, but not its allies", async () => {
    const units = [unit("fire-wagon", 1, "iron-plates"), unit("outriders"), unit("raiders")];
    const report = await reportOf({ faction: "ash-pilgrims", units });
    expect(ownFaults(report)).toEqual(['The unit "Raiders" is not offered to Ash Pilgrims.']);
    expect(report.findings.map(({ message }) => message)).toContain(
      "Fire Wagon requires Ember Seer in the army.",
    );
    expect(report.army.units.map(({ category }) => category)).toEqual(["Wagons", "Core", "Core"]);
  });

  test("an allied unit counts under Allies and nothing else, and has its own faction's options", async () => {
    const chief = unit("reaver-chief", 1, "sabre", "stolen-seal");
    const report = await reportOf({ faction: "caravan-guild", units: [chief, unit("raiders", 20)] });
    expect(report.army.units.map(({ category }) => category)).toEqual(["Allies", "Allies"]);
    expect(report.findings.map(({ message }) => message)).toEqual([
      "An army needs a leader.",
      "Core is 0 points; it needs at least 125 (25%).",
      "Allies is 185 points; at most 125 (25%).",
    ]);
  });

  test("an option of another faction is not offered, and is an error if it is taken", async () => {
    const army = { faction: "caravan-guild", units: [unit("drovers", 5, "ash-marked")] };
    expect(ownFaults(await reportOf(army))).toEqual([
      expect.stringMatching(/"Ash-marked" is not offered to Caravan Guild/),
    ]);
  });

  test("without a sheet of them, they are those that the units name", async () => {
    const { contents } = await checkSheets({
      "units.csv": 'Unit,Faction,Points\nA,Red,1\nB,"red, Blue",1\nC,,1',
    });
    expect(contents.ruleset.factions).toEqual([
      { id: "red", name: "Red" },
      { id: "blue", name: "Blue" },
    ]);
  });

  test("a faction's part of the ruleset judges its armies as the whole does", async () => {
    const [{ report: whole }, { report: part }] = await Promise.all(
      [ruleset, forFaction(ruleset, ruleset.factions[0])].map((rules) =>
        judged(GUILD, JSON.parse(JSON.stringify(rules))),
      ),
    );
    expect(part).toEqual(whole);
  });
});

describe("profiles, terms and changes", () => {
  test("a report has each unit's profiles after changes, and each term once", async () => {
    const { army } = await reportOf(GUILD);
    expect(army.units[0].profiles).toEqual([
      { table: "Models", name: "Caravan Master", stats: { Move: "9", Fight: "3+", Save: "3+", Wounds: "3" } },
      { table: "Weapons", name: "Sabre", stats: { Range: "-", Dice: "2", Harm: "1" } },
      { table: "Models", name: "Ash camel", stats: { Fight: "5+" } },
    ]);
    const terms = army.terms.map(({ term }) => term);
    expect(terms).toEqual([...new Set(terms)].sort());
    expect(terms).toEqual(expect.arrayContaining(["Brace", "Steadfast", "Sure-footed"]));
    expect(terms).not.toContain("Ambush");
  });

  test("own stats come first, and every To applies before any By", async () => {
    const files = {
      "units.csv": "Unit,Option,Points,Move,Profiles\nReeve,,30,5,Club\n,Horse,10,,",
      "profiles.csv": "Table,Profile,Harm\nWeapons,Club,1",
      "changes.csv":
        "What,Change,To,By,When\nReeve,Move,,+3,Horse\nReeve,Move,6,,Horse\nReeve,Points,,-0.1,Horse\nReeve,Points,20,,",
    };
    const { army } = await judgeBySheets(files, { units: [unit("reeve", 1, "horse"), unit("reeve")] });
    expect(army.units.map(({ points, profiles }) => [points, profiles.map(({ stats }) => stats)])).toEqual([
      [29.9, [{ Move: "9" }, { Harm: "1" }]],
      [20, [{ Move: "5" }, { Harm: "1" }]],
    ]);
  });

  test("changes never feed one another", async () => {
    const files = {
      "units.csv": "Unit,Category,Points\nA,Rare,1\nB,Core,1",
      "changes.csv": "What,Change,To,When\nA,Category,Core,A\nCore,Points,5,\nA,Points,9,Core",
    };
    expect((await judgeBySheets(files, { units: [unit("a")] })).army.units).toMatchObject([
      { category: "Core", points: 1 },
    ]);
  });

  test.each([
    ["5", 3, "8"],
    ["4+", -1, "3+"],
    ['6"', 1.5, '7.5"'],
    ["+1", -3, "-2"],
    ["D6", 1, "D6+1"],
    ["2D6+1", -1, "2D6"],
    ["-", 1, "-"],
    ["0.1", 0.2, "0.3"],
  ])("the stat %s by %d is %s", (text, by, result) => expect(raisedStat(text, by)).toBe(result));

  test("a term with a detail is the term, however the glossary writes it", async () => {
    const files = {
      "units.csv": 'Unit,Points,Special rules\nA,1,"Hatred (Wolves, Bears), hatred (Owls), Ward (5+)"',
      "terms.csv": "Term,Text\nHatred,Rerolls.\nWard (X),Saves.",
    };
    expect((await judgeBySheets(files, { units: [unit("a")] })).army.terms).toEqual([
      { term: "Hatred", text: "Rerolls." },
      { term: "Ward (X)", text: "Saves." },
    ]);
  });

  test("a change can open an option that is closed, with no warning", async () => {
    const files = {
      "units.csv": "Unit,Option,Points,Max\nA,,1,\n,Horn,1,0\nB,,1,",
      "changes.csv": "What,Change,To,When\nHorn,Max,1,B",
    };
    const isValid = async (...more) =>
      (await judgeBySheets(files, { units: [unit("a", 1, "horn"), ...more] })).valid;
    expect([places(await checkSheets(files)), await isValid(), await isValid(unit("b"))]).toEqual([
      [],
      false,
      true,
    ]);
  });

  test("a compulsory option that a change closes is an error, whether or not the army lists it", async () => {
    const files = {
      "units.csv": "Unit,Option,Points,Min\nA,,1,\n,Horn,1,1",
      "changes.csv": "What,Change,To,When\nHorn,Max,0,A",
    };
    for (const listed of [unit("a"), unit("a", 1, "horn")])
      expect(ownFaults(await judgeBySheets(files, { units: [listed] }))).toContainEqual(
        expect.stringContaining('"Horn" has a count of 1; the maximum is 0'),
      );
  });

  test("an option that a change can make compulsory, and that brings about a change, must be listed", async () => {
    const files = {
      "units.csv": "Unit,Option,Points\nA,,10\n,Horse,0\nB,,0",
      "changes.csv": "What,Change,To,When\nHorse,Min,1,B\nA,Points,17,Horse",
    };
    const standing = async (...units) => {
      const { valid, army } = await judgeBySheets(files, { units });
      return [valid, army.points];
    };
    expect([
      await standing(unit("a")),
      await standing(unit("a"), unit("b")),
      await standing(unit("a", 1, "horse"), unit("b")),
    ]).toEqual([
      [true, 10],
      [false, 10],
      [true, 17],
    ]);
  });

  test.each([
    ["", true],
    ["0", false],
  ])("with Min points '%s', that a change can make a group give points back is %s", async (least, valid) => {
    const files = {
      "units.csv": `Unit,Group,Option,Points,Min points\nA,,,10,\n,Kit,,,${least}\n,Kit,Rags,0,`,
      "changes.csv": "What,Change,By\nRags,Points,-2",
    };
    expect(await judgeBySheets(files, { units: [unit("a", 1, "rags")] })).toMatchObject({
      valid,
      army: { points: 8 },
    });
    expect((await toWorkbook((await checkSheets(files)).contents, "xlsx")).differences).toEqual([]);
  });

  test("a rule can add up a stat", async () => {
    const files = {
      "units.csv": "Unit,Option,Points,Max,Slots\nA,,0,,\n,Axe,,2,2\n,Ring,,,1",
      "rules.csv": 'What,Rule,Value\n"Axe, Ring",at most in the same unit,3 Slots',
    };
    const said = async (...units) =>
      (await judgeBySheets(files, { units })).findings.map(({ message }) => message);
    expect(await said(unit("a", 1, "axe", "ring"), unit("a", 1, "axe"))).toEqual([]);
    expect(await said(unit("a", 1, unit("axe", 2)))).toEqual(["A has 4 Slots of Axe + Ring; at most 3."]);
  });
});

describe("limits per model, defaults and joins", () => {
  const guard = (models, pikes, lances) => ({
    faction: "caravan-guild",
    units: [unit("well-guard", models, unit("pike", pikes), unit("fire-lance", lances))],
  });

  test.each([
    [10, 8, 2, []],
    [9, 7, 2, [/"Fire lance" has a count of 2; the maximum is 1/]],
    [10, 7, 2, [/has 9 options taken; the minimum is 10/]],
    [5, 6, 0, [/"Pike" has a count of 6; the maximum is 5/, /the maximum is 5/]],
  ])("%d models with %d pikes and %d lances", async (models, pikes, lances, faults) => {
    expect(ownFaults(await reportOf(guard(models, pikes, lances)))).toEqual(
      faults.map((fault) => expect.stringMatching(fault)),
    );
  });

  test("a new unit starts with its defaults, but an army that omits one does not have it", async () => {
    const army = evaluate({ faction: "caravan-guild", units: [] }, ruleset);
    const listed = (uid) => ruleset.units.find((each) => each.uid === uid);
    expect(unitOffer(army, listed("well-guard")).start.options).toMatchObject([{ uid: "pike", count: 5 }]);
    expect(newUnit(listed("well-guard")).options).toMatchObject([{ uid: "pike", count: 5 }]);
    const [seer] = (await reportOf({ faction: "caravan-guild", units: [unit("ember-seer", 1, "mirage")] }))
      .army.units;
    expect(seer.options.map(({ uid }) => uid)).toEqual(["mirage"]);
  });

  test.each([
    [[{ ...unit("quartermaster"), joins: 1 }, unit("drovers")], undefined],
    [[{ ...unit("quartermaster"), joins: 1 }, unit("outriders")], "may join only Drovers or Well Guard"],
    [[{ ...unit("drovers"), joins: 1 }, unit("drovers")], "may join no unit"],
    [[{ ...unit("quartermaster"), joins: 0 }], "joins itself"],
    [[{ ...unit("quartermaster"), joins: 3 }], "the army has none there"],
    [[{ ...unit("ember-seer", 1, "kindle"), joins: 1 }, unit("raiders")], "may join only Core"],
  ])("joins %#", async (units, fault) => {
    expect(ownFaults(await reportOf({ faction: "caravan-guild", units }))).toEqual(
      fault ? [expect.stringContaining(fault)] : [],
    );
  });

  test("each category has a gauge of its limits", () => {
    expect(gaugesOf(evaluate(GUILD, ruleset))).toMatchObject([
      { category: "Leaders", quantity: "times", total: 2, least: 1 },
      { category: "Leaders", quantity: "points", total: 115, most: 200 },
      { category: "Core", quantity: "points", total: 214, least: 125 },
      { category: "Allies", quantity: "points", total: 70, most: 125, isBroken: false },
    ]);
  });
});

describe("outputs", () => {
  const BRACE = "Strikes first against a unit that has charged it.";

  test.each(["html", "pdf", "cards", "text", "markdown"])(
    "%s marks and explains changes, and ends in each term once",
    async (format) => {
      const made = await output(format);
      const text = (typeof made !== "string" ? (await pdfPages(made)).join(" ") : made)
        .replace(/\s+/g, " ")
        .replaceAll("\\", "");
      for (const words of [
        "Caravan Guild",
        "Joins Drovers",
        "* Move +4 (Ash camel)",
        "* Pikes: 0 points a model (Quartermaster)",
        "free*",
      ])
        expect(text).toContain(words);
      expect(text.split(BRACE)).toHaveLength(2);
      expect(text.indexOf(BRACE)).toBeGreaterThan(text.lastIndexOf("Sand Skiffs"));
    },
  );

  test.each(["discord", "bbcode"])("%s gives the terms' names only", async (format) => {
    const text = await output(format);
    expect([
      text.includes("Special rules: Brace, Burning"),
      text.includes(BRACE),
      text.includes("Caravan Guild"),
    ]).toEqual([true, false, true]);
  });

  test("on the page, each term leads to its text", async () => {
    const page = await output("html");
    const anchors = [...page.matchAll(/href="#(term-[^"]+)"/g)].map(([, anchor]) => anchor);
    expect(anchors.length).toBeGreaterThan(9);
    for (const anchor of anchors) expect(page).toContain(`id="${anchor}"`);
  });

  test.each(["twa", "json"])("as %s, an army reads back the same", async (format) => {
    const { faction: _faction, ...unnamed } = {
      ...GUILD,
      units: [{ ...unit("reaver-chief", 1, "sabre"), joins: 1 }, unit("raiders", 20)],
    };
    for (const army of [GUILD, unnamed, { ...GUILD, faction: "lost" }]) {
      const [again, first] = [await reportOf(await output(format, army)), await reportOf(army)];
      expect([again.valid, again.army]).toEqual([first.valid, first.army]);
    }
  });

  test("scripts see all of it", async () => {
    const script = `for _, unit in twArmy:units() do
      twNotice(unit.name, unit.categories, unit.allied or false, unit.tags, unit.terms, unit.profiles[1].stats.Move, unit.joins and unit.joins.name or "alone")
    end
    twNotice(twArmy.faction.uid, twArmy.faction.name)`;
    const game = await gameOf({ "validator.lua": script });
    const army = { ...GUILD, units: [...GUILD.units, unit("fire-wagon")] };
    const said = (await reportOf(army, game.contents.ruleset)).findings.flatMap(({ code, message }) =>
      code === "script.notice" ? message : [],
    );
    expect(game.report.findings).toEqual([]);
    expect([said[0], ...said.slice(-3)]).toEqual([
      "Caravan Master {Leaders} false {} {Commander} 9 Drovers",
      "Sand Skiffs {Allies} true {} {Vanguard, Wind-driven} 12 alone",
      "Fire Wagon {Wagons} false {Firearms} {Lumbering, Volatile} 4 alone",
      "caravan-guild Caravan Guild",
    ]);
  });

  test("rules and changes read as sentences", () => {
    expect([...ruleset.rules.map(ruleText), ...ruleset.changes.map(changeText)]).toEqual(
      expect.arrayContaining([
        "Core: at least 25% of the army's size.",
        "Wagons and Beasts together: at most 1 for each 250 points.",
        "Each of Charms: at most 1.",
        "Fire Wagon: only with Ember Seer in the army.",
        "Outriders: counts as Core, with Ash Pilgrims.",
        "Drovers: gains Steadfast, when joined with Caravan Master.",
      ]),
    );
  });
});

describe("conversions", () => {
  const essence = ({ md5: _md5, uploadedMd5: _uploaded, ...rest }) => rest;

  slowTest(
    "a .twr and a workbook each give back the very ruleset, and the game file follows its schema",
    async () => {
      const { bytes, differences, leftOut } = await toWorkbook(contents, "xlsx");
      expect([differences, leftOut]).toEqual([[], []]);
      for (const [name, again] of [
        ["a.xlsx", bytes],
        ["a.twr", await pack(contents)],
      ]) {
        const back = await checkFile(name, again);
        expect([back.report.findings, essence(back.contents.ruleset)]).toEqual([[], essence(ruleset)]);
      }
      const follows = new Ajv2020().compile(
        JSON.parse(readFileSync(`${ROOT}dist/web/schemas/muster-game.json`, "utf8")),
      );
      const [, file] = contents.files.find(([path]) => path === "muster-game.json");
      expect([follows(JSON.parse(Buffer.from(file))), follows.errors]).toEqual([true, null]);
    },
  );

  test("a game file that an XML author wrote works, and converts to a workbook", async () => {
    const game = {
      factions: [
        { id: "n", name: "North" },
        { id: "s", name: "South", basedOn: "n" },
      ],
      tables: [
        { name: "Weapons", columns: ["Harm"], rows: [{ name: "Pike", values: ["2"], terms: ["Brace"] }] },
      ],
      glossary: [{ term: "Brace", text: "Strikes first.", link: "https://example.org/brace" }],
      parts: [
        {
          units: ["spears"],
          factions: ["n"],
          tags: ["Foot"],
          profiles: [{ table: "Weapons", name: "Pike" }],
        },
      ],
      changes: [
        { what: { units: ["spears"] }, change: "stat", stat: "Harm", by: 1, when: { factions: ["s"] } },
      ],
      rules: [
        {
          rule: "at most",
          what: { categories: ["Foot"] },
          measure: "times",
          number: 1,
          forEach: { what: { army: true }, measure: "models", number: 5 },
        },
      ],
    };
    const { report, contents } = await checkRuleset({ files: { "muster-game.json": JSON.stringify(game) } });
    const { army } = await reportOf({ faction: "s", units: [unit("spears")] }, contents.ruleset);
    expect([
      report.findings,
      army.units[0].profiles.at(-1).stats,
      (await toWorkbook(contents, "xlsx")).differences,
    ]).toEqual([[], { Harm: "3" }, []]);
  });

  test("diff names what changed in each new sheet and column", async () => {
    const { contents: next } = await gameOf({
      "Factions.csv": (text) => text.replace("Dune Reavers,,Caravan Guild", "Dune Reavers,,"),
      "Changes.csv": (text) => text.replace("Move,,+4", "Move,,+3"),
      "Weapons.csv": (text) => text.replace("Sling,12", "Sling,15"),
      "Glossary.csv": (text) => text.replace("Strikes first", "Strikes last"),
      "Units.csv": (text) => text.replace("1 per 3 models", "1 per 4 models").replace("Herd sense", "Ambush"),
    });
    expect(diffRulesets(ruleset, next.ruleset).items.map(({ message }) => message)).toEqual([
      ...ruleset.units
        .filter(({ factions }) => factions?.includes("caravan-guild"))
        .map(({ name }) => `The unit "${name}" is no longer offered to "Dune Reavers".`),
      'The faction "Dune Reavers" changes its allies from "caravan-guild" to none.',
      'The change "Caravan Master: Move +4, with Ash camel" is now "Caravan Master: Move +3, with Ash camel".',
      'The profile "Weapons > Sling" changes its "Range" from "12" to "15".',
      'The term "Brace" changes its text.',
      'The unit "Drovers" changes its special rules from "Herd sense" to "Ambush".',
      'The option "Crossbow" of the unit "Well Guard" changes its maxCount from "1 per 3 models" to "1 per 4 models".',
    ]);
  });
});

describe("limits", () => {
  test.each([
    ["gameAppliedBytes", 1000, "ruleset.bad-game-file"],
    ["namingSteps", 10, "sheet.too-large"],
    ["factionBases", 0, "ruleset.bad-faction"],
    ["allies", 0, "ruleset.bad-faction"],
    ["changes", 3, "sheet.too-large"],
    ["factions", 2, "sheet.too-large"],
  ])("a game past %s is refused", async (limit, value, code) => {
    setLimit(limit, value);
    expect([...new Set((await gameOf()).report.findings.map((finding) => finding.code))]).toEqual([code]);
  });

  test("an army whose changes would take too long is refused", async () => {
    setLimit("ruleSteps", 20);
    expect((await reportOf(GUILD)).findings.at(0)).toMatchObject({
      code: "army.too-large",
      args: { cause: "rules" },
    });
  });
});

describe("each mistake gets one finding at its cell", () => {
  test.each([
    [
      "Units.csv",
      "Outriders,,,,,Caravan Guild",
      "Outriders,,,,,Caravan Gild",
      "sheet.unknown-name Units!F24",
      /Did you mean "Caravan Guild"/,
    ],
    ["Units.csv", '"Drover, Goad"', '"Drovr, Goad"', "sheet.unknown-name Units!Q13", /Did you mean "Drover"/],
    ["Units.csv", "Herd sense", "Herd sence", "ruleset.unknown-term Units!R13", /Did you mean "Herd sense"/],
    [
      "Units.csv",
      '"Drovers, Well Guard"',
      '"Drovers, Wel Guard"',
      "sheet.unknown-name Units!S12",
      /"Well Guard"/,
    ],
    ["Units.csv", "1 per 3 models", "1 per three models", "sheet.bad-number Units!L21", /1 per 5 models/],
    ["Units.csv", "Staff,,,,,,,,,,yes", "Staff,,,,,,,,,,maybe", "sheet.bad-row Units!N4", /yes/],
    [
      "Units.csv",
      "Sabre,,,,,10,,,,,,",
      "Sabre,,,,,10,,,,,yes,",
      "sheet.doubtful-row Units!N5",
      /more defaults/,
    ],
    [
      "Units.csv",
      "Fire lance,,,,Firearms",
      "Fire lance,,,,Firearm",
      "sheet.similar-categories Units!H26",
      /"Firearms"/,
    ],
    [
      "Factions.csv",
      "Ash Pilgrims,Caravan Guild",
      "Ash Pilgrims,Caravan",
      "sheet.unknown-name Factions!B3",
      /No faction/,
    ],
    ["Weapons.csv", "Weapons,Goad", ",Goad", "sheet.bad-row Weapons!B3", /lacks its Table/],
    [
      "Weapons.csv",
      "Weapons,Goad",
      "Weapons,Goad,,,,\nWeapons,goad",
      "ruleset.repeated-name Weapons!B4",
      /also at/,
    ],
    ["Changes.csv", "Master,Move", "Master,Mvoe", "sheet.unknown-name Changes!B2", /"Move"/],
    ["Changes.csv", "Master,Move,,+4", "Master,Move,9,+4", "sheet.bad-row Changes!D2", /both/],
    ["Changes.csv", "Master,Move,,+4", "Master,Move,,", "sheet.bad-row Changes!B2", /To or By/],
    [
      "Changes.csv",
      "Master,Move,,+4",
      "Master,Move,,fast",
      "sheet.bad-number Changes!D2",
      /must be a number/,
    ],
    ["Changes.csv", "Master,Move,,+4", "Master,Omen,,+4", "ruleset.bad-change Changes!B2", /no stat "Omen"/],
    ["Changes.csv", "+4,Ash camel", "+4,Ash camle", "sheet.unknown-name Changes!E2", /"Ash camel"/],
    [
      "Changes.csv",
      "Drovers > Pikes",
      "Raiders > Pikes",
      "sheet.unknown-name Changes!A8",
      /no "Pikes" in "Raiders"/,
    ],
    ["Rules.csv", "10 models", "10 modles", "sheet.unknown-name Rules!D10", /"modles"/],
    ["Rules.csv", "Raiders,Dune Reavers", "Raiders,Reavers", "sheet.unknown-name Rules!E12", /No faction/],
    [
      "Rules.csv",
      "Water Seller,at most,2,,",
      "Core,at most,20%,,Ash Pilgrims",
      "sheet.contradiction Rules!A14",
      /Rules!A4/,
    ],
  ])("%s: %s as %s", async (name, sound, slip, place, words) => {
    const game = await gameOf({ [name]: (text) => text.replace(sound, slip) });
    const [{ message = "", hint = "" } = {}] = game.report.findings;
    expect([places(game), `${message} ${hint}`]).toEqual([[place], expect.stringMatching(words)]);
  });

  test.each([
    ["changes.csv", "What,Change,By,When\nMilitia,Move,1,Horse", "ruleset.doubtful-rule changes!D2"],
    ["rules.csv", "What,Rule,Value\nHorse,at most,3 Move", "ruleset.doubtful-rule rules!C2"],
    [
      "more.csv",
      "List,Option,Points\nRelics,Bell,1",
      "sheet.doubtful-row more!A2",
      { "rules.csv": "What,Rule,Value\nRelics,at most,1" },
    ],
    [
      "more.csv",
      "Unit,Points,Detachment\nB,1,Red",
      "sheet.doubtful-column more!C1",
      { "factions.csv": "Faction\nRed\nBlue" },
    ],
  ])("%s with %j gets a warning, and still packs", async (name, text, place, more) => {
    const game = await checkSheets({
      "heroes.csv": "Unit,Option,Points\nReeve,,1\n,Horse,1",
      [name]: text,
      ...more,
    });
    expect([places(game), (await checkFile("a.twr", await pack(game.contents))).report.valid]).toEqual([
      [place],
      true,
    ]);
  });

  test("rules of different factions do not contradict each other", async () => {
    const more = "Water Seller,at least,2,,Ash Pilgrims,\nWater Seller,at most,0,,Dune Reavers,\n";
    expect(places(await gameOf({ "Rules.csv": (text) => text + more }))).toEqual([]);
  });

  test("a stat that two tables of one unit have must say which", async () => {
    const files = (change) => ({
      "units.csv": "Unit,Points,Might,Profiles\nA,1,3,Club",
      "profiles.csv": "Table,Profile,Might\nWeapons,Club,5",
      "changes.csv": `What,Change,By\nA,${change},1`,
    });
    expect((await checkSheets(files("Might"))).report.findings).toMatchObject([
      { cell: "B2", hint: 'Write "Stats > Might" or "Weapons > Might".' },
    ]);
    const { army } = await judgeBySheets(files("Weapons > Might"), { units: [unit("a")] });
    expect(army.units[0].profiles.map(({ stats }) => stats.Might)).toEqual(["3", "6"]);
  });

  test('"Stat:" keeps a stat that has one of the new headings, and a list of players is no sheet of factions', async () => {
    const { report, contents } = await checkSheets({
      "units.csv": "Unit,Points,Stat: Faction,Stat: Special rules,Actions\nA,1,Red,Swift,2",
      "players.csv": "Player,Faction\nOne,Red",
    });
    expect([
      report.findings.map(({ code }) => code),
      contents.ruleset.factions,
      contents.ruleset.units[0].fields.length,
    ]).toEqual([["sheet.skipped"], undefined, 3]);
  });
});
