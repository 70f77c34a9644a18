import { describe, expect, test } from "vitest";
import { tar, tarGz, zip } from "#test/archives.ts";
import { codesOf, rulesetFiles } from "#test/rulesets.ts";
import { checkFile } from "../check.ts";
import { Findings } from "../findings/findings.ts";
import { openArchive } from "./open.ts";

const codes = async (bytes) => codesOf((await checkFile("file", await bytes)).report);

describe("damage", () => {
  test.each([
    ["tar.gz", tarGz],
    ["zip", zip],
    ["tar", tar],
  ])("a %s that is cut short anywhere is never read", async (_, make) => {
    const whole = await make(rulesetFiles());
    // A tar's last block of padding holds nothing, so losing it loses nothing.
    for (let length = 300; length < whole.length - (make === tar ? 512 : 0); length += 23) {
      expect(await codes(whole.subarray(0, length)), `cut at ${length}`).toEqual(["archive.damaged"]);
    }
  });

  test("a wrong CRC in gzip", async () => {
    const bytes = await tarGz(rulesetFiles());
    bytes[bytes.length - 6] ^= 1;
    expect(await codes(bytes)).toEqual(["archive.checksum"]);
  });

  test.each(["../a", "a/../../b", "/etc/a", "C:\\a", "..\\a"])(
    "the path %s leaves the archive",
    async (name) => {
      expect(await codes(zip({ ...rulesetFiles(), [name]: "" }))).toContain("archive.unsafe-path");
    },
  );

  test("a path in info.xml that leaves the archive", async () => {
    expect(
      await codes(tarGz(rulesetFiles({ listed: "<validators><default>../a.lua</default></validators>" }))),
    ).toEqual(["archive.unsafe-path"]);
  });

  test("hard links, and links in a zip", async () => {
    expect(await codes(tarGz(rulesetFiles(), [{ name: "b", type: "link", linkname: "info.xml" }]))).toEqual([
      "archive.link",
    ]);
    expect(
      await codes(tarGz(rulesetFiles(), [{ name: "info.xml", type: "link", linkname: "info.xml" }])),
    ).toEqual([]);
    expect(await codes(zip({ link: "target" }, { os: 3, attrs: 0o120777 * 0x10000 }))).toContain(
      "archive.link",
    );
  });

  test.each([
    ["", "empty"],
    ["<!DOCTYPE html>", "a web page"],
    ["Rar!\x1a\x07", "RAR"],
  ])("%j is told for what it is", async (text, what) => {
    expect((await checkFile("file", Buffer.from(text, "latin1"))).report).toMatchObject({
      kind: "unknown",
      findings: [{ message: expect.stringContaining(what) }],
    });
  });
});

test("a zip's names are read in code page 437 when they are not UTF-8, and a zip inside it stays a file", async () => {
  const bytes = Buffer.from(
    zip({ "cafX.txt": "", "inner.zip": zip({ hidden: "" }) }, { level: 0 })
      .toString("latin1")
      .replaceAll("cafX", "caf\x82"),
    "latin1",
  );
  expect((await openArchive(bytes, new Findings())).tree.paths).toEqual(["café.txt", "inner.zip"]);
});
