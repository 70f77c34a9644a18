import { expect, test } from "vitest";
import { checkFile, pack } from "#core/index.ts";
import { corpusFile } from "#test/corpus.ts";

const EXPECTED = JSON.parse(corpusFile("boxes/expected.json"));

/** The corpus describes each box's faults in words. These are the same, as every error and warning in order. */
const FAULTS = {
  "broken/board18-1862EA-OBH01.zip": [
    /^box.missing-field 73 .*Rename "Rots" to "rots"/,
    /^box.picture-missing .*MapTokens.png.*StationTokens.png/,
  ],
  // The sheets measure 130.8, which the corpus rounds down and Muster to the nearest.
  "broken/board18-1870-REP01.zip": [3, 4].map(
    (tray) => new RegExp(`^box.cell-askew .*\\(tray ${tray}\\).*"yStep": 131 \\(it measures 130.8\\)`),
  ),
  "broken/board18-18EU-REP02.zip": [
    ...Array(9).fill(/^box.picture-elsewhere .*images\/18EU-REP01\//),
    // The corpus does not say so, but its hexes are drawn 89 pixels apart.
    ...Array(2).fill(/^box.grid-askew .*Set "xStep" to 89 and "yStart" to -49/),
    /^box.orientation .*"orientation": "F"/,
  ],
  "exported/board18-18Test-TST01.zip": [/^box.empty-tray /],
  "published/board18-1826-REP01.zip": Array(5).fill(/^box.tile-pitch .*70×7[01].*100×116/),
  "published/board18-1846-JB01.zip": [
    /^box.cell-off-sheet \d+ Token 7 .*\(tray 6\)/,
    /^box.cell-off-sheet \d+ Token 8 .*\(tray 6\)/,
    /^box.cell-blank \d+ Tile 11 .*\(tray 2\): rotations 1 and 2 are/,
  ],
  "published/board18-1861-PAZ01.zip": [/^box.orientation .*89×50.*"orientation": "F"/],
  "published/board18-18OE-JB02.zip": [
    /^box.cell-off-sheet \d+ Tile 8 .*\(tray 5\)/,
    /^box.cell-blank \d+ Tile 8 .*\(tray 3\): rotations 2, 3, 4 and 5 are/,
  ],
};

test("the corpus has 13 boxes, and those with faults are all listed here", () => {
  expect(Object.keys(EXPECTED)).toHaveLength(13);
  expect(Object.keys(FAULTS)).toEqual(
    Object.keys(EXPECTED).filter((name) => EXPECTED[name].findings !== "no error, no warning"),
  );
});

test.each(Object.entries(EXPECTED))("%s", async (name, { valid, counts }) => {
  const { report, contents } = await checkFile(name, corpusFile("boxes", name));
  const faults = report.findings
    .filter(({ severity }) => severity !== "notice")
    .map(({ code, line, message, hint }) => `${code} ${line} ${message} ${hint}`);
  // The corpus lets a clipping step pass with a warning. Muster does not, once it has found the step that fits.
  const isAskew = name === "broken/board18-1870-REP01.zip";
  expect([report.valid, report.manifest.counts]).toEqual([valid && !isAskew, counts]);
  expect(faults).toEqual((FAULTS[name] ?? []).map((pattern) => expect.stringMatching(pattern)));
  const packed = (await checkFile(name, await pack(contents))).report;
  expect([contents.fileName, packed.manifest]).toEqual([name.split("/")[1], report.manifest]);
});
