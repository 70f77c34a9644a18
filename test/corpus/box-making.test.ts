import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { fitGrid, unpackBox } from "#core/host/files.ts";
import { checkFile, pack } from "#core/index.ts";
import { folder } from "#test/archives.ts";
import { cellsOf } from "#test/box-cells.ts";
import { corpusFile } from "#test/corpus.ts";
import { missAt } from "#test/maps.ts";

const NAMES = Object.keys(JSON.parse(corpusFile("boxes/expected.json")));
const bytesOf = (name) => corpusFile("boxes", name);
const measuresOf = ({ xStart, xStep, yStart, yStep }) => ({ xStart, xStep, yStart, yStep });

/** The corner of every hex that lies wholly on the map. */
function hexesOn({ board, sheets }) {
  const { width, height } = sheets.find(({ source }) => source === board.sheet);
  const { xStart, xStep, yStart, yStep } = board;
  const hexes = [];
  for (let row = 0; yStart + (row + 1.3) * yStep < height; row++)
    for (let column = row % 2; xStart + (column + 1.3) * xStep < width; column += 2)
      hexes.push({ x: xStart + column * xStep, y: yStart + row * yStep });
  return hexes;
}

describe.each(NAMES)("%s", async (name) => {
  const checked = () => checkFile(name, bytesOf(name));

  test("survives unpacking and packing, pixel for pixel in every declared cell", async () => {
    const { contents } = await checked();
    const sources = await checkFile("sources", folder(Object.fromEntries(await unpackBox(contents))));
    const again = (await checkFile("again.zip", await pack(sources.contents))).contents;
    const [before, after] = [(await cellsOf(contents)).flat(2), (await cellsOf(again)).flat(2)];
    expect(after.map((cell, at) => cell.equals(before[at]))).toEqual(before.map(() => true));
    const kept = ({ manifest: { board, market, trays, links } }) => [
      [board, market].map(measuresOf),
      trays.map(({ type, pieces }) => [type, pieces.map(({ dups }) => dups)]),
      links,
    ];
    expect(kept(again)).toEqual(kept(contents));
  });

  if (name.startsWith("broken")) return;
  test("its grids are found, with every hex within 3 pixels of the control file's", async () => {
    const { manifest, files } = (await checked()).contents;
    const fitted = async (role) =>
      (await fitGrid(role, files.find(([path]) => path.endsWith(`/${manifest[role].sheet}`))[1], role)).grid;
    const [board, market] = [await fitted("board"), await fitted("market")];
    expect(Math.max(...hexesOn(manifest).map((hex) => missAt(board, hex)))).toBeLessThanOrEqual(3);
    for (const step of ["xStep", "yStep"])
      expect(Math.abs(market[step] - manifest.market[step])).toBeLessThanOrEqual(3);
  });
});

test("a sound board whose start or step is moved gets one suggestion, which restores it", async () => {
  const sound = NAMES.filter((name) => /1826-REP02|1889|18SJ|18Scan|FourthAge/.test(name));
  const slips = fc.record({
    name: fc.constantFrom(...sound),
    key: fc.constantFrom("xStart", "xStep", "yStart", "yStep"),
    more: fc.nat(20),
    sign: fc.constantFrom(-1, 1),
  });
  const property = fc.asyncProperty(slips, async ({ name, key, more, sign }) => {
    const files = unzipSync(bytesOf(name));
    const path = Object.keys(files).find((each) => each.endsWith(".json"));
    const control = JSON.parse(Buffer.from(files[path]));
    const board = { ...control.board };
    board[key] += sign * (key.endsWith("Step") ? 2 + (more >> 2) : 25 + more);
    const given = Object.entries({ ...files, [path]: JSON.stringify({ ...control, board, tray: [] }) });
    const { report } = await checkFile(
      name,
      folder(Object.fromEntries(given.filter(([each]) => !each.endsWith("/")))),
    );
    const suggested = report.findings.filter(
      (finding) => finding.path?.startsWith("/board") && "suggestion" in finding,
    );
    expect(suggested).toMatchObject([{ code: "box.grid-askew" }]);
    const restored = { ...board, [suggested[0].path.replace("/board/", "")]: suggested[0].suggestion };
    const hexes = hexesOn({ ...report.manifest, board: { ...report.manifest.board, ...control.board } });
    expect(Math.max(...hexes.map((hex) => missAt(restored, hex)))).toBeLessThanOrEqual(3);
  });
  await fc.assert(property, { seed: 25, numRuns: 40 });
});
