import { createServer } from "node:http";
import sharp from "sharp";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkFile, pack } from "#core/index.ts";
import { folder, renamed, zip } from "#test/archives.ts";
import { cellsOf } from "#test/box-cells.ts";
import { checkSources, SOURCE_BOARD, SOURCE_MARKET, sourceFiles } from "#test/box-sources.ts";
import { mapOf, tileSvg } from "#test/maps.ts";
import { PICTURE } from "#test/pictures.ts";
import { firstOf } from "#test/quick.ts";
import { slowTest } from "#test/slow.ts";
import { unpackBox } from "./unpack.ts";

const places = ({ report }) => report.findings.map(({ code, cell, file }) => `${code} ${cell ?? file}`);
const pixelAt = (cell, width, x, y) => [...cell.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
const [BLACK, GOLD] = [
  [0, 0, 0, 255],
  [255, 215, 0, 255],
];

test("a folder of sources, or its zip, is a box that has no finding once packed", async () => {
  const { report, contents } = await checkFile(
    "box.zip",
    await zip(renamed(sourceFiles(), (name) => `mine/${name}`)),
  );
  expect(report).toMatchObject({ kind: "box", findings: [] });
  const packed = await checkFile("box.zip", await pack(contents));
  expect(packed.report.findings).toEqual([]);
  expect(packed.report.manifest).toMatchObject({
    id: "18S-A1",
    board: { orientation: "P", ...SOURCE_BOARD },
    market: SOURCE_MARKET,
    trays: [
      { type: "tile", xSize: 100, ySize: 116, pieces: [{ name: "9", dups: 2, rots: 3 }] },
      { type: "mtok", xSize: 30, ySize: 30, pieces: [{ name: "Disc", flip: false }] },
    ],
  });
  expect(contents.files.filter(([path]) => /svg|csv/.test(path))).toEqual([]);
});

slowTest(
  "a tile has as many rotations as its track needs, whatever is printed on it, unless its row says",
  async () => {
    const tiles = [
      [6, [0, 1]],
      [6, [0, 2]],
      [3, [0, 3]],
      [3, [0, 3], [1, 4]],
      [3, [0, 1], [3, 4]],
      [6, [0, 2], [0, 4]],
      [2, [0, 2], [2, 4], [4, 0]],
      [2, [0, 1], [2, 3], [4, 5]],
      [1, [0, 3], [1, 4], [2, 5]],
      [6, [0, 1], [2, 4], [3, 5]],
    ];
    const { report } = await checkSources({
      rows: `${tiles.map((_, at) => `Track,tile,,${at},1`).join("\n")}\n,,,2,1,,6`,
      files: Object.fromEntries(tiles.map(([, ...links], at) => [`tiles/${at}.svg`, tileSvg(links)])),
    });
    expect(report.manifest.trays[0].pieces.map(({ rots }) => rots)).toEqual([
      ...tiles.map(([rots]) => rots),
      6,
    ]);
  },
);

describe("a tile fills the map's hex and turns clockwise", async () => {
  const large = sharp(Buffer.from(tileSvg([[0, 3]], { size: 'width="400" height="464"' })));
  const onPaper = await large
    .extend({ top: 9, left: 40, right: 3, bottom: 20, background: "white" })
    .flatten({ background: "white" })
    .png()
    .toBuffer();
  test.each([
    ["an SVG", tileSvg([[0, 3]])],
    ["a large one on white, with margins", onPaper],
  ])("%s", async (_, picture) => {
    const { contents } = await checkSources({ files: { "straight.svg": picture } });
    const [[[first, second]]] = await cellsOf(contents);
    expect([pixelAt(first, 100, 3, 58), pixelAt(first, 100, 72, 97), pixelAt(first, 100, 3, 3)[3]]).toEqual([
      BLACK,
      GOLD,
      0,
    ]);
    expect([pixelAt(second, 100, 3, 58), pixelAt(second, 100, 72, 97)]).toEqual([GOLD, BLACK]);
  });

  slowTest("on a flat map of another size", async () => {
    const map = await mapOf({ xStart: 10, xStep: 105, yStart: 10, yStep: 60 }, [6, 9]);
    const { report } = await checkSources({ files: { "Map.png": map } });
    expect([report.findings, report.manifest]).toMatchObject([
      [],
      {
        board: { orientation: "F" },
        trays: [{ xSize: 140, ySize: 120, pieces: [{ rots: 3 }] }, { xSize: 36 }],
      },
    ]);
  });
});

slowTest("a town on one of three straights needs three rotations", async () => {
  const straights = tileSvg([0, 1, 2].map((side) => [side, side + 3]));
  const files = { "straight.svg": straights.replace("</svg>", '<path d="M72 47h7v22h-7z"/></svg>') };
  expect((await checkSources({ files })).report.manifest.trays[0].pieces[0].rots).toBe(3);
});

slowTest("a round token on white paper is cut out, and a square one is not", async () => {
  const cornerOf = async (shape) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"><path d="M0 0h200v200H0z" fill="white"/>${shape}</svg>`;
    const { contents } = await checkSources({
      files: { "disc.svg": await sharp(Buffer.from(svg)).jpeg().toBuffer() },
    });
    return pixelAt((await cellsOf(contents))[1][0][0], 30, 1, 1)[3];
  };
  expect([
    await cornerOf('<circle cx="100" cy="100" r="80"/>'),
    await cornerOf('<path d="M60 60h80v80H60z"/>'),
  ]).toEqual([0, 255]);
});

