// The recipes of the manual, read from its own tables.

import { readFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import { checkArmy, checkFile, readSelection, renderArmy, standalone, toWorkbook } from "#core/index.ts";
import { folder } from "#test/archives.ts";
import { ROOT } from "#test/command.ts";

const PAGE = readFileSync(`${ROOT}docs/army-books.md`, "utf8");

async function recipe(heading) {
  const tables = PAGE.split(`### ${heading}`)[1]
    .split("\n### ")[0]
    .match(/(^\|.*\n)+/gm);
  const rowsOf = (table) =>
    table
      .trim()
      .split("\n")
      .toSpliced(1, 1)
      .map((line) =>
        line
          .split("|")
          .slice(1, -1)
          .map((cell) => cell.trim()),
      );
  const files = Object.fromEntries(tables.map((table, index) => [`${index}.csv`, stringify(rowsOf(table))]));
  const { report, contents } = await checkFile("recipe", folder(files));
  const judged = (army) =>
    checkArmy(readSelection({ ruleset: { uid: contents.ruleset.uid }, ...army }), contents.ruleset);
  const errors = async (army) =>
    (await judged(army)).report.findings.flatMap(({ severity, message }) =>
      severity === "error" ? message : [],
    );
  test("it has no finding, and converts to a workbook and back", async () => {
    expect([
      report.findings.filter(({ code }) => code !== "sheet.named-after-file"),
      (await toWorkbook(contents, "xlsx")).differences,
    ]).toEqual([[], []]);
  });
  return { judged, errors };
}

const item = (uid, more = {}, ...options) => ({
  uid,
  ...more,
  options: options.map((each) => (each.uid ? each : { uid: each })),
});

describe("squads and detachments", async () => {
  const { judged, errors } = await recipe("Squads and detachments");
  const squad = (count, burners = 0, lances = 0) =>
    item(
      "line-squad",
      { count },
      ...Object.entries({ rifle: count - 1 - burners - lances, burner: burners, lance: lances }).map(
        ([uid, count]) => ({ uid, count }),
      ),
    );
  const [marshal, mule] = [item("marshal", { joins: 0 }), item("mule", { joins: 0 })];

  test.each([
    [[squad(10, 1, 1), marshal], []],
    [[squad(5), marshal, mule], []],
    [[squad(7)], ['The unit "Line Squad" has 7 models, but must have 5 or 10.']],
    [
      [squad(10, 2), squad(5, 1, 1)],
      ["Line Squad (2nd of 2) has 2 of Burner + Lance; at most 1 (1 for each 5 models)."],
    ],
    [[squad(5), marshal, marshal], ["Line Squad, with those joined to it, has 2 of Leaders; at most 1."]],
    [[squad(5), item("mule")], ["Mule must be joined with Troops."]],
    [
      [squad(10), mule],
      [
        "Line Squad, with those joined to it, has 10 models of Troops + Leaders; at most 6 (1 for each of Mule's Seats).",
      ],
    ],
  ])("army %#", async (units, expected) =>
    expect(await errors({ faction: "bastion", units })).toEqual(expected),
  );

  test("an army needs a detachment", async () => {
    expect(await errors({ faction: "concord", units: [] })).toEqual([
      expect.stringMatching(/^Concord is not played by itself.*Bastion.*Spearhead/),
    ]);
  });

  test("a leader's option helps his squad, and a change can need two things", async () => {
    const led = await judged({
      faction: "bastion",
      units: [squad(10), item("marshal", { joins: 0 }, "old-banner"), squad(5)],
    });
    expect(
      led.report.army.units.map(({ points, profiles }) => [
        points,
        ...profiles.map(({ stats }) => stats.Save),
      ]),
    ).toEqual([
      [90, "3+", "3+"],
      [75, "3+"],
      [45, "4+", "4+"],
    ]);
    expect(await renderArmy(led, "text", standalone(new Map()))).toContain("Bastion (Concord)");
    const { report } = await judged({ faction: "spearhead", units: [squad(10), squad(5)] });
    expect(report.army.units.map(({ points }) => points)).toEqual([80, 45]);
  });
});

describe("heroes with slots", async () => {
  const { judged, errors } = await recipe("Heroes with slots");
  const band = (...gear) => ({ units: [item("brann", {}, "greataxe", "rope"), item("isolde", {}, ...gear)] });

  test.each([
    [band("lantern"), []],
    [band("lantern", "rope"), ["Isolde has 2 Slots of Gear; at most 1 (1 for each of its Pack)."]],
    [band("lantern", "rope", "satchel"), []],
    [band("greataxe", "satchel"), ["Greataxe requires Warriors in the same unit."]],
    [{ units: [item("brann"), item("brann")] }, ["The army has 2 of Brann; at most 1."]],
  ])("band %#", async (army, expected) => expect(await errors(army)).toEqual(expected));

  test.each(["text", "discord", "html"])(
    "%s shows the slots that are used, and no points",
    async (format) => {
      const text = (
        await renderArmy(await judged(band("rope", "satchel")), format, standalone(new Map()))
      ).replace(/<style.*?<\/style>|<[^>]*>/gs, " ");
      expect(text).toMatch(/2 units.*Slots: 3 of 3.*Slots: 1 of 2/s);
      expect(text).not.toMatch(/pts|points|free/);
    },
  );
});
