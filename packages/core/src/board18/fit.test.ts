import fc from "fast-check";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { checkBox } from "#test/boxes.ts";
import { hexesOf, mapOf, marketOf, missAt } from "#test/maps.ts";
import { svgAsPng } from "#test/pictures.ts";
import { firstOf, shareOf } from "#test/quick.ts";
import { slowTest } from "#test/slow.ts";
import { fitGrid } from "./fit.ts";

const fitted = async (picture, role = "board") => (await fitGrid("picture", await picture, role)).grid;
const POINTED = { xStart: 33, xStep: 50, yStart: 41, yStep: 87 };
const FLAT = { xStart: 20, xStep: 87, yStart: 64, yStep: 50 };
const MARKET = { xStart: 30, xStep: 61, yStart: 45, yStep: 74 };

const scanned = async (png) =>
  sharp(await png)
    .composite([
      {
        input: await sharp({
          create: {
            width: 64,
            height: 64,
            channels: 3,
            background: "grey",
            noise: { type: "gaussian", mean: 128, sigma: 12 },
          },
        })
          .png()
          .toBuffer(),
        tile: true,
        blend: "overlay",
      },
    ])
    .blur(0.8)
    .jpeg({ quality: 50 })
    .toBuffer();

describe("a map's hexes are found within 3 pixels", () => {
  test.each(
    firstOf(2, [
      ["pointed", POINTED, [14, 7], {}],
      ["flat", FLAT, [8, 13], {}],
      ["regular, with steps that are not whole", { ...POINTED, xStep: 50.4, yStep: 87.4 }, [24, 16], {}],
      ["stretched", { ...POINTED, yStep: 78 }, [14, 7], {}],
      ["small", { ...FLAT, xStep: 35, yStep: 20 }, [14, 24], { line: 1 }],
      ["large, with thick lines", { ...POINTED, xStep: 150, yStep: 260 }, [10, 5], { line: 9 }],
      ["faint", POINTED, [14, 7], { ink: "#bbb", line: 1 }],
      ["white on dark", FLAT, [8, 13], { ink: "white", line: 3, paper: "#123" }],
      ["with gaps between", POINTED, [14, 7], { inset: 8, line: 0, paper: "white" }],
      [
        "with gaps, and steps that are not whole",
        { ...FLAT, xStep: 87.45, yStep: 50.49 },
        [12, 16],
        { inset: 11, line: 2 },
      ],
      ["with no outlines", POINTED, [14, 7], { line: 0 }],
      ["scanned", POINTED, [14, 7], { isScanned: true }],
    ]),
  )("%s", async (_, grid, extent, style) => {
    const map = mapOf(grid, extent, style);
    const found = await fitted(style.isScanned ? scanned(map) : map);
    expect(found.orientation).toBe(grid.xStep > grid.yStep ? "F" : "P");
    expect(Math.max(...hexesOf(grid, extent).map((hex) => missAt(found, hex)))).toBeLessThanOrEqual(3);
  });
});

test.each([
  ["a staircase", [12, 10, 7, 5, 3], 0],
  ["boxes with gaps", [12, 10, 7, 5, 3], 10],
  ["one row", [20], 0],
])("a market's cells are found: %s", async (_, rows, gap) => {
  const found = await fitted(marketOf(MARKET, rows, gap), "market");
  for (const [key, value] of Object.entries(MARKET))
    expect(Math.abs(found[key] - value), key).toBeLessThanOrEqual(2);
});

slowTest.each([
  ["a blank picture", () => svgAsPng(600, 400, ""), "board"],
  ["a picture of one pixel", () => svgAsPng(1, 1, ""), "market"],
  ["noise", () => scanned(svgAsPng(600, 400, '<rect width="600" height="400" fill="grey"/>')), "board"],
  ["a market as a map", () => marketOf(MARKET, [12, 10, 7, 5, 3]), "board"],
  ["a map as a market", () => mapOf(POINTED, [20, 10]), "market"],
  ["a map that was scanned askew", () => mapOf(POINTED, [20, 10], { turn: 1 }), "board"],
])("%s gives no numbers", async (_, picture, role) => expect(await fitted(picture(), role)).toBeUndefined());

describe("a box is checked against its pictures", async () => {
  const pictures = {
    "Map.png": await mapOf(POINTED, [14, 7]),
    "Market.png": await marketOf(MARKET, [12, 10, 7, 5, 3]),
  };
  const findingsWith = async (board, market = {}) => {
    const edit = (box) => {
      Object.assign(box.board, POINTED, board);
      Object.assign(box.market, MARKET, market);
    };
    return (await checkBox(edit, { pictures })).report.findings;
  };

  test.each([
    [{}, {}],
    [{ xStart: -67 }, { xStart: 91 }],
    [{ xStart: 83, yStart: -46 }, { yStart: -29 }],
    [{ xStart: 38, yStart: 36 }, { xStart: 22 }],
    [{}, { xStep: 10, yStep: 10 }],
  ])("the board %j and the market %j play well", async (board, market) =>
    expect(await findingsWith(board, market)).toEqual([]),
  );

  slowTest("a moved start or step is one error, whose suggestion mends it", async () => {
    const moved = (keys, least, most) =>
      fc.tuple(fc.constantFrom(...keys), fc.integer({ min: least, max: most }), fc.constantFrom(-1, 1));
    const slips = fc.oneof(
      moved(["xStart"], 25, 75),
      moved(["yStart"], 29, 140),
      moved(["xStep", "yStep"], 2, 30),
    );
    const property = fc.asyncProperty(slips, async ([key, by, sign]) => {
      const board = { ...POINTED, [key]: POINTED[key] + by * sign };
      const findings = await findingsWith(board);
      expect(findings).toMatchObject([{ code: "box.grid-askew", severity: "error" }]);
      const restored = { ...board, [findings[0].path.replace("/board/", "")]: findings[0].suggestion };
      expect(Math.max(...hexesOf(POINTED, [14, 7]).map((hex) => missAt(restored, hex)))).toBeLessThanOrEqual(
        3,
      );
    });
    await fc.assert(property, { seed: 25, numRuns: shareOf(25) });
  });

  test.each(firstOf(2, [55, 68, 50, 53, 57, 59, 64, 66, 72]))(
    "a market's step of %i is mended",
    async (xStep) =>
      expect(await findingsWith({}, { xStep })).toMatchObject([{ path: "/market/xStep", suggestion: 61 }]),
  );

  test("each wrong measure gets a finding, on the market too", async () => {
    const findings = await findingsWith({ xStep: 53, yStart: 10 }, { xStep: 55 });
    expect(findings.map(({ path, suggestion }) => `${path} ${suggestion}`).sort()).toEqual([
      "/board/xStep 50",
      "/board/yStart 41",
      "/market/xStep 61",
    ]);
  });
});
