import { describe, expect, test } from "vitest";
import { checkPath } from "#cli/input.ts";
import { checkArmy, readArmy, renderArmy, standalone } from "#core/index.ts";
import { corpusFile, corpusPath } from "#test/corpus.ts";

const sets = await Promise.all(
  ["example", "nested"].map(async (name) => ({
    name,
    ...(await checkPath(corpusPath("rulesets", name))),
    armies: corpusFile("armies", `${name}.jsonl`)
      .toString()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  })),
);

test("the corpus has 160 armies", () => {
  expect(sets.flatMap(({ armies }) => armies)).toHaveLength(160);
});

test("the example ruleset has no error and no warning", () => {
  expect(sets[0].report).toMatchObject({
    summary: { errors: 0, warnings: 0 },
    manifest: { counts: { units: 13, options: 29 } },
  });
});

describe.each(sets)("$name", ({ contents: { ruleset, media }, armies }) => {
  const check = (text) => checkArmy(readArmy("army.twa", Buffer.from(text)), ruleset);

  test.each(armies)("army %#: $points points, valid $valid", async ({ twa, ...expected }) => {
    const judged = await check(twa);
    const { report } = judged;
    const having = (pattern) => report.findings.filter(({ code }) => pattern.test(code));
    expect({
      points: report.army.points,
      unitPoints: report.army.units.map(({ points }) => points),
      groupsOutOfLimits: new Set(having(/^army\.group-/).map(({ line }) => line)).size,
      overSize: having(/^army\.over-size/).length > 0,
      scriptErrors: having(/^script\.error/).length,
      valid: report.valid,
    }).toEqual(expected);

    const as = (format) => renderArmy(judged, format, standalone(media));
    expect((await check(await as("twa"))).report).toEqual(report);
    expect((await check(JSON.stringify(report.army))).report).toMatchObject({
      valid: report.valid,
      army: report.army,
    });
    expect((await as("discord")).length).toBeLessThanOrEqual(2000);
  });
});
