// The commands of a box's maker, in the order of docs/boxes.md.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { ROOT, muster as spawned } from "#test/command.ts";
import { muster } from "#test/in-process.ts";
import { scratchFolder } from "#test/scratch.ts";
import { slowTest } from "#test/slow.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const run = (...words) => muster(words, { cwd: scratch.path });
const at = (path) => join(scratch.path, path);

slowTest("a template is packed, and a new version tells what it breaks", async () => {
  await spawned(["init", "--box", "mine"], { cwd: scratch.path });
  expect(await run("pack", "mine")).toMatchObject({ status: 0, stdout: "board18-18Mine-A1.zip\n" });
  writeFileSync(at("mine/box.csv"), readFileSync(at("mine/box.csv"), "utf8").replace(/,,57,.*\n/, ""));
  const { stdout, stderr } = await run("pack", "mine", "--box-version", "A2");
  expect(stdout).toBe("board18-18Mine-A2.zip\n");
  expect(stderr).toMatch(
    /Against board18-18Mine-A1.zip:\n.*Tile 3 of "Yellow Tiles".*"57".*breaks saved games/,
  );
  const { manifest, findings } = JSON.parse(
    (await run("check", "board18-18Mine-A2.zip", "--format", "json")).stdout,
  );
  expect([manifest.board.imgLoc, findings]).toEqual(["images/18Mine-A2/Map.png", []]);
});

test("neither unpacking nor packing again replaces what was there", async () => {
  const original = await zip(boxFiles());
  writeFileSync(at("board18-18T-A1.zip"), original);
  const statuses = [];
  for (const words of [1, 2]
    .map(() => ["unpack", "board18-18T-A1.zip", "-o", "old"])
    .concat([["pack", "old"]]))
    statuses.push((await run(...words)).status);
  expect([statuses, existsSync(at("old/box.csv"))]).toEqual([[0, 2, 2], true]);
  expect(readFileSync(at("board18-18T-A1.zip")).equals(original)).toBe(true);
});

test("fit gives a grid, or status 1 and no numbers", async () => {
  const fit = (name) =>
    run("fit", `${ROOT}examples/box-sources/${name}`, "--as", "board", "--format", "json");
  expect(JSON.parse((await fit("Map.svg")).stdout)).toEqual({
    orientation: "P",
    xStart: 50,
    xStep: 50,
    yStart: 110,
    yStep: 87,
  });
  expect(await fit("Market.svg")).toMatchObject({ status: 1, stdout: "null\n" });
});
