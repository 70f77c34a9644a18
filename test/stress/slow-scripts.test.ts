import { expect, test } from "vitest";
import { checkBatch } from "#core/armycalc/batch.ts";
import { checkArmy } from "#core/check-army.ts";
import { zip } from "#test/archives.ts";
import { checkRuleset, codesOf, twa } from "#test/rulesets.ts";

const { contents } = await checkRuleset(
  { validator: 'while twArmy.name == "Slow" do end' },
  { trial: false },
);
const judge = async (reading, scriptMilliseconds) =>
  (await checkArmy(reading, contents.ruleset, { scriptMilliseconds })).report;

const batchOf = (archive, milliseconds = 20_000) =>
  checkBatch("zip", archive, { judge, keep: (report) => report, milliseconds });

test("slow scripts that would take far longer than the batch has do not starve the armies after them", async () => {
  const slow = Array.from({ length: 12 }, (_, index) => [`${index}-slow.twa`, twa({ name: "Slow" })]);
  const { kept: reports } = await batchOf(zip({ ...Object.fromEntries(slow), "last.twa": twa() }), 4000);
  expect(reports.map(({ valid }) => valid)).toEqual([...Array(12).fill(false), true]);
  expect(reports.flatMap(codesOf)).toContain("script.out-of-time");
});
