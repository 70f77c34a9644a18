import { expect, test } from "vitest";
import { FORMAT_NAMES, renderArmy, standalone } from "#core/index.ts";
import { pdfPages } from "#test/pdf.ts";
import { codesOf, judge } from "#test/rulesets.ts";

const armyWith = (words) =>
  JSON.stringify({ ruleset: { uid: "game", revision: 1 }, units: [{ uid: "spears", ...words }] });
const rendered = (checked, format) => renderArmy(checked, format, standalone(checked.media));
const textOf = async (checked, format) =>
  ["pdf", "cards"].includes(format)
    ? (await pdfPages(await rendered(checked, format))).join()
    : rendered(checked, format);

test.each(FORMAT_NAMES.filter((name) => name !== "png"))(
  "%s shows a unit's nickname and notes",
  async (format) => {
    const checked = await judge(armyWith({ nickname: "Mudlarks", notes: "Hold the ford" }));
    expect(await textOf(checked, format)).toMatch(/Mudlarks.*Hold the ford/s);
  },
);

test.each(["html", "pdf"])("so does %s under a display script that knows nothing of them", async (format) => {
  const army = armyWith({ nickname: "Mudlarks", notes: "Hold the ford" });
  const checked = await judge(army, { display: 'twPrint("<p>Sheet</p>")' }, { display: "Sheet" });
  expect(await textOf(checked, format)).toMatch(/Sheet.*Mudlarks.*Hold the ford/s);
});

test.each(["twa", "json"])("they come back from %s as they were", async (format) => {
  const words = { nickname: '<b>"Żółw" & co</b>', notes: "One\n\n  two ]]> --> 🐢" };
  const again = await judge(await rendered(await judge(armyWith(words)), format));
  expect([codesOf(again.report), again.report.army.units[0]]).toMatchObject([[], words]);
});

test.each([
  ["html", "<script>x</script>"],
  ["markdown", "[x](y)"],
  ["bbcode", "[url=y]x[/url]"],
  ["discord", "```\n@everyone"],
])("they stay text in %s", async (format, text) => {
  expect(await rendered(await judge(armyWith({ nickname: text, notes: text })), format)).not.toContain(text);
});

test("a script can read them, and a unit that the ruleset lacks keeps them", async () => {
  const validator = "for _, unit in twArmy:units() do twNotice(unit.nickname, unit.notes) end";
  const { report } = await judge(armyWith({ nickname: "Mudlarks" }), { validator });
  expect(report.findings.map(({ message }) => message)).toEqual(["Mudlarks nil"]);
  const lost = await judge(armyWith({ uid: "gone", notes: "Hold" }));
  expect(lost.report.army.units).toMatchObject([{ unknown: true, notes: "Hold" }]);
});
