import { describe, expect, test } from "vitest";
import { priceArmy, readArmy, selectionOf, writeArmy } from "#core/browser.ts";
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

const units =
  unit("hero", costs(50)) +
  unit(
    "spears",
    costs(5, 10) +
      group(
        "arms",
        option("pike", costs(0, 1.5), 'maxCount="1"') + option("bow", costs(0, 2), 'maxCount="1"'),
        'maxCount="1"',
      ) +
      group("magic", `<maxCost>25</maxCost>${option("ring", costs(10))}${option("crown", costs(20))}`) +
      option("cart", costs(4) + option("mule", costs(3), 'minCount="1" maxCount="2"'), 'maxCount="3"'),
    'minCount="2" maxCount="10"',
  );
const { ruleset } = (await checkRuleset({ units })).contents;
const spears = (options = [], count = 4) => ({ units: [{ uid: "hero" }, { uid: "spears", count, options }] });

test("a selection is priced at once, and its findings have no file", () => {
  expect(priceArmy(spears([{ uid: "pike" }]), ruleset)).toMatchObject({
    points: 101,
    withinLimits: true,
    findings: [],
  });
  expect(priceArmy(spears([], 11), ruleset).findings).toEqual([
    {
      code: "army.count-out-of-limits",
      severity: "error",
      message: expect.stringContaining("the maximum is 10"),
      hint: expect.any(String),
      args: expect.objectContaining({ count: 11, bound: "maximum", limit: 10 }),
      path: "/units/1/count",
      suggestion: 10,
    },
  ]);
  expect(priceArmy(spears([], -1), ruleset)).toMatchObject({
    withinLimits: false,
    findings: [{ code: "army.bad-json" }],
  });
});

test("it tells what could still be taken, and what that would cost", () => {
  const taken = [{ uid: "pike" }, { uid: "ring" }, { uid: "cart", count: 2 }];
  const priced = priceArmy(spears(taken), ruleset).units[1];
  expect(priced.offers()).toMatchObject([
    {
      uid: "arms",
      countLeft: 0,
      offers: [
        { uid: "pike", count: 1, countLeft: 0, fits: false },
        { uid: "bow", group: "arms", count: 0, countLeft: 1, points: 8, fits: false },
      ],
    },
    {
      uid: "magic",
      points: 10,
      pointsLeft: 15,
      countLeft: null,
      offers: [{ fits: true }, { points: 20, fits: false }],
    },
    { uid: "cart", count: 2, countLeft: 1, points: 7, fits: true },
  ]);
  // Each of the two carts would get the mule.
  expect(priced.options[2].offers()).toMatchObject([{ uid: "mule", count: 1, points: 6 }]);
  expect(priceArmy(spears(), ruleset).units[1].offers()[2].points).toBe(7);
});

test("a unit that the ruleset lacks keeps its place", () => {
  expect(priceArmy({ units: [{ uid: "spaers", count: 3 }, { uid: "hero" }] }, ruleset)).toMatchObject({
    points: 50,
    units: [{ uid: "spaers", count: 3, unknown: true }, { uid: "hero" }],
    findings: [{ code: "army.unknown-uid", path: "/units/0/uid", suggestion: "spears" }],
  });
});

test("a selection is written as a .twa, and read back from one", async () => {
  const selection = {
    name: "A & B",
    ...spears([
      { uid: "bow", group: "arms" },
      { uid: "cart", options: [{ uid: "mule", count: 2 }] },
    ]),
  };
  const written = writeArmy(selection, ruleset);
  expect((await judge(written, { units })).report).toMatchObject({
    findings: [],
    army: { name: "A & B", points: 113 },
  });
  expect(selectionOf(readArmy("a", Buffer.from(written)))).toMatchObject(selection);
  expect(writeArmy(spears([], 0.5), ruleset)).toBeUndefined();
});

describe("a finding's path", () => {
  const resolve = (value, path) =>
    path
      .split("/")
      .slice(1)
      .reduce((inner, step) => inner[step], value);

  test("leads into the report's army for a .twa, whatever order that had", async () => {
    const picks =
      take("cart", 4, take("mule", 3) + take("mulr")) + takeGroup("arms", take("bow") + take("pike"));
    const { report } = await judge({ units: takeUnit("lost") + takeUnit("spears", 1, picks) }, { units });
    expect(report.findings.map(({ code, path, suggestion }) => [code, path, suggestion])).toEqual([
      ["army.unknown-uid", "/units/0/uid", undefined],
      ["army.count-out-of-limits", "/units/1/count", 2],
      ["army.unknown-uid", "/units/1/options/2/options/1/uid", "mule"],
      ["army.count-out-of-limits", "/units/1/options/2/options/0/count", 2],
      ["army.group-count", "/units/1", undefined],
      ["army.count-out-of-limits", "/units/1/options/2/count", 3],
    ]);
    expect(report.findings.map(({ path }) => resolve(report.army, path))).toMatchObject([
      "lost",
      1,
      "mulr",
      3,
      { uid: "spears" },
      4,
    ]);
  });

  test("leads into JSON as it was given, and following each suggestion mends the army", async () => {
    const army = {
      ruleset: { uid: "game", revision: 9 },
      ...spears([{ uid: "cart", count: 9, options: [{ uid: "mule", count: 0 }] }, { uid: "pik" }], 1),
    };
    const { report } = await judge(JSON.stringify({ army }), { units });
    expect(report.findings).toHaveLength(5);
    for (const { path, suggestion } of report.findings) {
      const [, parent, key] = /^(.*)\/(\w+)$/.exec(path);
      resolve(army, parent)[key] = suggestion;
    }
    expect(codesOf((await judge(JSON.stringify(army), { units })).report)).toEqual([]);
  });

  test("names the unit of a .twa that cannot be read whole", async () => {
    const { report } = await judge(
      twa({ size: "big", units: takeUnit("hero") + takeUnit("spears", "two") }),
      { units },
    );
    expect(report.findings.map(({ path }) => path).sort()).toEqual(["/size", "/units/1"]);
  });
});

test("groups with namesakes are told apart in JSON", async () => {
  const settings = {
    units: unit(
      "spears",
      group("a", group("g", option("o", costs(1)))) + group("b", group("g", option("o", costs(2)))),
    ),
  };
  const { report } = await judge(
    { units: takeUnit("spears", 1, takeGroup("b", takeGroup("g", take("o")))) },
    settings,
  );
  expect((await judge(JSON.stringify(report), settings)).report).toMatchObject({
    valid: true,
    army: { points: 2 },
  });
});
