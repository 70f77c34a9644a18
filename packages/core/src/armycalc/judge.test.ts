import { describe, expect, test } from "vitest";
import { armyAsText, checkArmy as checkInBrowser, readArmy } from "#core/browser.ts";
import {
  checkRuleset,
  codesOf,
  costs,
  group,
  judge,
  option,
  take,
  takeGroup,
  takeUnit,
  twa,
  unit,
} from "#test/rulesets.ts";
import { LIMITS } from "../limits.ts";
import { decodeArmy, encodeArmy } from "./army/in-url.ts";

const reportOf = async (picks, units, army = {}) =>
  (await judge({ units: picks, ...army }, { units })).report;

describe("points", () => {
  test("the unit's count multiplies costPerUnit at every depth", async () => {
    const report = await reportOf(
      takeUnit("u", 5, take("a", 2, take("b"))),
      unit("u", costs(0, 10) + option("a", costs(0, 1) + option("b", costs(3)))),
    );
    expect(report.army.units).toEqual([
      {
        uid: "u",
        name: "U",
        category: "Units",
        profiles: [],
        count: 5,
        points: 66,
        options: [
          {
            uid: "a",
            name: "A",
            count: 2,
            points: 16,
            options: [{ uid: "b", name: "B", count: 1, points: 3, options: [] }],
          },
        ],
      },
    ]);
  });

  test("decimals are exact", async () => {
    expect(await reportOf(takeUnit("u", 3), unit("u", costs(0, 0.1)), { size: 0.3 })).toMatchObject({
      valid: true,
      army: { points: 0.3 },
    });
  });

  test("without a count, a unit has its minimum, and an option at least 1", async () => {
    const { army } = await reportOf(
      takeUnit("u", undefined, take("a")),
      unit("u", option("a"), 'minCount="5"'),
    );
    expect(army.units[0]).toMatchObject({ count: 5, options: [{ count: 1 }] });
  });

  test("nothing under an option that is not taken is priced or checked", async () => {
    const units = unit(
      "u",
      option("a", option("b", costs(9), 'minCount="1"') + group("g", option("c"), 'minCount="1"')),
    );
    expect(await reportOf(takeUnit("u", 1, take("a", 0, take("unknown"))), units)).toMatchObject({
      findings: [],
      army: { points: 0 },
    });
  });

  test("a one-of group keeps the option that was saved, and gains no other", async () => {
    const units = unit(
      "u",
      group("g", option("a", costs(1)) + option("b", costs(2)), 'minCount="1" maxCount="1"'),
    );
    for (const picks of [take("b"), takeGroup("g", take("b"))]) {
      expect(await reportOf(takeUnit("u", 1, picks), units)).toMatchObject({
        findings: [],
        army: { points: 2, units: [{ options: [{ uid: "b", group: "g" }] }] },
      });
    }
  });

  test("uids are text", async () => {
    expect(codesOf(await reportOf(takeUnit("7"), unit("007")))).toEqual(["army.unknown-uid"]);
  });
});

describe("a broken limit names the thing, the limit and the value, at its line", () => {
  const units = unit(
    "u",
    group(
      "g",
      `<maxCost>4</maxCost>${option("a", costs(3), 'maxCount="2"')}${group("inner", "")}`,
      'maxCount="2"',
    ),
    'maxCount="5"',
  );

  test("all in one pass", async () => {
    const report = await reportOf(takeUnit("u", 6, takeGroup("g", take("a", 3))), units, { size: 8 });
    expect(report.findings.map(({ line, message }) => `${line} ${message}`)).toEqual([
      '9 The unit "U" has a count of 6; the maximum is 5.',
      '15 In the unit "U", the option "A" has a count of 3; the maximum is 2.',
      '11 In the unit "U", the group "G" has a count of 4: 3 options of its own, and one for the group in it, whatever is taken there; the maximum is 2.',
      '11 In the unit "U", the group "G" costs 9 points; the maximum is 4.',
      "5 The army costs 9 points, 1 over its size of 8.",
    ]);
  });

  test("listing an option twice does not get round its maximum", async () => {
    expect(
      codesOf(
        await reportOf(takeUnit("u", 1, take("a") + take("a")), unit("u", option("a", "", 'maxCount="1"'))),
      ),
    ).toEqual(["army.count-out-of-limits"]);
  });
});

