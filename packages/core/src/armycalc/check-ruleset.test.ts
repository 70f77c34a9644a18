import { createHash } from "node:crypto";
import { encode } from "bmp-ts";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { tar } from "#test/archives.ts";
import { PICTURE } from "#test/pictures.ts";
import { checkRuleset, codesOf, costs, group, option, rulesetFiles, unit } from "#test/rulesets.ts";
import { checkFile } from "../check.ts";

const findingsOf = async (units) => (await checkRuleset({ units })).report.findings;

test("a plain tar is valid, and its manifest has the file's own hashes", async () => {
  const bytes = await tar(rulesetFiles({ validator: "return" }));
  const { report } = await checkFile("game.twr", bytes);
  expect(report).toMatchObject({
    kind: "ruleset",
    valid: true,
    summary: { errors: 0, warnings: 0, notices: 1 },
  });
  expect(report.manifest).toMatchObject({
    uid: "game",
    revision: 1,
    md5: createHash("md5").update(bytes).digest("hex"),
    sha256: createHash("sha256").update(bytes).digest("hex"),
    counts: { units: 1, options: 1 },
    scripts: [{ kind: "validator", name: "Rules", default: true, present: true }],
  });
});

test("a script that is declared but absent is a warning, not a rejection", async () => {
  expect((await checkRuleset({ validator: "" })).report).toMatchObject({
    valid: true,
    manifest: { scripts: [{ present: false }] },
  });
});

test("every fault is found in one pass, and the manifest is still given", async () => {
  const { report } = await checkRuleset({
    revision: "1.5",
    units: unit("a", costs("x")) + unit("a"),
    validator: "\n\nend",
  });
  expect(codesOf(report)).toEqual([
    "xml.bad-number",
    "xml.bad-number",
    "ruleset.duplicate-uid",
    "ruleset.script-syntax",
  ]);
  expect(report.findings[3]).toMatchObject({ file: "rules.lua", line: 3 });
  expect(report.manifest.counts.units).toBe(2);
});

describe("messages", () => {
  test("a duplicate uid gives both places", async () => {
    expect(await findingsOf(unit("a") + unit("a"))).toMatchObject([
      { file: "units.xml", line: 8, column: 6, message: expect.stringContaining("units.xml:4") },
    ]);
  });

  test.each([
    ["<basecost>1</basecost>", "Did you mean <baseCost>?"],
    ["<minCount>1</minCount>", "Write minCount as an attribute of <unit>."],
    [costs("1,5"), "Write 1.5."],
    [costs("1,500"), "Write 1.500 or 1500."],
    ["<description>Q & A</description>", "Write & as &amp;, and other characters as themselves."],
  ])("%s has the hint %s", async (inner, hint) => {
    expect(await findingsOf(unit("a", inner))).toMatchObject([{ line: 6, hint }]);
  });

  test.each(["constructor", "__proto__", "toString"])(
    "an element or an attribute called %s is merely unknown",
    async (name) => {
      expect(await findingsOf(unit("a", `<${name}/><${name}>x</${name}>`))).toMatchObject(
        Array(2).fill({ message: expect.stringContaining(`<${name}>`) }),
      );
      expect(await findingsOf(unit("a", "", `${name}="1"`))).toMatchObject([
        { code: "xml.unknown-attribute" },
      ]);
    },
  );

  test("bytes that are not UTF-8 are pointed at", async () => {
    const files = {
      "units.xml": Buffer.from(
        rulesetFiles({ units: unit("a", "<description>café</description>") })["units.xml"],
        "latin1",
      ),
    };
    expect((await checkRuleset({ files })).report.findings).toMatchObject([{ line: 6, column: 17 }]);
  });
});

test("windows-1252 is not read as Latin-1, and markup in a description keeps its words", async () => {
  const xml = rulesetFiles({ info: "<description>\x80 a <b>b</b> &#322;</description>" })["info.xml"].replace(
    "utf-8",
    "windows-1252",
  );
  expect(
    (await checkRuleset({ files: { "info.xml": Buffer.from(xml, "latin1") } })).report.manifest.description,
  ).toBe("€ a b ł");
});

