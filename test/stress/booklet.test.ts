import { expect, test } from "vitest";
import { rosterOf } from "#core/host/armies.ts";
import { bookletPdf } from "#core/host/markup.ts";
import { checkArmy, checkFile, LIMITS, readArmy } from "#core/index.ts";
import { pdfPages } from "#test/pdf.ts";
import { armyOf, rulesetOf } from "../bench/inputs.ts";

test("a full tournament of 30-unit lists is printed with every option", async () => {
  const { ruleset } = (await checkFile("small", await rulesetOf("small", 0))).contents;
  const checked = await checkArmy(readArmy("army", Buffer.from(armyOf("small", 30))), ruleset);
  const { findings } = checked.report;
  const entry = {
    player: "Bo",
    verdict: "Valid",
    look: "good",
    findings,
    roster: rosterOf(checked),
    remarks: [],
  };
  const count = LIMITS.tournamentEntries;
  async function* entries() {
    yield* Array(count).fill(entry);
  }
  const pdf = await bookletPdf({
    title: "Cup",
    count,
    paper: "a4",
    url: "https://cup.test/",
    entries: entries(),
  });
  const pages = await pdfPages(pdf);
  const [option] = checked.report.army.units.flatMap(({ options }) => options);
  expect(pages.filter((page) => page.includes("left out for room"))).toEqual([]);
  expect(pages.filter((page) => page.includes(option.name)).length).toBeGreaterThanOrEqual(count);
});
