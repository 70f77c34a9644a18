import { expect, test } from "vitest";
import { patchedZip, ZIP_FIELD, zip } from "#test/archives.ts";
import { checkRuleset, codesOf, twa } from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";
import { checkArmy } from "../check-army.ts";
import { checkBatch } from "./batch.ts";

const { contents } = await checkRuleset(
  { validator: 'while twArmy.name == "Slow" do end' },
  { trial: false },
);
const judge = async (reading, scriptMilliseconds) =>
  (await checkArmy(reading, contents.ruleset, { scriptMilliseconds })).report;

const batchOf = (archive, milliseconds = 20_000) =>
  checkBatch("zip", archive, { judge, keep: (report) => report, milliseconds });

test("a broken file spoils only its own row, and litter has none", async () => {
  const archive = patchedZip(
    zip({ "crc.twa": twa(), "cut.twa": "<army>", "ok.twa": twa(), "__MACOSX/._ok.twa": "x" }),
    ZIP_FIELD.crc,
    1,
  );
  const { kept: reports } = await batchOf(archive);
  expect(reports.map((report) => [report.source, ...codesOf(report)])).toEqual([
    ["crc.twa", "archive.checksum"],
    ["cut.twa", "xml.malformed"],
    ["ok.twa"],
  ]);
});

test("more than 500 files are refused", async () => {
  const archive = zip(Object.fromEntries(Array.from({ length: 501 }, (_, index) => [`${index}.twa`, ""])));
  expect(await batchOf(archive)).toMatchObject({
    tooMany: true,
    refusal: { findings: [{ message: expect.stringContaining("500") }] },
  });
});

slowTest(
  "slow scripts that would take far longer than the batch has do not starve the armies after them",
  async () => {
    const slow = Array.from({ length: 12 }, (_, index) => [`${index}-slow.twa`, twa({ name: "Slow" })]);
    const { kept: reports } = await batchOf(zip({ ...Object.fromEntries(slow), "last.twa": twa() }), 4000);
    expect(reports.map(({ valid }) => valid)).toEqual([...Array(12).fill(false), true]);
    expect(reports.flatMap(codesOf)).toContain("script.out-of-time");
  },
);
