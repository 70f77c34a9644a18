import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { checkPath } from "#cli/input.ts";
import { checkArmy, checkFile, diffRulesets, readArmy, toWorkbook } from "#core/index.ts";
import { ROOT, run } from "#test/command.ts";
import { corpusFile, corpusPath } from "#test/corpus.ts";
import { savedByLibreOffice } from "#test/libreoffice.ts";
import { scratchFolder } from "#test/scratch.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const armiesOf = (name) =>
  corpusFile(`armies/${name}.jsonl`)
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).twa);
const EXAMPLE_ARMIES = ["valid", "invalid"].map((name) =>
  readFileSync(join(ROOT, `examples/armies/${name}.twa`), "utf8"),
);
const GAMES = [
  ["the real example", corpusPath("rulesets/example"), armiesOf("example"), ["units.xml"]],
  ["the nested ruleset", corpusPath("rulesets/nested"), armiesOf("nested"), ["units.xml"]],
  [
    "our example",
    join(ROOT, "examples/ruleset"),
    EXAMPLE_ARMIES,
    ["units/marshfolk.xml", "units/beasts-and-engines.xml"],
  ],
];

test.each(GAMES)(
  "%s comes back from a workbook unchanged, and judges its armies as before",
  async (_name, path, armies) => {
    const { contents } = await checkPath(path);
    const { ruleset } = (await checkFile("back", (await toWorkbook(contents, "zip")).bytes)).contents;
    expect(diffRulesets(contents.ruleset, ruleset).items).toEqual([]);
    for (const army of armies) {
      const reportBy = async (rules) => (await checkArmy(readArmy("a", Buffer.from(army)), rules)).report;
      expect(await reportBy(ruleset)).toEqual(await reportBy(contents.ruleset));
    }
  },
);

describe("the template, saved by LibreOffice", async () => {
  const template = join(ROOT, "dist/web/template.xlsx");
  const { ruleset } = (await checkPath(template)).contents;
  test.each([
    ["xlsx", "xlsx", "template.xlsx"],
    ["CSV", "csv", "template.csv"],
    [
      "a CSV for each sheet, with semicolons",
      "csv:Text - txt - csv (StarCalc):59,34,76,1,,0,false,true,false,false,false,-1",
      "",
    ],
  ])("as %s gives the same units", async (form, filter, file) => {
    const folder = join(scratch.path, form);
    await savedByLibreOffice(template, filter, folder);
    const { report, contents } = await checkPath(join(folder, file));
    expect([report.summary.errors + report.summary.warnings, contents.ruleset.units]).toEqual([
      0,
      ruleset.units,
    ]);
    if (form !== "CSV") expect(contents.ruleset.validators).toEqual(ruleset.validators);
  });
});

test("a workbook that LibreOffice saved, with formats, formulas, a filter and folded rows, is its clean CSV", async () => {
  const folder = join(scratch.path, "fen");
  await savedByLibreOffice(join(ROOT, "test/corpus/fen/fen.fods"), "xlsx", folder);
  const parts = Object.values(unzipSync(readFileSync(join(folder, "fen.xlsx"))));
  for (const sign of [
    "<f ",
    "<filterColumn",
    'hidden="true" customHeight="false" outlineLevel="1"',
    "<strike",
  ])
    expect(Buffer.concat(parts).toString()).toContain(sign);
  const [saved, clean] = [
    await checkPath(join(folder, "fen.xlsx")),
    await checkPath(join(ROOT, "test/corpus/fen/clean")),
  ];
  expect(saved.report.findings.map(({ code }) => code)).toEqual([
    "sheet.hidden-column",
    "sheet.struck-out",
    "sheet.struck-out",
  ]);
  expect([clean.report.findings, saved.contents.ruleset]).toEqual([[], clean.contents.ruleset]);
});

describe("the XML Schemas", () => {
  const lint = (schema, ...files) =>
    run("xmllint", ["--noout", "--nonet", "--schema", join(ROOT, "dist/web/schemas", schema), ...files]);

  test.each(GAMES)("accept %s and its armies", async (name, path, armies, unitsFiles) => {
    const results = [
      await lint("twr2info.xsd", join(path, "info.xml")),
      await lint("twr2units.xsd", ...unitsFiles.map((file) => join(path, file))),
      await lint("twa2.xsd", ...armies.map((army, index) => scratch.write(`${name}${index}.twa`, army))),
    ];
    for (const { status, stderr } of results) expect(status, stderr || "This needs xmllint on PATH.").toBe(0);
  });

  test.each([
    ["twr2info.xsd", corpusFile("rulesets/example/info.xml"), "author"],
    ["twr2units.xsd", corpusFile("rulesets/example/units.xml"), "baseCost"],
    ["twa2.xsd", armiesOf("example")[0], "count"],
    ["twa2.xsd", EXAMPLE_ARMIES[0], "count"],
  ])("%s refuses a misspelt element", async (schema, xml, name) => {
    const { status, stderr } = await lint(
      schema,
      scratch.write("misspelt.xml", String(xml).replaceAll(`${name}>`, `${name}z>`)),
    );
    expect([status, stderr]).toEqual([3, expect.stringContaining(`${name}z': This element is not expected`)]);
  });
});
