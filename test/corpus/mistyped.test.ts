import { unzipSync } from "fflate";
import sharp from "sharp";
import { expect, test } from "vitest";
import { checkGeometry } from "#core/board18/check-geometry.ts";
import { trayExaminer } from "#core/board18/examine-trays.ts";
import { readControl } from "#core/board18/read-control.ts";
import { Findings } from "#core/findings/findings.ts";
import { readJson } from "#core/json/read.ts";
import { decodeText } from "#core/text/decode.ts";
import { corpusFile } from "#test/corpus.ts";

const SOUND = Object.entries(JSON.parse(corpusFile("boxes/expected.json")))
  .filter(([, { findings }]) => findings === "no error, no warning")
  .map(([name]) => name);
const MEASURES = ["xStart", "xStep", "xSize", "yStart", "yStep", "ySize"];

const eachDigit = (change) => (value) =>
  [...String(value)].map((_, at, digits) => Number(change(digits, at).join("")));
const MISTYPINGS = {
  "a wrong digit": eachDigit((digits, at) => digits.with(at, (Number(digits[at]) + 3) % 10)),
  "swapped digits": eachDigit((digits, at) => digits.toSpliced(at, 2, ...digits.slice(at, at + 2).reverse())),
  "a dropped digit": eachDigit((digits, at) => digits.toSpliced(at, 1)),
  "a doubled digit": eachDigit((digits, at) => digits.toSpliced(at, 0, digits[at])),
  "±10": (value) => [value - 10, value + 10],
  "±30": (value) => [value - 30, value + 30],
  "×1.25": (value) => [Math.round(value * 1.25)],
};

/** The errors and warnings that the measures of one tray lead to. The sheet is decoded once, by the caller. */
function faultsOf(control, index, sheet) {
  const findings = new Findings();
  const source = decodeText("box.json", Buffer.from(JSON.stringify(control)));
  const box = readControl(readJson(source, findings), findings);
  const tray = box.trays[index];
  const { cured } = trayExaminer(box, { spend: () => true }, findings)(tray, "sheet.png", sheet);
  checkGeometry(box, { cured: new Map(cured && [[tray, cured.grid]]) }, findings);
  return findings.list().filter(({ severity }) => severity !== "notice");
}

async function* tileTrays() {
  for (const name of SOUND) {
    const files = Object.entries(unzipSync(corpusFile("boxes", name)));
    const file = (ending) => Buffer.from(files.find(([path]) => path.endsWith(ending))[1]);
    const control = JSON.parse(file(".json"));
    for (const [index, { type, imgLoc }] of control.tray.entries()) {
      if (type !== "tile") continue;
      const picture = sharp(file(imgLoc.slice("images".length)))
        .ensureAlpha()
        .raw();
      const { data, info } = await picture.toBuffer({ resolveWithObject: true });
      const sheet = { data, width: info.width, height: info.height };
      const check = (key, value) =>
        faultsOf(
          { ...control, tray: control.tray.with(index, { ...control.tray[index], [key]: value }) },
          index,
          sheet,
        );
      yield { name, index, tray: control.tray[index], check };
    }
  }
}

test("a mistyped measure of a sound box's tile tray gets one finding, whose suggestion mends it", async () => {
  const tally = Object.fromEntries(
    Object.keys(MISTYPINGS).map((kind) => [kind, { tried: 0, noEffect: 0, silent: 0, mended: 0, exact: 0 }]),
  );
  const advisingRots = [];
  for await (const { name, index, tray, check } of tileTrays()) {
    const unused = {
      xStep: tray.tile.length === 1,
      yStep: tray.tile.every(({ rots }) => Number(rots) === 1),
    };
    for (const key of MEASURES) {
      const right = Math.trunc(tray[key]);
      const cleanWith = new Map();
      const isClean = (value) =>
        cleanWith.get(value) ?? cleanWith.set(value, check(key, value).length === 0).get(value);
      for (const [kind, mistype] of Object.entries(MISTYPINGS)) {
        for (const wrong of new Set(mistype(right).filter((value) => value !== right))) {
          const faults = check(key, wrong);
          const [{ path, suggestion } = {}] = faults;
          const mended =
            faults.length === 1 &&
            path === `/tray/${index}/${key}` &&
            suggestion !== undefined &&
            isClean(suggestion);
          const counts = tally[kind];
          counts.tried++;
          if (faults.length === 0) counts[unused[key] ? "noEffect" : "silent"]++;
          if (mended) counts.mended++;
          if (mended && suggestion === right) counts.exact++;
          if (faults.some(({ path, hint }) => /rots/.test(path + hint)))
            advisingRots.push(`${name} ${index} ${key} ${wrong}`);
        }
      }
    }
  }
  console.table(tally);
  expect(advisingRots).toEqual([]);
  const total = (key) => Object.values(tally).reduce((sum, counts) => sum + counts[key], 0);
  // Silence counts as a failure, except for a step that no cell uses.
  expect(total("mended") / (total("tried") - total("noEffect"))).toBeGreaterThanOrEqual(0.95);
  expect(total("mended") + total("silent") + total("noEffect")).toBe(total("tried"));
});
