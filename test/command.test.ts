import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { ROOT, muster as spawned } from "#test/command.ts";
import { muster } from "#test/in-process.ts";
import { pdfPages } from "#test/pdf.ts";
import { costs, rulesetFiles, twa, unit } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

scratch.writeAll("game", {
  ...rulesetFiles({ validator: "return" }),
  ".git/config": "",
  ".github/logo.png": "",
});
scratch.writeAll("game2", rulesetFiles({ revision: 2, units: unit("spears", costs(6, 10), 'maxCount="0"') }));
scratch.writeAll("lacking", rulesetFiles({ validator: "" }));
scratch.writeAll("broken", rulesetFiles({ units: unit("a", costs("x")) }));
scratch.write("box (1).zip", zip(boxFiles()));
scratch.write("army.twa", twa());
scratch.write("armies.zip", zip({ "a.twa": twa(), "b.twa": "<army>" }));

const inScratch = (line, env?, command = muster) =>
  command(
    line.split(" ").map((word) => word.replaceAll("_", " ")),
    { cwd: scratch.path, env },
  );
const read = (name) => readFileSync(join(scratch.path, name));

test.each([
  ["check game box_(1).zip", 0],
  ["check game broken", 1],
  ["check game2", 0],
  ["check game2 --strict", 1],
  ["check army.twa --ruleset game", 0],
  ["check army.twa --ruleset game --size 24", 1],
  ["check army.twa --ruleset game --size 1.500", 2, "could be 1500 or 1.5"],
  ["tournaments add Cup --ruleset game --size 1.000", 2, "could be 1000 or 1"],
  ["check army.twa --ruleset broken", 1],
  ["check army.twa --ruleset lacking", 1, "script.missing"],
  ["check army.twa --ruleset game --validator None", 2, "no validator"],
  ["check army.twa", 2, "army.ruleset-unavailable"],
  ["check absent.twr", 2, "Cannot open"],
  ["check game --format yaml", 2, "Allowed choices"],
  ["check", 2, "missing required argument"],
  ["render army.twa --ruleset game --size 24", 1],
  ["render army.twa", 2, "--ruleset"],
  ["diff game box_(1).zip", 2, "cannot be compared"],
  ["upload game --api nowhere --key k", 2, "--api must be"],
  ["--version", 0],
])("muster %s exits with %i, and shows no stack", async (line, status, reason = "") => {
  const result = await inScratch(line);
  expect([result.status, result.stderr]).toEqual([status, expect.not.stringMatching(/^\s+at /m)]);
  expect(result.stdout + result.stderr).toContain(reason);
});

test.each([
  ["check game broken", 1, /valid.*xml\.bad-number/s, /^$/],
  ["check absent.twr", 2, /^$/, /^muster: Cannot open absent.twr.*\n$/],
])("in a process of its own, muster %s exits with %i", async (line, status, stdout, stderr) => {
  expect(await inScratch(line, {}, spawned)).toMatchObject({
    status,
    stdout: expect.stringMatching(stdout),
    stderr: expect.stringMatching(stderr),
  });
});

describe("check", () => {
  test("json is one report a line, in the order given", async () => {
    const { stdout } = await inScratch("check box_(1).zip army.twa absent game --ruleset game --format json");
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).kind),
    ).toEqual(["box", "army", "unknown", "ruleset"]);
  });

  test("csv has a row for each army, also those in a zip", async () => {
    const { stdout } = await inScratch("check army.twa armies.zip --ruleset game --size 30 --format csv");
    expect(
      stdout
        .trim()
        .split("\r\n")
        .slice(1)
        .map((row) => row.split(",").slice(0, 5).join()),
    ).toEqual(["army.twa,true,Host,25,30", "a.twa,true,Host,25,30", "b.twa,false,,,"]);
  });

  test("sarif names files from the working folder", async () => {
    const { runs } = JSON.parse((await inScratch("check broken --format sarif")).stdout);
    expect(runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("broken/units.xml");
  });

  test("--out writes the manifest and its thumbnails", async () => {
    await inScratch("check box_(1).zip --out out");
    const { thumbnails } = JSON.parse(read("out/manifest.json"));
    expect(thumbnails.map(({ path }) => existsSync(join(scratch.path, "out", path)))).toEqual(
      Array(8).fill(true),
    );
  });

  test("colour is only for terminals, or on demand", async () => {
    expect((await inScratch("check broken")).stdout).not.toContain("\x1b[");
    expect((await inScratch("check broken", { FORCE_COLOR: "1" })).stdout).toContain("\x1b[31m");
  });

  test("the examples are faultless", async () => {
    const { stdout } = await muster(
      [
        "check",
        "ruleset",
        "box",
        "armies/valid.twa",
        "armies/invalid.twa",
        "--ruleset",
        "ruleset",
        "--format",
        "json",
      ],
      { cwd: join(ROOT, "examples") },
    );
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).findings.length),
    ).toEqual([0, 0, 0, 3]);
  });
});

test("render takes its format from the output's name", async () => {
  await inScratch("render army.twa --ruleset game -o list.pdf");
  expect(read("list.pdf").subarray(0, 5).toString()).toBe("%PDF-");
  expect((await inScratch("render army.twa --ruleset game")).stdout).toMatch(/^<!doctype html>/);
});

test("render writes cards and a picture, and takes switches", async () => {
  await inScratch("render army.twa --ruleset game -o list.cards.pdf --no-points");
  const cards = (await pdfPages(read("list.cards.pdf"))).join();
  expect([cards.includes("SPEARS"), /pts?\b|points/.test(cards)]).toEqual([true, false]);
  await inScratch("render army.twa --ruleset game -o list.png");
  expect(read("list.png").subarray(1, 4).toString()).toBe("PNG");
  expect(await inScratch("render army.twa --ruleset game --format json --points false")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("points cannot be false"),
  });
});

test("pack names its file, and gives the same bytes in any time zone", async () => {
  for (const [input, name] of [
    ["game", "game.twr"],
    ["box_(1).zip", "board18-18T-A1.zip"],
  ]) {
    expect((await inScratch(`pack ${input}`, { TZ: "Pacific/Auckland" })).stdout).toBe(`${name}\n`);
    await inScratch(`pack ${input} -o again`, { TZ: "America/Denver" });
    expect(read("again")).toEqual(read(name));
  }
});

test.each([
  ["pack units.csv -o units.csv", "units.csv"],
  ["render army.twa --ruleset game --format text -o ./army.twa", "army.twa"],
])("muster %s keeps its input", async (line, name) => {
  scratch.write("units.csv", "Unit,Points\nSpears,5");
  const before = read(name);
  expect(await inScratch(line)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("would replace"),
  });
  expect(read(name)).toEqual(before);
});

test("diff warns of what breaks saved armies", async () => {
  expect((await inScratch("diff game game2")).stdout).toMatch(
    /^warning .*"shields".*breaks saved armies.*\n(change .*\n){2}change .*baseCost from 5 to 6\.\nchange .*"Move".*\nFrom 1 to 2: 2 removed, 1 repriced, 2 changed\.\n$/,
  );
});