describe("reading", () => {
  test("the editor's half-escaped name is read as text", async () => {
    expect((await judge({ name: "A &amp; B & C &D; <![CDATA[& E]]>" })).report.army.name).toBe(
      "A & B & C &D; & E",
    );
  });

  test("other malformed XML is an error at its line", async () => {
    expect((await judge(twa().replace("</size>", "</sise>"))).report.findings).toMatchObject([
      { code: "xml.malformed", line: 5, message: expect.stringContaining("<size>") },
    ]);
  });

  test.each([
    ["<Count>5</Count>", undefined, false],
    ["<upgrade><uid>shields</uid></upgrade>", 2, false],
    ["<cost>25</cost>", 2, true],
    ["<notes><note>Painted</note></notes>", 2, true],
  ])("with %s beside a count of %s, valid is %s", async (extra, count, valid) => {
    const { report } = await judge({ units: takeUnit("spears", count, extra) });
    expect([report.valid, report.findings.length]).toEqual([valid, 1]);
  });

  test.each([
    [{ Count: 5 }, false],
    [{ upgrades: [{ uid: "shields" }] }, false],
    [{ count: 2, cost: 25 }, true],
    [{ note: "Painted" }, true],
  ])("with %j in JSON, valid is %s", async (extra, valid) => {
    const { report } = await judge(
      JSON.stringify({ ruleset: { uid: "game" }, units: [{ uid: "spears", ...extra }] }),
    );
    expect([report.valid, report.findings.length]).toEqual([valid, 1]);
  });

  test("no name or size takes the ruleset's defaults", async () => {
    const info = "<defaultArmyName>Horde</defaultArmyName><defaultArmySize>750</defaultArmySize>";
    expect((await judge({ name: "", size: "" }, { info })).report.army).toMatchObject({
      name: "Horde",
      size: 750,
    });
    expect((await judge({ size: "" })).report.army.size).toBe(1000);
  });

  test("a validator that the ruleset lacks leaves the army not valid, in every form", async () => {
    const missing = await judge({}, { validator: "" });
    const { ruleset } = (await checkRuleset({ validator: "return" })).contents;
    const unrun = await checkInBrowser(readArmy("a", Buffer.from(twa())), ruleset, { runner: null });
    for (const checked of [missing, unrun]) {
      expect(checked.report).toMatchObject({ valid: false, army: { validatorRan: false } });
      for (const format of ["text", "discord", "markdown", "bbcode"])
        expect(armyAsText(checked, format)).toMatch(/Not valid\S* \(the validator did not run\)/);
    }
  });

  test("a named validator runs in place of the default", async () => {
    const settings = {
      listed:
        "<validators><default>a.lua</default><file><name>Cup</name><path>b.lua</path></file></validators>",
      files: { "a.lua": "twNotice('a')", "b.lua": "twNotice('b')" },
    };
    for (const [validator, message] of [
      [undefined, "a"],
      ["default", "a"],
      ["cup", "b"],
      ["b.lua", "b"],
    ]) {
      expect((await judge({}, settings, { validator })).report.findings).toMatchObject([{ message }]);
    }
  });

  test("an army past the limit on bytes is refused, also when it inflates from a URL", async () => {
    const padded = Buffer.from(twa().padEnd(LIMITS.armyBytes + 1));
    expect(codesOf((await judge(padded)).report)).toEqual(["army.too-large"]);
    expect(decodeArmy("url", encodeArmy(padded)).findings.list()).toMatchObject([{ code: "army.too-large" }]);
  });
});

test("an option is not lost for having the uid of its group, and a group cannot be taken as an option", async () => {
  const units = unit(
    "u",
    costs(10) + group("shield", option("shield", costs(50))) + group("arms", option("axe")),
  );
  expect((await reportOf(takeUnit("u", 1, take("shield")), units)).army.points).toBe(60);
  expect((await reportOf(takeUnit("u", 1, takeGroup("shield", "")), units)).army.points).toBe(10);
  expect(codesOf(await reportOf(takeUnit("u", 1, take("arms", 3)), units))).toEqual(["army.unknown-uid"]);
});

test("a chat message that opens with a mention is searched for its army", async () => {
  const { report } = await judge(`<@1234> my list:\n\`\`\`xml\n${twa()}\n\`\`\``);
  expect(codesOf(report)).toEqual(["army.code-fence"]);
});

test("an option is sought in the group that the army names, and in those inside it", async () => {
  const units = unit(
    "spears",
    group("a", group("deep", option("o") + option("p")) + group("b", option("p"))) + group("c", option("o")),
  );
  const outcome = async (picks) => {
    const { report } = await judge({ units: takeUnit("spears", 1, picks) }, { units });
    return [...codesOf(report), ...report.army.units[0].options.map((taken) => taken.group)];
  };
  expect(await outcome(takeGroup("a", take("o")))).toEqual(["deep"]);
  expect(await outcome(take("o"))).toEqual(["army.ambiguous-uid", "c"]);
  expect(await outcome(takeGroup("c", take("p")))).toEqual(["army.unknown-uid", "c"]);
});
