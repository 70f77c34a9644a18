import { describe, expect, test } from "vitest";
import { checkFile } from "#core/index.ts";
import { tarGz } from "#test/archives.ts";
import { checkRuleset, codesOf, judge, rulesetFiles, twa } from "#test/rulesets.ts";

const withProject = (json, files = {}) => ({
  files: { "muster.json": JSON.stringify(json), "tests/a.twa": twa(), ...files },
});

test.each([
  [{}, "return", undefined],
  [{ valid: true, points: 25, says: ["Mind"] }, 'twNotice("Mind the ford")', undefined],
  [{ valid: false }, 'twError("No")', undefined],
  [{}, 'twError("No")', "expects valid, but gets not valid: No."],
  [{ points: 24 }, "return", "expects 24 points, but gets 25 points."],
  [{ says: ["Mind"] }, "return", 'expects a finding that says "Mind", but gets no finding.'],
  [{ valid: false }, 'if twArmy.name == "Host" then error("boom") end', "expects a verdict, but gets none"],
  [{ valid: false, validator: "Other" }, "return", "expects a verdict, but gets none"],
])("the test %j under %s", async (expectation, validator, failure) => {
  const { report } = await checkRuleset({
    validator,
    ...withProject({ tests: [{ army: "tests/a.twa", ...expectation }] }),
  });
  expect(report.findings.map(({ message }) => message)).toEqual(
    failure ? [expect.stringContaining(failure)] : [],
  );
});

test("what is ignored is not in the download, even of an archive; a test's army always is", async () => {
  const settings = withProject(
    { ignore: ["*.txt", "drafts/", "tests"], tests: [{ army: "tests/a.twa" }] },
    { "a/notes.txt": "x", "drafts/b.lua": "x" },
  );
  const { report, contents } = await checkFile("a.twr", await tarGz(rulesetFiles(settings)));
  const published = await checkFile("a.twr", contents.original);
  expect(published.contents.files.map(([path]) => path)).toEqual([
    "info.xml",
    "muster.json",
    "tests/a.twa",
    "units.xml",
  ]);
  expect([codesOf(report), report.manifest.md5]).toEqual([[], published.report.manifest.md5]);
});

describe("require", () => {
  const files = {
    "lib/Words.lua": "count = (count or 0) + 1\nreturn { say = function(text)\ntwNotice(text)\nend }",
  };
  const findingsOf = async (validator, more = {}) =>
    (await judge({}, { validator, files: { ...files, ...more } })).report.findings;

  test("gives a ruleset's own file, once, however it is spelt", async () => {
    const validator =
      'require "lib/Words.lua"\nlocal name = "words"\nrequire("lib." .. name).say(count)\ntwNotice("own")';
    expect(await findingsOf(validator)).toMatchObject([
      { message: "1", file: "lib/Words.lua", line: 3 },
      { message: "own", file: "rules.lua", line: 4 },
    ]);
  });

  test("looks beside a script whose folder is listed in another letter case", async () => {
    const listed = "<validators><default>Rules/a.lua</default></validators>";
    const { report } = await judge(
      {},
      { listed, files: { "rules/a.lua": 'require("b")', "rules/b.lua": 'twNotice("found")' } },
    );
    expect(report.findings).toMatchObject([{ message: "found" }]);
  });

  test.each(["io", "os", "debug", "package", "../rules", "units.xml", "/etc/passwd"])(
    "does not give %s",
    async (name) => {
      expect(await findingsOf(`require("${name}")`)).toMatchObject([
        { code: "script.failed", message: expect.stringContaining("has no Lua file"), line: 1 },
      ]);
    },
  );

  test("a failure is placed in its own file, and a circle is one", async () => {
    expect(await findingsOf('require("a")', { "a.lua": "\n\nlocal x = nil + 1" })).toMatchObject([
      { file: "a.lua", line: 3 },
    ]);
    expect(await findingsOf('require("a")', { "a.lua": 'require("a")' })).toMatchObject([
      { code: "script.failed", file: "a.lua" },
    ]);
  });

  test("a required file is checked and counts as used; a draft is neither", async () => {
    const check = async (more) =>
      codesOf(
        (await checkRuleset({ validator: 'require("a") -- units require a leader', files: more })).report,
      );
    expect(await check({ "a.lua": "return", "draft.lua": "end end" })).toEqual(["ruleset.file-unused"]);
    expect(await check({ "a.lua": "end end" })).toContain("ruleset.script-syntax");
  });
});
