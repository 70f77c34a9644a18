import { afterAll, expect, test } from "vitest";
import { tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { muster } from "#test/in-process.ts";
import { costs, rulesetFiles, twa, unit } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const broken = rulesetFiles({ units: unit("a", costs("x")) });
const failing = rulesetFiles({ validator: 'error("no")' });
scratch.writeAll("nested/inner", broken);
scratch.write("broken.twr", await tarGz(broken));
scratch.writeAll("failing", failing);
scratch.write("failing.twr", await tarGz(failing));
scratch.writeAll(
  "box",
  boxFiles((box) => delete box.tray[0].tile[0].rots),
);
scratch.writeAll("untidy", { ...boxFiles(), "board18-18T-A1/18T-A1/spare.png": "" });
scratch.writeAll("other", { ".git/config": "", "notes/read me.txt": "" });
scratch.write("army.twa", twa());
scratch.write("armies.zip", zip({ "b.twa": "<army>" }));

const FIRST_LINE = { startLine: 1 };
const exact = (startLine) => expect.objectContaining({ startLine, startColumn: expect.any(Number) });

test.each([
  ["a ruleset below the folder given", "nested", "nested/inner/units.xml", exact(6), /^<baseCost>/],
  ["an archive", "broken.twr", "broken.twr", FIRST_LINE, /^In broken.twr\/units.xml:6:\d+: <baseCost>/],
  ["a box's folder", "box", "box/board18-18T-A1/18T-A1.json", exact(expect.any(Number)), /"rots"/],
  ["a finding with no line", "untidy", "untidy/board18-18T-A1/18T-A1/spare.png", FIRST_LINE, /spare/],
  [
    "a folder of something else",
    "other",
    "other/notes/read%20me.txt",
    FIRST_LINE,
    /^In other: .*no info.xml/,
  ],
  ["a file of something else", "armies.zip", "armies.zip", FIRST_LINE, /^The archive has no info.xml/],
  ["an army of a zip", "armies.zip --ruleset failing", "armies.zip", FIRST_LINE, /^In armies.zip\/b.twa:1:/],
  ["an army's script", "army.twa --ruleset failing", "failing/rules.lua", FIRST_LINE, /no/],
  [
    "an army's packed script",
    "army.twa --ruleset failing.twr",
    "failing.twr",
    FIRST_LINE,
    /^In failing.twr\/rules.lua:1/,
  ],
])("a result in %s has a real file and a region", async (_, words, uri, region, message) => {
  const { stdout } = await muster(["check", ...words.split(" "), "--format", "sarif"], { cwd: scratch.path });
  expect(JSON.parse(stdout).runs[0].results[0]).toMatchObject({
    message: { text: expect.stringMatching(message) },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
  });
});
