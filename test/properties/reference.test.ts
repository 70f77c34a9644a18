// The core against a plain reading of the docs, on random games. REFERENCE_SEED and REFERENCE_GAMES give other runs.

import fc from "fast-check";
import { expect, test } from "vitest";
import { partsOf } from "#core/browser.ts";
import { checkArmy, checkFile, readArmy, toWorkbook } from "#core/index.ts";
import { shareOf } from "#test/quick.ts";
import { checkSheets } from "#test/sheets.ts";
import { judge, rowText, setOf, termOf } from "./reference.ts";
import { gamesWithArmies, jsonOf, sheetsOf } from "./reference-games.ts";

const SEED = Number(process.env.REFERENCE_SEED ?? 18);
const GAMES = Number(process.env.REFERENCE_GAMES ?? shareOf(50));
const AMPLE_GAMES = 50;
const ARMIES = 12;
/** A workbook takes longer than all the rest, so only one game in so many gets one. */
const WORKBOOK_EVERY = 6;
/** Each must be true of at least one army in a hundred, if there are `AMPLE_GAMES`. */
const VARIETY = [
  ...["Points", "Per model", "Min", "Max", "Max points", "Category", "Special rules", "stat"].map(
    (kind) => `change of ${kind}`,
  ),
  ...["faction", "unit", "category", "option", "joined"].map((kind) => `when ${kind}`),
  ...["at least", "at most", "exactly", "requires", "excludes"].flatMap((rule) => [
    `broken ${rule}`,
    `kept ${rule}`,
  ]),
  ...[
    "no-faction",
    "not-offered",
    "bad-join",
    "count-out-of-limits",
    "group-count",
    "group-cost",
    "over-size",
  ].map((code) => `army.${code}`),
];

async function verdictOf(json, ruleset) {
  const { report, army } = await checkArmy(readArmy("army", Buffer.from(json)), ruleset);
  const errors = report.findings.filter(({ severity }) => severity === "error");
  const isRule = ({ code }) => code === "army.broken-rule";
  return {
    valid: report.valid,
    faction: report.army.faction,
    points: report.army.points,
    units: report.army.units.map(({ points, category, profiles = [] }, at) => ({
      points,
      category,
      profiles: setOf(profiles.map(rowText)),
      terms: setOf(partsOf(army.units[at]).flatMap(({ terms = [] }) => terms.map(termOf))),
    })),
    terms: (report.army.terms ?? []).map(({ term }) => term),
    broken: setOf(errors.filter(isRule).map(({ args }) => args.index)),
    amounts: setOf(
      errors.filter(isRule).flatMap(({ args }) => (args.other ? [] : `${args.total} for ${args.limit}`)),
    ),
    errors: setOf(errors.filter((error) => !isRule(error)).map(({ code }) => code)),
  };
}

async function throughWorkbook(contents, sheets) {
  const { bytes, differences } = await toWorkbook(contents, "xlsx");
  const again = await checkFile("game.xlsx", bytes, { trial: false });
  expect([differences, again.report.valid], sheets).toEqual([[], true]);
  return again.contents.ruleset;
}

function featuresOf({ refusal, verdict, held, broken, kept, hasAllies }) {
  if (refusal) return ["invalid", refusal];
  return setOf([
    verdict.valid ? "valid" : "invalid",
    ...(hasAllies ? ["allies"] : []),
    ...verdict.errors,
    ...held.flatMap(({ change = "stat", when }) => [
      `change of ${change}`,
      ...(when.length === 1 ? [`when ${when[0].isJoined ? "joined" : when[0].kind}`] : []),
    ]),
    ...broken.map(({ rule }) => `broken ${rule}`),
    ...kept.map(({ rule }) => `kept ${rule}`),
  ]);
}

test("a game's sheets, and its workbook, judge each army and its export as the docs say", async () => {
  const seen = [];
  let games = 0;
  await fc.assert(
    fc.asyncProperty(gamesWithArmies(ARMIES), async ({ game, armies }) => {
      const files = sheetsOf(game);
      const sheets = Object.values(files).join("\n");
      const { report, contents } = await checkSheets(files, { trial: false });
      expect(
        report.findings.filter(({ severity }) => severity === "error"),
        sheets,
      ).toEqual([]);
      const again = games++ % WORKBOOK_EVERY === 0 && (await throughWorkbook(contents, sheets));
      for (const army of armies) {
        const [json, wanted] = [jsonOf(army), judge(game, army)];
        const verdict = await verdictOf(json, contents.ruleset);
        const shown = `${sheets}\n${json}\n`;
        if (wanted.refusal)
          expect(verdict, shown).toMatchObject({
            valid: false,
            faction: wanted.faction,
            errors: expect.arrayContaining([wanted.refusal]),
          });
        else expect(verdict, shown).toEqual(wanted.verdict);
        if (!wanted.refusal) {
          const { report } = await checkArmy(readArmy("army", Buffer.from(json)), contents.ruleset);
          expect(await verdictOf(JSON.stringify(report.army), contents.ruleset), shown).toEqual(verdict);
        }
        if (again) expect(await verdictOf(json, again), shown).toEqual(verdict);
        seen.push(...featuresOf(wanted));
      }
    }),
    // The failed expectation shows the sheets and the army, which say more than the draws that made them.
    {
      seed: SEED,
      numRuns: GAMES,
      reporter: ({ failed, errorInstance }) => {
        if (failed) throw errorInstance;
      },
    },
  );
  const rarerThan = (share, features) =>
    features.filter((feature) => seen.filter((each) => each === feature).length < share * GAMES * ARMIES);
  const variety = GAMES < AMPLE_GAMES ? [] : VARIETY;
  expect([...rarerThan(0.1, ["valid", "invalid", "allies"]), ...rarerThan(0.01, variety)]).toEqual([]);
});
