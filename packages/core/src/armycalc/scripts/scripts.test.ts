import { describe, expect, test } from "vitest";
import { lowerLimit, setLimit } from "#test/limits.ts";
import { firstOf } from "#test/quick.ts";
import {
  codesOf,
  costs,
  fields,
  group,
  judge,
  option,
  take,
  takeGroup,
  takeUnit,
  unit,
} from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";

const units = unit(
  "knights",
  `<description>Heavy</description><categories><category>Core</category><category>Horse</category></categories><baseCost></baseCost><costPerUnit>10</costPerUnit>
  ${fields({ Move: 8, Save: "4+i", Speed: 1.5, Code: "007" })}${group("arms", option("lance", costs(2) + option("pennant")) + option("mace"))}`,
);
const army = {
  name: 'The "Żółw" \\ ]]',
  units: takeUnit("knights", 3, takeGroup("arms", take("lance", 2, take("pennant")))),
};
/** So that a slow machine does not meet the cap on time before another. */
const AMPLE_MS = 60_000;
const run = async (validator) => (await judge(army, { units, validator })).report;
const said = async (validator) => (await run(validator)).findings.map(({ message }) => message);
const onUnit = (expression) => `for i, unit in twArmy:units() do twNotice(${expression}) end`;

describe("what real scripts do", () => {
  test.each([
    ["units() with a colon", onUnit("i .. unit.uid"), ["1knights"]],
    ["units() with a dot", "for _, unit in twArmy.units() do twNotice(unit.uid) end", ["knights"]],
    [
      "bonuses() with a dot, on units and on options",
      "for _, u in twArmy:units() do for _, b in u.bonuses() do for i, c in b.bonuses() do twNotice(b.uid .. i .. c.uid) end end end",
      ["lance1pennant"],
    ],
    [
      "bonuses() with a colon",
      "for _, u in twArmy:units() do for _, b in u:bonuses() do twNotice(b.uid) end end",
      ["lance"],
    ],
    [".name and .defaultName", onUnit("unit.name .. unit.defaultName"), ["KNIGHTSKNIGHTS"]],
    ["an empty .baseCost is 0", onUnit("unit.baseCost + 1"), ["1"]],
    ["an absent field is nil", onUnit("unit.extra.Armour == nil"), ["true"]],
    [
      ".extra is always a table",
      "for _, u in twArmy:units() do for _, b in u.bonuses() do twNotice(type(b.extra)) end end",
      ["table"],
    ],
    ["a number as a message", "twNotice(12) twNotice(2.5)", ["12", "2.5"]],
    ["a table as a message", 'twNotice({ 1, "two", b = true, a = {} })', ["{1, two, a = {}, b = true}"]],
    ["globals at the top level", "total = 4\nfunction report() twNotice(total) end\nreport()", ["4"]],
    ["CRLF", 'twNotice([[a\r\nb]])\r\ntwNotice("c")\r\n', ["a\nb", "c"]],
    ["no final newline", 'twNotice("end") -- a comment', ["end"]],
  ])("%s", async (_, script, expected) => {
    expect(await said(script)).toEqual(expected);
  });
});

