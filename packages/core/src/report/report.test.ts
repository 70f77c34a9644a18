import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { checkBox } from "#test/boxes.ts";
import { checkRuleset, costs, judge, take, takeUnit, unit } from "#test/rulesets.ts";
import { reportsAsCsv } from "./csv.ts";
import { reportsAsSarif } from "./sarif.ts";
import { reportJsonSchema, reportSchema } from "./schema.ts";
import { reportAsText } from "./text.ts";

const { report: faulty } = await checkRuleset({ units: unit("a", `\t${costs("x")}`) });

test("text shows the source line with a caret", () => {
  expect(reportAsText(faulty)).toBe(`error xml.bad-number  units.xml:6:12
  6 |  <baseCost>x</baseCost><costPerUnit>0</costPerUnit></unit>
    |            ^
  <baseCost> is "x", but must be a number. Write digits only, with a point before any decimals.

game: not valid. Game revision 1, 1 unit, 0 options; 1 error
`);
});

test("a script cannot send escape codes to the terminal", async () => {
  expect(reportAsText((await judge({}, { validator: 'twError("\\27[2Jgone")' })).report)).not.toContain(
    "\x1b",
  );
});

test("reports match the published schema, which names every field that they have", async () => {
  const validate = new Ajv2020({ allowUnionTypes: true }).compile(reportJsonSchema());
  const others = [
    await checkBox((box) => (box.tray[0].tile[1].rots = 2)),
    await judge({ units: takeUnit("spears", 1, take("shields", 9)) }, { validator: "return" }),
  ];
  for (const report of JSON.parse(JSON.stringify([faulty, ...others.map(({ report }) => report)]))) {
    expect(validate(report), JSON.stringify(validate.errors)).toBe(true);
    expect(reportSchema.parse(report)).toEqual(report);
  }
  expect(validate({ ...faulty, valid: "no" })).toBe(false);
});

test("SARIF has a rule for each result, and a URI for each path", () => {
  const { version, runs } = reportsAsSarif([{ report: faulty, pathOf: (file) => `my game/${file}` }]);
  const [{ tool, results }] = runs;
  expect(version).toBe("2.1.0");
  expect(results).toMatchObject([
    {
      level: "error",
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: "my%20game/units.xml" },
            region: { startLine: 6, startColumn: 12 },
          },
        },
      ],
    },
  ]);
  expect(tool.driver.rules[results[0].ruleIndex].id).toBe("xml.bad-number");
});

test.each([
  ["=1+1", "'=1+1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  ["+a", "'+a"],
  ["-a", "'-a"],
  ["a;=b", `"a;'=b"`],
  ['Żółw, "B"', '"Żółw, ""B"""'],
])("in CSV the name %s is the cell %s, and numbers stay numbers", async (name, cell) => {
  const csv = reportsAsCsv([(await judge({ name }, { units: unit("spears", costs(-5)) })).report]);
  expect(csv).toBe(
    `\uFEFFfile,valid,name,points,size,units,ruleset,revision,validator,errors,warnings,findings,hints,faction\r\narmy.twa,true,${cell},-5,1000,1,game,1,,0,0,,,\r\n`,
  );
});
