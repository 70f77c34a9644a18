// What is said of armies and scripts is true, and its advice fits.

import { describe, expect, test } from "vitest";
import { renderArmy, reportAsText, reportsAsCsv, standalone } from "#core/index.ts";
import { lowerLimit } from "#test/limits.ts";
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
  UNITS,
  unit,
} from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";

const FORMATS = ["html", "text", "markdown", "bbcode", "discord", "twa"];
const as = (format, judged) => renderArmy(judged, format, standalone(judged.media));

describe("the trial of a validator", () => {
  const units = UNITS + unit("general");
  const trialOf = async (validator, listed = "") =>
    (await checkRuleset({ units, validator, listed, files: listed ? { "other.lua": "error()" } : {} }))
      .report;

  test("one that fails on every army is an error, which says how many were tried", async () => {
    expect(await trialOf("for _, u in twarmy:units() do end")).toMatchObject({
      valid: false,
      findings: [
        {
          code: "ruleset.validator-broken",
          line: 1,
          message: expect.stringContaining("all of the 4 armies"),
        },
      ],
    });
  });

  test.each([
    ["only a whole army", "assert(twArmy.cost > 0 and select(2, twArmy:units())[2])"],
    [
      "only one unit alone",
      'local all = select(2, twArmy:units()) assert(#all == 1 and all[1].uid == "general")',
    ],
  ])("one that copes with %s is a warning", async (_, validator) => {
    expect(codesOf(await trialOf(validator))).toEqual(["ruleset.script-crash"]);
  });

  test("one that is not the default is a warning, which says that it failed on all", async () => {
    const { findings } = await trialOf(
      "local a",
      "<validators><file><path>other.lua</path></file></validators>",
    );
    expect(findings).toMatchObject([
      {
        code: "ruleset.script-crash",
        message: expect.stringMatching(/^The validator "other.*" failed on all of the 4/),
      },
    ]);
  });

  slowTest("an endless loop gets no hint about nil fields", async () => {
    lowerLimit("scriptMilliseconds", 300);
    const [{ hint }] = (await trialOf("while twArmy.cost == 0 and not select(2, twArmy:units())[1] do end"))
      .findings;
    expect(hint).toMatch(/^Look for a loop/);
  });
});

describe("the verdict", () => {
  test("says that a validator did not run, in every output", async () => {
    const judged = await judge({}, { validator: "" });
    for (const format of FORMATS)
      expect(await as(format, judged), format).toMatch(/[Tt]he validator did not run[).]/);
    expect(reportAsText(judged.report)).toContain("valid (the validator did not run).");
    expect(await as("html", judged)).not.toContain("with the validator");
  });

  test("says that a validator did not finish, in every output", async () => {
    const judged = await judge({}, { validator: "twarmy:units()" });
    for (const format of FORMATS)
      expect(await as(format, judged), format).toMatch(/[Tt]he validator did not finish[).]/);
  });

  test("names a validator other than the default, in every output, and not the default", async () => {
    const settings = {
      validator: "local a",
      listed: "<validators><file><name>Cup--Final</name><path>cup.lua</path></file></validators>",
      files: { "cup.lua": "" },
    };
    const [chosen, plain] = [
      await judge({}, settings, { validator: "cup" }),
      await judge({}, settings, { validator: "Rules" }),
    ];
    for (const format of FORMATS) {
      expect(await as(format, chosen), format).toMatch(/[Bb]y the validator ("|&quot;)Cup- ?-Final/);
      expect(await as(format, plain), format).not.toMatch(/by the validator/i);
    }
    expect(reportAsText(chosen.report)).toContain('valid (by the validator "Cup--Final")');
    expect((await judge(await as("twa", chosen), settings)).report.valid).toBe(true);
  });
});

describe("an army's findings", () => {
  const first = async (units, settings = {}) => (await judge({ units }, settings)).report.findings[0];

  test("a misspelt uid gets a did-you-mean", async () => {
    expect((await first(takeUnit("spaers"))).hint).toBe('Did you mean "spears"?');
    expect((await first(takeUnit("spears", 1, take("sheilds")))).hint).toBe('Did you mean "shields"?');
  });

  test("of like units, it says which", async () => {
    const units = takeUnit("spears") + takeUnit("spears", 1, take("shields", 2)) + takeUnit("spears");
    expect((await first(units)).message).toMatch(/^In the unit "SPEARS" \(2nd of 3\), the option/);
  });

  test("<bonuses> that names an option is an error, and is not priced", async () => {
    expect((await judge({ units: takeUnit("spears", 2, takeGroup("shields", "")) })).report).toMatchObject({
      valid: false,
      army: { points: 25 },
      findings: [
        { message: expect.stringContaining("that is an option"), hint: expect.stringContaining("<bonus>") },
      ],
    });
  });

  test("groups inside a group are not called options taken", async () => {
    const units = unit(
      "spears",
      group("items", ["a", "b", "c"].map((uid) => group(uid, option(`${uid}1`))).join(""), 'maxCount="2"'),
    );
    expect((await first(takeUnit("spears"), { units })).message).toContain(
      "0 options of its own, and one for each of the 3 groups in it",
    );
  });

  test("hints reach the page and the CSV, and routine notices follow the list", async () => {
    const judged = await judge(
      { size: 1 },
      { units: unit("spears", costs(5) + option("o", "", 'minCount="1"')) },
    );
    for (const text of [await as("html", judged), reportsAsCsv([judged.report])])
      expect(text).toContain("Drop units or options");
    for (const format of ["html", "text", "discord"]) {
      const text = await as(format, judged);
      const places = ["over its size", "2 × SPEARS", "is compulsory"].map((part) => text.indexOf(part));
      expect(places, format).toEqual(places.toSorted((a, b) => a - b).filter((place) => place > 0));
    }
  });
});

test.each([
  [option("o", costs(-5)), true],
  [option("o", costs(3, -1)), true],
  [option("p", costs(5) + option("o", costs(-5))), true],
  // The group's minCost is its limit.
  [group("g", `<minCost>-10</minCost>${option("o", costs(-5))}`), false],
  [option("o", costs(-5), 'maxCount="1"'), false],
  [group("g", option("o", costs(-5)), 'maxCount="2"'), false],
  [option("o", costs(-5, 5)), false],
])("whether %s is a discount without limit: %s", async (inner, warned) => {
  expect(
    codesOf((await checkRuleset({ units: unit("a", inner) })).report).includes("ruleset.unlimited-discount"),
  ).toBe(warned);
});

test("a ruleset that was read only in part is given no revision and no counts", async () => {
  const { report } = await checkRuleset({ units: `${UNITS}<unit>` });
  expect(reportAsText(report)).toContain("Game, read only in part");
  expect(reportAsText(report)).not.toMatch(/\d units?/);
});