describe("the interface", () => {
  test.each([
    ["twArmy.name", army.name],
    [
      "twArmy.size, twArmy.cost, twArmy.ruleset.uid, twArmy.ruleset.name, twArmy.ruleset.revision",
      "1000 34 game Game 1",
    ],
    [
      "unit.count, unit.cost, unit.costPerUnit, unit.description, unit.categories",
      "3 34 10 Heavy {Core, Horse}",
    ],
    ["math.type(unit.extra.Move), unit.extra.Speed * 2, unit.extra.Save, unit.extra.Code", "integer 3 4+i 7"],
    [
      "select(2, unit.bonuses())[1].group, select(2, unit.bonuses())[1].groupUid, select(2, unit.bonuses())[1].cost",
      "ARMS arms 4",
    ],
    ['"a\\0b"', "a\0b"],
    ['twEscape([[<a b="&\'">]])', "&lt;a b=&quot;&amp;&#39;&quot;&gt;"],
  ])("%s", async (expression, expected) => {
    expect(await said(onUnit(expression))).toEqual([expected]);
  });

  test("a message has its severity, and the line that sent it", async () => {
    expect((await run('twNotice("c")\ntwWarning("b")\n\ntwError("a")')).findings).toEqual([
      {
        code: "script.error",
        severity: "error",
        message: "a",
        args: { text: "a" },
        file: "rules.lua",
        line: 4,
      },
      {
        code: "script.warning",
        severity: "warning",
        message: "b",
        args: { text: "b" },
        file: "rules.lua",
        line: 2,
      },
      {
        code: "script.notice",
        severity: "notice",
        message: "c",
        args: { text: "c" },
        file: "rules.lua",
        line: 1,
      },
    ]);
  });
});

describe("Lua 5.1", () => {
  test.each([
    ['"" .. 10 / 2, tostring(2 ^ 3), table.concat({ 4 / 2 }), 7 / 2', "5 8 2 3.5"],
    ["unpack({ 1, 2 })", "1 2"],
    [String.raw`"a\.b\\.\"", [[\.]], '\%' --[[ it's ]]`, String.raw`a.b\." \. %`],
    ['math.max("10", "9"), math.frexp(8)', "10 0.5 4"],
    ['(("a"):gsub("a", "%.%0%%"))', ".a%"],
    [
      "(function(t) table.insert(t, 3, 'c') table.insert(t, 'a') table.remove(t, 9) return t[1], t[3] end)({})",
      "a c",
    ],
    ["table.getn({ 1, 2, 3 }), table.maxn({ [9] = 1 })", "3 9"],
    ["math.mod(7, 4), math.pow(2, 5), math.log10(1000)", "3 32 3"],
    ['string.gfind("a b", "%a")()', "a"],
    ['loadstring("return twArmy.size")()', "1000"],
    ['("%d%% of %5.2f, %s"):format(2.5, 2.5, "x")', "2% of  2.50, x"],
    ['("ab"):rep(2.5), ("abcd"):sub(1, 5 / 2)', "abab ab"],
    ["coroutine.wrap(function(a) coroutine.yield(a + 1) end)(1)", "2"],
    ["select(2, xpcall(error, function() return 'handled' end))", "handled"],
  ])("%s", async (expression, expected) => {
    expect(await said(`twNotice(${expression})`)).toEqual([expected]);
  });
});