slowTest("a map that no whole steps fit is stretched until they do", async () => {
  const map = await mapOf({ ...SOURCE_BOARD, xStep: 50.45 }, [30, 4]);
  const { report } = await checkSources({ files: { "Map.png": map } });
  const [{ width }] = report.manifest.sheets;
  expect([report.findings, report.manifest.board.xStep]).toEqual([[], 50]);
  expect(width / (await sharp(map).metadata()).width).toBeCloseTo(50 / 50.45, 3);
});

slowTest("a map is scaled to the size that a setting gives, before its grid is found", async () => {
  const { report } = await checkSources({ settings: "Map size,1116x698" });
  expect(report).toMatchObject({ findings: [], manifest: { board: { xStep: 60, yStep: 104 } } });
});

test.each(
  firstOf(5, [
    ["box.picture-missing D6", { rows: "Track,tile,9,strait.svg,2" }],
    ["sheet.bad-row E6", { rows: "Track,tile,9,straight.svg" }],
    ["box.bad-row E6", { rows: "Track,tile,9,straight.svg,two" }],
    ["box.bad-row B6", { rows: "Track,,9,straight.svg,2\n,,8,straight.svg,2" }],
    ["box.bad-row G6", { rows: "Track,tile,9,straight.svg,2,,0" }],
    ["box.bad-row D6", { rows: "Track,tile,9,straight,2", files: { "old/straight.png": PICTURE } }],
    ["box.bad-row G6", { rows: "Track,tile,9,straight.svg,2,,3 drawn" }],
    ["box.bad-row B4", { settings: "Map xStep,50.5" }],
    ["box.picture-damaged D6", { files: { "straight.svg": "<svg><path" } }],
    ["box.no-grid A5", { files: { "Map.png": PICTURE } }],
    ["box.unsafe-text A6", { rows: "<b>,tile,9,straight.svg,2" }],
    ["box.grid-askew B4", { settings: "Map yStart,70" }],
    ["box.too-few-rotations G6", { rows: "Track,tile,9,straight.svg,2,,1" }],
    ["box.unused-file contract.pdf", { files: { "contract.pdf": "%PDF-" } }],
  ]),
)("one mistake is one finding, at its cell: %s", async (place, given) =>
  expect(places(await checkSources(given))).toEqual([place]),
);

test("an SVG fetches nothing, and one that would is refused", async () => {
  const asked = [];
  const server = createServer((request, response) => response.end(String(asked.push(request.url))));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}/a`;
  const withSvg = (before) => checkSources({ files: { "straight.svg": tileSvg([[0, 3]], { before }) } });
  expect(places(await withSvg(`<image href="${url}.png"/>`))).toEqual(["box.linked-picture D6"]);
  expect(
    places(await withSvg(`<style>@import "${url}.css";</style><script>fetch("${url}")</script>`)),
  ).toEqual([]);
  expect(asked).toEqual([]);
});

slowTest("unpacking keeps names that a spreadsheet would run, empty trays, sizes and links", async () => {
  const { contents } = await checkSources({
    settings: "Link,Rules,https://rules.example.test/",
    rows: 'Track,tile,"=1+1",straight.svg,unlimited\n,,007,straight.svg,1\nSpare,tile\nTrack,token,,disc.svg,3,disc.svg,,52x31',
    files: { "README.txt": "Hello" },
  });
  const files = Object.fromEntries(await unpackBox(contents));
  expect(files["box.csv"].toString()).not.toMatch(/,=1/);
  const again = await checkFile("box", folder(files));
  expect(again.contents.files).toEqual(contents.files);
});
