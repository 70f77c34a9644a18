import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { renamed, zip } from "#test/archives.ts";
import { boxFiles, checkBox, control, tileSheet } from "#test/boxes.ts";
import { PICTURE, svgAsPng } from "#test/pictures.ts";
import { codesOf } from "#test/rulesets.ts";
import { checkFile, pack } from "../check.ts";

const findingsOf = async (edit, settings?) => (await checkBox(edit, settings)).report.findings;

test("the manifest counts supplies, and has a thumbnail of the board, the market and every kind of piece", async () => {
  const { report, contents } = await checkBox();
  expect(report.manifest.counts).toEqual({
    tileKinds: 2,
    tiles: 4,
    boardTokenKinds: 2,
    boardTokens: 5,
    marketTokens: 2,
  });
  expect(report.manifest.thumbnails.map(({ role, width }) => `${role} ${width}`)).toEqual([
    "board 300",
    "market 200",
    "tile 100",
    "tile 100",
    ...Array(4).fill("token 30"),
  ]);
  expect(report.manifest.thumbnails.every(({ path }) => contents.media.has(path))).toBe(true);
});

test("the picture of a tray that cannot be read is not called unused", async () => {
  const findings = await findingsOf((box) => (box.tray[0].type = "Tile"), { pictures: { "notes.txt": "" } });
  expect(findings).toMatchObject([
    { code: "box.unknown-tray-type" },
    { code: "box.unused-file", message: expect.stringContaining("notes.txt") },
  ]);
});

test.each([
  ["1.10", [expect.stringContaining("is read as 1.1")]],
  ["1.1", []],
])("the version %s without quotes gives %j", async (written, messages) => {
  const findings = await findingsOf(undefined, { encode: (text) => text.replace('"A1"', written) });
  expect(findings.filter(({ code }) => code === "box.awkward-name").map(({ message }) => message)).toEqual(
    messages,
  );
});

describe("values that BOARD18 cannot use", () => {
  test.each([
    (box) => (box.links = null),
    (box) => (box.board.orientation = null),
    (box) => (box.board.xStep = 0),
    (box) => (box.market.yStep = 0.5),
    (box) => (box.tray[0].xSize = -1),
    (box) => (box.tray[0].xStart = "left"),
    (box) => (box.tray[0].tile[0].rots = 0),
    (box) => (box.tray[0].tile[0].dups = -1),
    (box) => (box.tray[0].tile[0].dups = 1.5),
    (box) => (box.tray[1].token[0] = 3),
  ])("%s", async (edit) => {
    expect(codesOf({ findings: await findingsOf(edit) })).toEqual(["box.bad-value"]);
  });

  test.each([
    (box) => (box.author = "<b>"),
    (box) => (box.tray[0].tName = "a > b"),
    (box) => (box.links = [{ link_name: "Rules", link_url: 'https://example.test/"' }]),
  ])("%s", async (edit) => {
    expect(codesOf({ findings: await findingsOf(edit) })).toEqual(["box.unsafe-text"]);
  });
});

describe("a finding says where, and what would fit", () => {
  test("a near miss of a key", async () => {
    const [finding] = await findingsOf(undefined, { encode: (text) => text.replace('"rots"', '"Rots"') });
    expect(finding).toMatchObject({
      file: "18T-A1.json",
      hint: 'Rename "Rots" to "rots": BOARD18 minds letter case.',
    });
    expect(finding.excerpt.text.substr(finding.excerpt.start, finding.excerpt.length)).toBe('"Rots"');
  });

  test("blank rotations, which the manifest also marks", async () => {
    const { report } = await checkBox((box) => (box.tray[0].tile[1].rots = 3));
    expect(report.findings).toMatchObject([
      {
        message: expect.stringMatching(/^Tile 1 of "Yellow & more" \(tray 0\): rotations 1 and 2 are blank/),
        hint: expect.stringContaining('"rots": 1'),
      },
    ]);
    expect(report.manifest.trays[0].pieces[1].faults).toEqual([
      { side: 1, fault: "blank" },
      { side: 2, fault: "blank" },
    ]);
  });

  test("a flipped side that is off the sheet", async () => {
    const pictures = {
      "Tokens.png": await svgAsPng(
        50,
        90,
        '<circle cx="25" cy="25" r="14"/><circle cx="25" cy="65" r="14"/>',
      ),
    };
    expect(await findingsOf(undefined, { pictures })).toMatchObject(
      Array(2).fill({ code: "box.cell-off-sheet", hint: expect.stringContaining('"flip": false') }),
    );
  });

  test("the step that a sheet was drawn at", async () => {
    const pictures = { "Tiles.png": await tileSheet([6, 1], { height: 800 }) };
    const edit = (box) => Object.assign(box.tray[0], { yStep: 122 }).tile.splice(0, 1, { dups: 1, rots: 6 });
    expect((await findingsOf(edit, { pictures }))[0]).toMatchObject({
      code: "box.cell-askew",
      severity: "error",
      hint: 'The sheet fits "yStep": 130.',
    });
  });

  test("an unused picture, for one that is absent", async () => {
    const [finding] = await findingsOf((box) => (box.tray[1].imgLoc = "images/18T-A1/Stations.png"), {
      pictures: { "Spare.png": PICTURE },
    });
    expect(finding.hint).toContain("images/18T-A1/Spare.png");
  });

  test("a fault in the JSON, with the other faults after it", async () => {
    const findings = await findingsOf((box) => (box.author = "O'Test"), {
      encode: (text) => text.replace('"A1",', '"A1"'),
    });
    expect(findings).toMatchObject([
      { code: "json.malformed", line: 4, column: 3 },
      { code: "box.unsafe-text" },
    ]);
  });
});

