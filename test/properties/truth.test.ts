// What Muster says of a file must hold.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkArmy, checkFile, readArmy, renderArmy, standalone } from "#core/index.ts";
import { compare } from "#core/kinds.ts";
import { changesSummary, countChanges } from "#core/report/changes.ts";
import { folder, renamed } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { shareOf } from "#test/quick.ts";
import { checkRuleset, group, judge, option, takeUnit, twa, unit } from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";
import { holds, picksOf, richFiles, trees, unitsOf } from "./generated.ts";

const read = async (files) => (await checkFile("file", folder(files), { trial: false })).contents;
const replaced = (files, name, from, to) => ({ ...files, [name]: files[name].replaceAll(from, to) });

describe.each([
  [
    "ruleset",
    { ...richFiles(), "README.txt": "Notes" },
    (files) => replaced(files, "info.xml", "<revision>1<", "<revision>22<"),
  ],
  [
    "box",
    { ...boxFiles(), "board18-18T-A1/README.txt": "Notes" },
    (files) =>
      renamed(replaced(files, "board18-18T-A1/18T-A1.json", "A1", "B22"), (name) =>
        name.replaceAll("A1", "B22"),
      ),
  ],
])("a %s's next revision", (_, files, raised) => {
  test("has no changes if nothing else differs", async () => {
    expect(changesSummary(compare(await read(files), await read(raised(files))))).toBe("no changes");
  });

  slowTest("has some, whichever byte of whichever file is changed", async () => {
    const before = await read(files);
    let compared = 0;
    await holds(
      150,
      fc.constantFrom(...Object.keys(files)),
      fc.nat(),
      fc.constantFrom(..."x7 \r\n"),
      fc.nat(1),
      async (name, at, character, cut) => {
        const bytes = Buffer.from(files[name]);
        const place = at % bytes.length;
        const changed = Buffer.concat([
          bytes.subarray(0, place),
          Buffer.from(character),
          bytes.subarray(place + cut),
        ]);
        const after = await read({ ...files, [name]: changed });
        const versionOf = ({ manifest }) => manifest.revision ?? manifest.version;
        if (!after || changed.equals(bytes) || versionOf(after) !== versionOf(before)) return;
        compared += 1;
        expect(countChanges(compare(before, after))).toBeGreaterThan(0);
      },
    );
    expect(compared).toBeGreaterThan(shareOf(80));
  });
});

test("export, then check, never improves a verdict or changes the points", async () => {
  const FAULTS = [
    ["count>", "cout>"],
    ["<count>1", "<count>one"],
    ["<count>2", "<count>0"],
    ["<uid>o0<", "<uid>lost<"],
    ["<uid>o1<", "<uid>o0<"],
    ["<uid>u0<", "<uid>lost<"],
    ["<uid>u1<", "<uid><"],
    ["bonus>", "bonuses>"],
    ["bonus>", "Bonus>"],
    ["<size>", "<size>x"],
    ["</units>", `${takeUnit("odd", 1, "<bonus><uid>twin</uid></bonus>")}</units>`],
    ["</units>", `${takeUnit("odd", 1, "<bonuses><uid>none</uid></bonuses>")}</units>`],
    ["</units>", `${takeUnit("odd", 1, "<bonus><uid>must</uid><count>0</count></bonus>")}</units>`],
  ];
  const odd = unit(
    "odd",
    group("a", option("twin")) +
      group("b", option("twin")) +
      option("must", "<baseCost>3</baseCost>", 'minCount="1"'),
  );
  let invalid = 0;
  await holds(200, trees, fc.subarray(FAULTS, { maxLength: 2 }), async (tree, faults) => {
    const { ruleset } = (await checkRuleset({ units: unitsOf(tree) + odd }, { trial: false })).contents;
    const check = (text) => checkArmy(readArmy("army", Buffer.from(text)), ruleset);
    const first = await check(
      faults.reduce((text, fault) => text.replaceAll(...fault), twa({ size: 1e9, units: picksOf(tree) })),
    );
    invalid += Number(!first.report.valid);
    for (const formats of [["twa"], ["json"], ["json", "twa"], ["twa", "json"]]) {
      let again = first;
      for (const format of formats)
        again = await check(await renderArmy(again, format, standalone(new Map())));
      expect([again.report.valid, again.army.points], formats.join()).toEqual([
        first.report.valid,
        first.army.points,
      ]);
    }
  });
  expect([invalid > shareOf(50), invalid < shareOf(190)]).toEqual([true, true]);
});

slowTest("a script gives the same output twice, whatever ran before it and whenever it runs", async () => {
  const script = (keys) => `local said, byName, byTable, ties = {}, {}, {}, {}
    for _, key in ipairs({ ${keys.map((key) => `"${key}"`)} }) do byName[key] = true; byTable[{ key }] = true end
    for key in pairs(byName) do said[#said + 1] = key end
    for key in next, byTable do said[#said + 1] = key[1] .. tostring(key) end
    for _, unit in twArmy:units() do for field in pairs(unit) do said[#said + 1] = field end end
    for i = 1, 1000 do ties[i] = { i % 500 > 250 and 1000 - i or i % 7, i } end
    table.sort(ties, function(a, b) return a[1] < b[1] end)
    for i = 1, 1000, 9 do said[#said + 1] = ties[i][2] end
    twNotice(table.concat(said, " "), math.random(1000000), string.format("%p", print))`;
  const said = async (validator) => (await judge({}, { validator })).report.findings[0];
  let runs = 0;
  await holds(
    12,
    fc.uniqueArray(fc.stringMatching(/^[a-z]{1,6}$/), { minLength: 8, maxLength: 40 }),
    async (keys) => {
      const first = await said(script(keys));
      // One that overruns has Lua replaced, a second later.
      await said(
        runs++ === 0
          ? "while true do end"
          : `local t = {} for i = 1, ${keys.length}0 do t[i] = { i .. "x" } end`,
      );
      expect(await said(script(keys))).toEqual({ ...first, code: "script.notice" });
    },
  );
});