describe("limits on a group's cost", () => {
  const offers = option("a", costs(10), 'maxCount="1"') + option("b", costs(0, 4), 'maxCount="1"');
  test.each([
    ["<maxCost>7</maxCost>", 'minCount="1"', "costs at least 8"],
    ["<maxCost>8</maxCost>", 'minCount="1"', undefined],
    ["<minCost>13</minCost>", 'maxCount="1"', "can cost at most 12"],
    ["<minCost>22</minCost>", "", undefined],
  ])("%s with %s", async (limit, counts, complaint) => {
    const findings = await findingsOf(
      unit("u", group("g", limit + offers, counts), 'minCount="2" maxCount="3"'),
    );
    expect(findings).toMatchObject(complaint ? [{ message: expect.stringContaining(complaint) }] : []);
  });
});

describe("pictures", () => {
  const thumbnailOf = async (bytes) => {
    const { report, contents } = await checkRuleset({
      units: unit("a", "<thumbnail>a.jpg</thumbnail>"),
      files: { "media/a.jpg": await bytes },
    });
    const [thumbnail] = report.manifest.thumbnails;
    return { report, thumbnail, image: thumbnail && sharp(contents.media.get(thumbnail.path)) };
  };

  test.each(["png", "gif", "webp"])(
    "%s is known by its content, and keeps its transparency",
    async (format) => {
      const { thumbnail, image } = await thumbnailOf(sharp(PICTURE).toFormat(format).toBuffer());
      expect(thumbnail).toMatchObject({ source: "media/a.jpg", width: 40, height: 20 });
      expect((await image.stats()).isOpaque).toBe(false);
    },
  );

  test("a large JPEG is turned as its EXIF says, and scaled down", async () => {
    const { thumbnail } = await thumbnailOf(
      sharp(PICTURE).resize(1024, 512).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
    );
    expect(thumbnail).toMatchObject({ width: 128, height: 256 });
  });

  test("a BMP keeps its colours, and is opaque", async () => {
    const { image } = await thumbnailOf(
      encode({ data: Buffer.from([0, 30, 20, 10]), width: 1, height: 1, bitPP: 24 }).data,
    );
    expect([...(await image.raw().toBuffer())]).toEqual([10, 20, 30, 255]);
  });

  test.each(["avif", "tiff"])("%s becomes a thumbnail that browsers show", async (format) => {
    const { report, thumbnail, image } = await thumbnailOf(sharp(PICTURE).toFormat(format).toBuffer());
    expect(codesOf(report)).toEqual(["picture.converted"]);
    expect(thumbnail).toMatchObject({ width: 40, height: 20 });
    expect((await image.metadata()).format).toMatch(/^(png|jpeg)$/);
  });

  test.each([
    ["SVG", '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'],
    ["SVG", '<!--ftypavif--><svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'],
    ["HEIC", "\0\0\0\x18ftypmif1\0\0\0\0mif1heic"],
    ["OS/2", "BM\x1e\0\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\x01\0\x01\0\x01\0\x18\0abc\0"],
  ])("%s is named, and is neither decoded nor called damaged", async (name, bytes) => {
    const { report, thumbnail } = await thumbnailOf(bytes);
    expect(thumbnail).toBeUndefined();
    expect(report.findings).toMatchObject([
      { code: "ruleset.picture-format", message: expect.stringContaining(name) },
    ]);
  });
});

test.each([
  ["", 'maxCount="1"', ["ruleset.unreachable-limit"]],
  ["<minCost>-2</minCost>", 'maxCount="1"', []],
  ["", "", []],
])("a discount in a group with %j and %j gives %j", async (floor, limit, codes) => {
  const choices = option("none", costs(-2)) + option("heavy", costs(3));
  expect(
    codesOf((await checkRuleset({ units: unit("a", group("g", floor + choices, limit)) })).report),
  ).toEqual(codes);
});

test("the hint on a barred discount names a minCost that frees it", async () => {
  const choices = `<minCost>-1</minCost>${option("none", costs(-2))}`;
  const { report } = await checkRuleset({ units: unit("a", group("g", choices, 'maxCount="1"')) });
  expect(report.findings).toMatchObject([{ hint: "Give the group a minCost of -2 or less." }]);
});
