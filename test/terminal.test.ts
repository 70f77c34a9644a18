import { afterAll, expect, test } from "vitest";
import { muster } from "#test/in-process.ts";
import { rulesetFiles, twa, unit } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";

const NAME = "a\u202eb\u009b2J\u2066c";
const OBEYED = /[\u202e\u009b\u2066]/;

const scratch = scratchFolder();
afterAll(scratch.remove);

const named = (uid) => `<unit><uid>${uid}</uid><name>${NAME}</name>${NAME}</unit>`;
scratch.writeAll("game", rulesetFiles({ name: NAME, units: named("spears") }));
scratch.writeAll("next", rulesetFiles({ revision: 2, units: unit("spears") + named("bows") }));
scratch.write(NAME, twa({ name: NAME }));

const run = (words) => muster(words.split(" "), { cwd: scratch.path });
const rendering = (format) => `render ${NAME} --ruleset game --format ${format}`;

test.each([
  "check game",
  `check --${NAME} game`,
  `check ${NAME}.absent`,
  ...["text", "json", "csv", "sarif"].map((format) => `check ${NAME} game --ruleset game --format ${format}`),
  ...["html", "text", "markdown", "bbcode", "discord", "json", "twa"].map(rendering),
  "diff game next",
  "diff game next --format json",
])("nothing that a terminal would obey is printed: %#", async (words) => {
  const { stdout, stderr } = await run(words);
  expect(stdout + stderr).toContain("2J");
  expect(stdout + stderr).not.toMatch(OBEYED);
});

test("JSON and .twa lose nothing by it", async () => {
  scratch.write("again.twa", (await run(rendering("twa"))).stdout);
  expect(JSON.parse((await run("check again.twa --ruleset game --format json")).stdout).army.name).toBe(NAME);
});
