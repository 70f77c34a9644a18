import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { renderArmy } from "#core/index.ts";
import { pdfPages } from "#test/pdf.ts";
import { costs, judge, option, take, takeUnit, unit } from "#test/rulesets.ts";
import { judgeBySheets } from "#test/sheets.ts";

const FORMATS = ["text", "markdown", "bbcode", "discord", "html", "pdf", "cards"];
const units = unit(
  "mob",
  costs(7, 2) + option("fanatic", costs(25) + option("chain", costs(4) + option("spikes", costs(0, 0.1)))),
);

async function shown(judged, format) {
  const content = await renderArmy(judged, format, {});
  return ["pdf", "cards"].includes(format)
    ? (await pdfPages(content)).join(" ").replace(/\s+/g, " ")
    : content.replace(/<style.*<\/style>|<[^>]*>/gs, " ");
}

test.each(FORMATS)("in %s, a unit's lines add up to its total", async (format) => {
  const judged = await judge(
    { units: takeUnit("mob", 10, take("fanatic", 3, take("chain", 2, take("spikes", 1)))) },
    { units },
  );
  const text = await shown(judged, format);
  const prices = [
    ...text.slice(text.lastIndexOf("MOB (") + 1 || text.indexOf("× MOB")).matchAll(/([\d.]+) pts/g),
  ].map(([, points]) => Number(points));
  expect(prices).toEqual([132, 27, 75, 24, 6]);
  expect(text).toContain("6 × CHAIN");
});

test.each(FORMATS)(
  "in %s, a unit that the ruleset lacks keeps its nickname, its notes and its options",
  async (format) => {
    const gone = {
      uid: "gone",
      count: 2,
      nickname: "Old Salt",
      notes: "Holds the ford",
      options: [{ uid: "pike" }],
    };
    const judged = await judge(JSON.stringify({ ruleset: { uid: "game", revision: 1 }, units: [gone] }));
    expect(await shown(judged, format)).toMatch(
      /^(?=.*Not in this revision)(?=.*2 × gone “Old Salt”.*not priced)(?=.*Holds the ford)(?=.*pike)/s,
    );
  },
);

test.each(FORMATS)("in %s, an option that the ruleset lacks has its line, and no price", async (format) => {
  const spears = { uid: "spears", options: [{ uid: "pike" }] };
  const judged = await judge(JSON.stringify({ ruleset: { uid: "game", revision: 1 }, units: [spears] }));
  expect(await shown(judged, format)).toMatch(
    format === "discord" ? /SPEARS \(15 pts\): pike/ : /pike\W+not priced/,
  );
});

test("three times a third, as a spreadsheet stores it, is whole", async () => {
  const files = { "units.csv": "Unit,Points,Per model\nA,0,6.66666666666667" };
  expect(await judgeBySheets(files, { size: 20, units: [{ uid: "a", count: 3 }] })).toMatchObject({
    valid: true,
    army: { points: 20 },
  });
});

test("the example's cards add up too", async () => {
  const display = readFileSync(
    new URL("../../../../examples/ruleset/scripts/cards.lua", import.meta.url),
    "utf8",
  );
  const army = { units: takeUnit("mob", 10, take("fanatic", 3, take("chain", 2, take("spikes", 1)))) };
  const judged = await judge(army, { units, display }, { display: "Sheet" });
  const text = (await shown(judged, "html")).replace(/.*× MOB/s, "");
  expect([...text.matchAll(/([\d.]+) pts/g)].map(([, points]) => Number(points))).toEqual([
    132, 27, 75, 24, 6,
  ]);
});
