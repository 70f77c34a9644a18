// The commands of an author, from the template to a hosted ruleset.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ROOT, muster as spawned } from "#test/command.ts";
import { muster, startServer } from "#test/in-process.ts";
import { rulesetFiles, twa } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";
import { sheetFiles, UNITS_CSV } from "#test/sheets.ts";
import { slowTest } from "#test/slow.ts";
import { untilTestEnds } from "#test/until-end.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const inScratch = (line, env = {}) => muster(line.split(" "), { cwd: scratch.path, env });

slowTest("the template is tried, published, and then judges a folder of armies by its URL", async () => {
  const server = await untilTestEnds(startServer(join(scratch.path, "data")));
  const env = { MUSTER_API: server.url, MUSTER_KEY: server.key };
  const init = async () => (await spawned(["init", "road"], { cwd: scratch.path })).status;
  expect([await init(), await init()]).toEqual([0, 2]);
  expect(await inScratch("upload road --dry-run --strict", env)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("published nothing"),
  });
  expect((await fetch(`${server.url}/build/ember-road`)).status).toBe(404);
  expect((await inScratch("upload road", env)).status).toBe(0);
  const { status, stdout } = await inScratch(`check road/tests --ruleset ${server.url}/build/ember-road`);
  expect([status, stdout]).toEqual([1, expect.stringContaining("1 of 2 files passed")]);
});

test("test shows expected against actual, and what was printed", async () => {
  const tests = [
    { army: "a.twa", points: 25 },
    { army: "a.twa", points: 3 },
  ];
  scratch.writeAll(
    "tested",
    rulesetFiles({
      validator: 'print("cost", twArmy.cost)',
      files: { "a.twa": twa(), "muster.json": JSON.stringify({ tests }) },
    }),
  );
  const { status, stdout } = await inScratch("test tested");
  expect([status, stdout.replace(/\s+/g, " ")]).toEqual([
    1,
    "pass a.twa printed cost 25 FAIL a.twa expected 3 points actual 25 points printed cost 25 1 of 2 tests passed. ",
  ]);
});

test("convert takes the details, writes nothing of a faulty sheet, and says what a workbook leaves out", async () => {
  scratch.write("good.csv", UNITS_CSV);
  scratch.write("bad.csv", UNITS_CSV.replace("10", "ten"));
  expect(
    (await inScratch("convert good.csv -o good.twr --uid levy --revision 3 --name Levy")).stderr,
  ).toContain("valid. Levy revision 3");
  expect(await inScratch("convert bad.csv -o bad.twr")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("bad!D2"),
  });
  expect(existsSync(join(scratch.path, "bad.twr"))).toBe(false);
  expect((await inScratch(`convert ${join(ROOT, "examples/ruleset")} -o marsh.xlsx`)).stderr).toContain(
    'Left out: "media/bulwark-crab.png"',
  );
});

test("pack tells of a file that nothing refers to, unless it is ignored", async () => {
  scratch.writeAll(
    "loose",
    rulesetFiles({ files: { "a.txt": "", "b.txt": "", "muster.json": '{"ignore":["b.*"]}' } }),
  );
  expect((await inScratch("pack loose")).stderr.match(/Nothing uses "[^"]*"/g)).toEqual([
    'Nothing uses "a.txt"',
  ]);
});

slowTest("check --watch checks again after each change", async () => {
  const folder = scratch.writeAll("watched", sheetFiles());
  const child = spawn(process.execPath, [join(ROOT, "dist/muster.js"), "check", folder, "--watch"]);
  onTestFinished(() => void child.kill());
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const shows = (text) => expect.poll(() => output, { timeout: 60_000 }).toContain(text);
  await shows("no findings");
  scratch.write("watched/units.csv", UNITS_CSV.replace("10", "ten"));
  await shows("sheet.bad-number");
});

slowTest(
  "a folder's auto gets the server's number, and a playtest is still unlisted after a move",
  async () => {
    const [old, next] = await Promise.all(
      ["old", "next"].map((name) => startServer(join(scratch.path, name))),
    );
    onTestFinished(() => Promise.all([old.stop(), next.stop()]));
    const on = ({ url, key }, line) => inScratch(line, { MUSTER_API: url, MUSTER_KEY: key });
    const upload = async (points, flags = "") => {
      const units = `Revision,auto\n${UNITS_CSV.replace("10", points)}`;
      scratch.writeAll("auto", sheetFiles({ "units.csv": units }));
      return (await on(old, `upload auto${flags}`)).stdout;
    };
    await upload(10);
    const [, path] = /It is a playtest.*(\/rulesets\/game\/\d+)/.exec(await upload(11, " --playtest"));
    expect(await upload(12)).toContain("Game revision 2");
    await on(old, "export moved.tar");
    expect((await on(next, "import moved.tar")).status).toBe(0);
    expect((await fetch(`${next.url}/v1${path}/download`)).status).toBe(200);
    expect((await next.client.list("/v1/rulesets/game")).map(({ revision }) => revision)).toEqual([2, 1]);
  },
);
