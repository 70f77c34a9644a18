import { describe, expect, test } from "vitest";
import { checkBox, tileSheet } from "#test/boxes.ts";
import { svgAsPng } from "#test/pictures.ts";

const findingsOf = async (edit, pictures?) => (await checkBox(edit, { pictures })).report.findings;
const discs = (count, step, first) =>
  Array.from({ length: count }, (_, index) => `<circle cx="15" cy="${first + index * step}" r="15"/>`).join(
    "",
  );
const tokens = (count) => Array(count).fill({ dups: 1, flip: false });

describe("one mistyped measure is one finding, as grave as its gravest effect", () => {
  test.each([
    [0, "yStep", 260, 130, "box.cell-off-sheet"],
    [0, "yStep", 13, 130, "box.cell-askew"],
    [0, "yStart", 150, 20, "box.cell-off-sheet"],
    [0, "xStart", 2000, 20, "box.cell-off-sheet"],
    [0, "xStep", 100, 120, "box.cell-askew"],
    [0, "xSize", 130, 100, "box.step-below-size"],
    [0, "ySize", 11, 116, "box.cell-askew"],
    [0, "xSize", 0, 100, "box.bad-value"],
    [1, "yStep", 400, 40, "box.cell-off-sheet"],
    [2, "xStart", 18, 10, "box.cell-askew"],
    [2, "ySize", 300, 30, "box.step-below-size"],
  ])("tray %i with %s %i", async (tray, key, wrong, suggestion, code) => {
    expect(await findingsOf((box) => (box.tray[tray][key] = wrong))).toMatchObject([
      { code, path: `/tray/${tray}/${key}`, suggestion },
    ]);
  });

  test.each([
    ["yStep", 40],
    ["ySize", 40],
  ])("tokens that touch, with %s %i", async (key, wrong) => {
    const grid = { imgLoc: "images/18T-A1/Close.png", xStart: 0, yStart: 0, yStep: 30, token: tokens(4) };
    const pictures = { "Close.png": await svgAsPng(30, 120, discs(4, 30, 15)) };
    expect(
      await findingsOf((box) => Object.assign(box.tray[1], grid, { [key]: wrong }), pictures),
    ).toMatchObject([{ path: `/tray/1/${key}`, suggestion: 30 }]);
  });
});

test("two mistyped measures are two findings", async () => {
  expect(await findingsOf((box) => Object.assign(box.tray[0], { xStart: 50, yStep: 160 }))).toMatchObject([
    { path: "/tray/0/xStart", suggestion: 20 },
    { path: "/tray/0/yStep", suggestion: 130 },
  ]);
});

test("a fault that the right measure leaves is still reported", async () => {
  const edit = (box) => (Object.assign(box.tray[0], { yStep: 160 }).tile[1].rots = 2);
  expect(await findingsOf(edit)).toMatchObject([
    { path: "/tray/0/yStep", suggestion: 130 },
    { path: "/tray/0/tile/1/rots", hint: expect.stringContaining('"rots": 1') },
  ]);
});

test("a tray that shares a sheet is not slid onto the other's tiles", async () => {
  const edit = (box) => {
    const tile = [{ dups: 1, rots: 1 }];
    box.tray.splice(
      0,
      1,
      { ...box.tray[0], tile },
      { ...box.tray[0], xStart: 140, tile: [...tile, ...tile] },
    );
  };
  expect(await findingsOf(edit, { "Tiles.png": await tileSheet([1, 1]) })).toMatchObject([
    { code: "box.cell-off-sheet", path: "/tray/1/tile/1/rots" },
  ]);
});

describe("advice that would make things worse is not given", () => {
  test("fewer rotations, where the grid may be what is wrong", async () => {
    const backdrop = '<rect width="260" height="410" fill="white"/>';
    const findings = await findingsOf((box) => (box.tray[0].yStep = 260), {
      "Tiles.png": await tileSheet([3, 1], { backdrop }),
    });
    expect(findings[0]).toMatchObject({
      code: "box.cell-off-sheet",
      hint: expect.stringMatching(/^Check the tray's/),
    });
  });

  test("a number of rotations that no hex has", async () => {
    const pictures = { "Tiles.png": await tileSheet([5, 1], { height: 800 }) };
    expect(await findingsOf((box) => (box.tray[0].tile[0].rots = 6), pictures)).toMatchObject([
      { hint: "Draw the rotations that the sheet lacks." },
    ]);
  });

  test("removing an entry that drawn pieces follow", async () => {
    const pictures = { "Gap.png": await svgAsPng(30, 170, discs(2, 40, 25) + discs(1, 40, 145)) };
    const grid = { imgLoc: "images/18T-A1/Gap.png", xStart: 0, token: tokens(5) };
    expect(await findingsOf((box) => Object.assign(box.tray[1], grid), pictures)).toMatchObject([
      { path: "/tray/1/token/4/flip", hint: expect.stringContaining("end the list before it") },
      { path: "/tray/1/token/2/flip", hint: expect.stringContaining("Keep its entry") },
    ]);
  });

  test("another orientation, where a step of the board is mistyped", async () => {
    const findings = await findingsOf((box) => (box.board.xStep = 150));
    expect(findings[0]).toMatchObject({ code: "box.orientation", path: "/board/xStep" });
    expect(findings.filter((finding) => "suggestion" in finding)).toEqual([]);
  });
});

test("a grid is off its picture only once it starts past the far edge", async () => {
  expect(await findingsOf((box) => Object.assign(box.board, { xStart: 299, yStart: -500 }))).toEqual([]);
  expect(await findingsOf((box) => (box.market.yStart = 100))).toMatchObject([
    { code: "box.grid-off-picture", path: "/market/yStart" },
  ]);
});
