import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { checkFile, pack } from "../check.ts";
import { mendedZip } from "./mend.ts";

async function packed(edit) {
  const files = boxFiles((box) => {
    box.notes = { xStart: 1, imgLoc: "images/18T-A1/kept", version: "é" };
    edit(box);
  });
  const { contents } = await checkFile("box.zip", zip({ ...files, "board18-18T-A1/LICENSE.txt": "Free" }));
  return { manifest: contents.manifest, bytes: await pack(contents) };
}

test("a mended zip is the very packing of the box with those changes", async () => {
  const given = await packed(() => {});
  const wanted = await packed((box) => {
    box.version = "B 2";
    box.board.yStart = -3;
  });
  const { id, bytes } = mendedZip(given.bytes, given.manifest, { version: "B 2", board: { yStart: -3 } });
  expect([id, Buffer.from(bytes).equals(wanted.bytes)]).toEqual(["18T-B2", true]);
  expect(Object.keys(unzipSync(bytes))).toContain("board18-18T-B2/LICENSE.txt");
});