test("faint placeholders, a flat board and obsolete keys are no finding", async () => {
  const faint = '<rect x="140" y="150" width="100" height="116" opacity="0.1"/>';
  expect(
    await findingsOf((box) => (box.board.imgHght = 1), {
      pictures: { "Tiles.png": await tileSheet([3, 1], { backdrop: faint }) },
    }),
  ).toEqual([]);
});

test("cells too large or too many to look at are refused, not looked at", async () => {
  const pictures = { "Tiles.png": await svgAsPng(2000, 2000, "") };
  const edit = (box) =>
    Object.assign(box.tray[0], {
      xStep: 0,
      yStep: 0,
      xSize: 2000,
      ySize: 2000,
      tile: Array(100).fill({ dups: 1, rots: 1e9 }),
    });
  expect(codesOf({ findings: await findingsOf(edit, { pictures }) })).toContain("picture.too-large");
});

test("pack writes the exact name and layout that the loader needs", async () => {
  const files = boxFiles((box) => (box.board.imgLoc = "images\\18T-A1\\map.PNG"), {
    encode: (text) => Buffer.from(`\uFEFF${text.replace("tests", "tésts")}`, "utf16le"),
  });
  const { contents } = await checkFile(
    "download (1).zip",
    zip(
      renamed(files, (name) => name.replace("board18-18T-A1", "work").replace("18T-A1.json", "control.json")),
    ),
  );
  const packed = unzipSync(await pack(contents));
  expect(contents.fileName).toBe("board18-18T-A1.zip");
  expect(Object.keys(packed).sort()).toEqual(
    ["board18-18T-A1/", "board18-18T-A1/18T-A1/", ...Object.keys(boxFiles())].sort(),
  );
  expect(JSON.parse(Buffer.from(packed["board18-18T-A1/18T-A1.json"]).toString())).toMatchObject({
    author: "The tésts",
    board: { imgLoc: "images/18T-A1/Map.png" },
  });
});

test.each([
  [{ version: "A2" }, "18T-A2"],
  [{ bname: "Fen Lines" }, "FenLines-A1"],
  [{ bname: "../up", version: "1/2" }, "_._up-1_2"],
])("a box with %j under another's ID is packed under its own, %s", async (names, id) => {
  const { report, contents } = await checkBox((box) => Object.assign(box, names));
  expect(report.findings).toMatchObject([{ code: "box.id-mismatch", severity: "warning" }]);
  const packed = await pack(contents);
  expect([contents.fileName, report.manifest.id]).toEqual([`board18-${id}.zip`, id]);
  expect(JSON.stringify([Object.keys(unzipSync(packed)), report.manifest])).not.toContain("18T-A1");
  expect((await checkFile("again.zip", packed)).report).toMatchObject({
    findings: [],
    manifest: report.manifest,
  });
});

test("each suggestion, put at its path, mends the control file", async () => {
  const faulty = control();
  Object.assign(faulty.board, { orientation: "F", imgLoc: "images/18T-A0/Map.png" });
  Object.assign(faulty.market, { xStep: "50", yStep: 50.5, imgLoc: "images/18T-A1/Markte.png" });
  faulty.tray[0].tile[1].dups = "0";
  faulty.tray[1].token[0].flip = "True";
  const check = async () => (await checkBox((box) => Object.assign(box, faulty))).report.findings;
  const suggested = (await check()).filter(({ suggestion }) => suggestion !== undefined);
  expect(suggested.map(({ path }) => path)).toContain("/tray/0/tile/1/dups");
  for (const { path, suggestion } of suggested) {
    const steps = path.split("/").slice(1);
    steps.slice(0, -1).reduce((inner, step) => inner[step], faulty)[steps.at(-1)] = suggestion;
  }
  expect(await check()).toEqual([]);
});
