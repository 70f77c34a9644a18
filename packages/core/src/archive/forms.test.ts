import { crc32, gzipSync } from "node:zlib";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { patchedZip, renamed, tar, tarGz, unflaggedZip, ZIP_FIELD, zip } from "#test/archives.ts";
import { boxFiles, checkBox } from "#test/boxes.ts";
import { PICTURE } from "#test/pictures.ts";
import { codesOf, rulesetFiles, twa, unit } from "#test/rulesets.ts";
import { sheetFiles } from "#test/sheets.ts";
import { checkFile, pack } from "../check.ts";
import { Findings } from "../findings/findings.ts";
import { listEntries, openArchive } from "./open.ts";

const reportOf = async (bytes) => (await checkFile("file", await bytes)).report;
const namesIn = async (bytes) => (await listEntries(bytes, new Findings())).entries.map(({ name }) => name);

describe("wrappings", () => {
  test.each([
    [1, (twr) => gzipSync(twr)],
    [1, (twr) => zip({ "out/game.twr": twr, "__MACOSX/out/._game.twr": "" })],
    [3, async (twr) => gzipSync(zip({ any: await tarGz({ "game.twr": twr }) }))],
  ])("%i are taken off, and the hashes are those of the file inside", async (count, wrap) => {
    const twr = await tarGz(rulesetFiles());
    const report = await reportOf(wrap(twr));
    expect(codesOf(report)).toEqual(Array(count).fill("archive.wrapped"));
    expect(report.manifest).toEqual((await reportOf(twr)).manifest);
  });

  test("an archive with something beside it is not unwrapped, nor is a batch of one army", async () => {
    expect(await namesIn(zip({ "a.tar": await tar(rulesetFiles()), "b.twa": twa() }))).toEqual([
      "a.tar",
      "b.twa",
    ]);
    expect(await namesIn(zip({ "round 1.zip": zip({ "b.twa": twa() }) }))).toEqual(["b.twa"]);
  });
});

describe("Deflate64", () => {
  const content = Buffer.alloc(60_004, "a");
  // One fixed block: "a", then a match at distance 1 with the 16 bits of length that only Deflate64 has.
  const bits = `110${"10010001"}${"11000101"}${[...(60_000).toString(2)].reverse().join("")}${"00000"}${"0000000"}0`;
  const packed = Buffer.from(
    bits.match(/.{8}/g).map((byte) => Number.parseInt([...byte].reverse().join(""), 2)),
  );
  const claiming = (size, crc = crc32(content)) =>
    [
      [ZIP_FIELD.method, 9],
      [ZIP_FIELD.crc, crc, 4],
      [ZIP_FIELD.size, size, 4],
    ].reduce((bytes, field) => patchedZip(bytes, ...field), zip({ a: packed }, { level: 0 }));

  test("a match longer than Deflate's is inflated", async () => {
    const { tree } = await openArchive(claiming(content.length), new Findings());
    expect(content.equals(tree.files.get("a"))).toBe(true);
  });

  test("its size and its CRC are checked", async () => {
    expect(codesOf(await reportOf(claiming(100)))).toContain("archive.damaged");
    expect(codesOf(await reportOf(claiming(content.length, 1)))).toContain("archive.checksum");
  });
});

describe("names in a code page", () => {
  const named = (word, stored) => {
    const plain = rulesetFiles({
      units: unit("a", `<thumbnail>${word}.png</thumbnail>`),
      validator: "return",
    });
    const info = plain["info.xml"].replace("rules.lua", `${word}.lua`);
    const files = {
      "units.xml": plain["units.xml"],
      [`${stored}.lua`]: "return",
      [`media/${stored}.png`]: PICTURE,
    };
    return unflaggedZip({ "info.xml": info, ...files }, "latin1");
  };

  test.each([
    [852, "żółw", "\xbe\xa2\x88w"],
    [866, "Орки", "\x8e\xe0\xaa\xa8"],
    [949, "수비대", "\xbc\xf6\xba\xf1\xb4\xeb"],
  ])("%i: a picture and a script called %s are errors that name the cause", async (_page, word, stored) => {
    const report = await reportOf(named(word, stored));
    expect(codesOf(report)).toEqual(["archive.name-encoding", "archive.name-encoding", "ruleset.zip"]);
    expect(report.findings[0]).toMatchObject({
      severity: "error",
      message: expect.stringMatching(`${word}.png.*not UTF-8`),
      hint: expect.stringContaining("muster pack"),
    });
  });

  test("437 is the zip format's own", async () => {
    const { report, contents } = await checkFile("file", named("épée", "\x82p\x82e"));
    expect(codesOf(report)).toEqual(["ruleset.zip"]);
    expect(await namesIn(await pack(contents))).toContain("media/épée.png");
  });

  test("a box's picture, and a sheet's", async () => {
    const stored = "\x9d\xa2d\xab";
    const box = boxFiles(undefined, { encode: (json) => json.replace("Map.png", "Łódź.png") });
    const sheet = sheetFiles({ "units.csv": "Unit,Points,Picture\nA,1,Łódź.png", "Map.png": PICTURE });
    for (const files of [box, sheet]) {
      const bytes = unflaggedZip(
        renamed(files, (name) => name.replace("Map", stored)),
        "latin1",
      );
      expect(codesOf(await reportOf(bytes))).toEqual(["archive.name-encoding"]);
    }
  });

  test("a picture that is simply absent is not blamed on the name of the folder", async () => {
    const files = rulesetFiles({ units: unit("a", "<thumbnail>é.png</thumbnail>") });
    const report = await reportOf(
      unflaggedZip(
        renamed(files, (name) => `\xbe/${name}`),
        "latin1",
      ),
    );
    expect(codesOf(report)).toEqual(["ruleset.zip", "ruleset.wrapping-folder", "ruleset.picture-missing"]);
  });

  test("UTF-8 that the zip does not declare stays UTF-8, without a finding", async () => {
    const files = rulesetFiles({ units: unit("a", "<thumbnail>żółw.png</thumbnail>") });
    const report = await reportOf(
      unflaggedZip({ ...files, ["media/żółw.png".normalize("NFD")]: PICTURE }, "utf8"),
    );
    expect(codesOf(report)).toEqual(["ruleset.zip"]);
  });
});

test("a box may use AVIF, which is kept as it is for browsers", async () => {
  const tiles = await sharp(boxFiles()["board18-18T-A1/18T-A1/Tiles.png"])
    .avif({ lossless: true, effort: 0 })
    .toBuffer();
  const { report, contents } = await checkBox(undefined, { pictures: { "Tiles.png": tiles } });
  expect(report.findings).toEqual([]);
  expect([...contents.media.keys()]).toContainEqual(expect.stringMatching(/\.avif$/));
});

test("an entry that cannot be read stops the check, and the report says so", async () => {
  expect((await reportOf(patchedZip(zip(boxFiles()), ZIP_FIELD.crc, 1))).summary.stopped).toBe(true);
  expect((await reportOf(Buffer.from("hello"))).summary.stopped).toBeUndefined();
});