describe("the sandbox", () => {
  test("has no way out", async () => {
    const names = "io, os, debug, package, loadlib, dofile, loadfile, string.dump, warn, js, process";
    expect(await said(`twNotice(next({ ${names} }))`)).toEqual(["nil"]);
    expect(await said('twNotice(select(2, load("\\27Lua", "x", "b")))')).toEqual([
      expect.stringContaining("binary chunk"),
    ]);
    expect(await said("twNotice(type(twArmy), getmetatable(twArmy), twArmy.constructor)")).toEqual([
      "table nil nil",
    ]);
  });

  test("keeps nothing from an earlier run", async () => {
    await run('left = 1; string.left = 1; getmetatable("").__index = nil; twArmy.size = 0');
    expect(await said('twNotice(left, string.left, ("a"):upper(), twArmy.size)')).toEqual(["nil nil A 1000"]);
  });

  test.each([
    ["a run-time error", "local a\nlocal b = a.c", /at line 2, failed: attempt to index/],
    [
      "an error in a coroutine",
      "coroutine.wrap(function()\nerror('inner')\nend)()",
      /at line 2, failed: inner/,
    ],
    ["a format that is no text", "\nstring.format(nil)", /at line 2, failed: bad argument #1 to .*format/],
    ["an error in a shim", "\nstring.format('%d', {})", /at line 2, failed: bad argument/],
    [
      "an error object whose __tostring loops",
      "\nerror(setmetatable({}, { __tostring = function() while true do end end }))",
      /at line 2, failed/,
    ],
    ["endless recursion", "local function f() return 1 + f() end\nf()", /stack overflow|memory limit/],
    ["a yield at the top level", "coroutine.yield()", /outside a coroutine/],
  ])("blames the script for %s", async (_, script, message) => {
    setLimit("scriptMilliseconds", AMPLE_MS);
    const report = await run(script);
    expect(report.valid).toBe(false);
    expect(report.findings).toMatchObject([{ file: "rules.lua", message: expect.stringMatching(message) }]);
  });

  const RUNAWAYS = [
    ["a loop", "while true do end", "time"],
    ["a growing string", 'local s = "x" while true do s = s .. s end', "memory"],
    ["a flood of messages", 'while true do pcall(twNotice, ("x"):rep(1000)) end', "output"],
    ["a loop inside pcall", "while true do pcall(function() while true do end end) end", "time"],
    ["a loop in a coroutine", "coroutine.wrap(function() while true do end end)()", "time"],
    [
      "a loop in __gc",
      "setmetatable({}, { __gc = function() while true do end end }) for _ = 1, 1e6 do local _ = {} end",
      "time",
    ],
    ["a slow pattern", 'string.find(("a"):rep(300), ("a-"):rep(12) .. "b")', "time"],
    ["an endless empty string", 'string.rep("", 1e15)', "time"],
    ["a growing table", 'local t, s = {}, ("x"):rep(1e6) while true do t[#t + 1] = s .. #t end', "memory"],
  ];
  test.each(firstOf(3, RUNAWAYS))(
    "ends %s at its cap, and the next run is unharmed",
    async (_, script, cap) => {
      setLimit("scriptMilliseconds", cap === "time" ? 300 : AMPLE_MS);
      const report = await run(`twWarning("before")\n${script}`);
      expect(report.findings[0]).toMatchObject({
        code: "script.overran",
        line: 2,
        message: expect.stringContaining(`${cap} limit`),
      });
      expect(codesOf(report)).toContain("script.warning");
      expect(await said("twNotice(twArmy.cost)")).toEqual(["34"]);
    },
  );

  slowTest("runs side by side are kept apart, even when one is cut off", async () => {
    lowerLimit("scriptMilliseconds", 300);
    const reports = await Promise.all([run("twNotice(1)"), run("while true do end"), run("twNotice(3)")]);
    expect(reports.map(codesOf)).toEqual([["script.notice"], ["script.overran"], ["script.notice"]]);
  });
});

describe("a validator that points at an item", () => {
  const units = takeUnit("gone") + takeUnit("spears", 1) + takeUnit("spears", 2, take("shields"));
  const said = async (validator) =>
    (await judge({ units }, { validator })).report.findings
      .filter(({ code }) => code.startsWith("script."))
      .map(({ code, message, path }) => [code, message, path]);

  test("gives its place in the army, units that the ruleset lacks counted", async () => {
    expect(
      await said(`for _, unit in twArmy:units() do
        if unit.count == 1 then twErrorAt(unit, "too", "few") end
        for _, option in unit:bonuses() do twWarningAt(option, "heavy") end
      end
      twNoticeAt(nil, "nowhere")`),
    ).toEqual([
      ["script.error", "too few", "/units/1"],
      ["script.warning", "heavy", "/units/2/options/0"],
      ["script.notice", "nowhere", undefined],
    ]);
  });

  test("twError still prints an item that it is given", async () => {
    expect(await said("for _, unit in twArmy:units() do twError(unit) break end")).toEqual([
      ["script.error", expect.stringContaining("uid = spears"), undefined],
    ]);
  });

  test("fails if the item is left out", async () => {
    expect(await said('twErrorAt("too few")')).toEqual([
      ["script.failed", expect.stringContaining("takes a unit or an option first"), undefined],
    ]);
  });
});
