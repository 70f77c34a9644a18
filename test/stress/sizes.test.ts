// Files and answers that are at the limits on their size, or past them.

import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { checkFile, LIMITS, renderArmy, standalone, toWorkbook } from "#core/index.ts";
import { nodeRunner } from "#core/lua/node-runner.ts";
import { signedTable } from "#functions/stores/signed-stores.ts";
import { folder, patchedZip, tarGz, ZIP_FIELD, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { pdfPages } from "#test/pdf.ts";
import { realGame, SHAPE } from "#test/real-game.ts";
import { codesOf, costs, judge, option, rulesetFiles, takeUnit, twa, unit } from "#test/rulesets.ts";
import { checkSheets, workbook } from "#test/sheets.ts";
import { PUBLIC_URL, startStacks } from "#test/stack.ts";

const stacks = await startStacks(signedTable);
afterAll(stacks.stop);

const codes = async (bytes) => codesOf((await checkFile("file", await bytes)).report);
const essence = ({ md5: _md5, uploadedMd5: _uploaded, ...rest }) => rest;

describe("excess", () => {
  test("an upload past the limit", async () => {
    expect(await codes(Buffer.alloc(LIMITS.uploadBytes + 1))).toEqual(["archive.too-large"]);
  });

  test("a gzip bomb of 64 GiB is stopped while it inflates", async () => {
    expect(await codes(Buffer.concat(Array(4096).fill(gzipSync(Buffer.alloc(2 ** 24)))))).toEqual([
      "archive.too-large",
    ]);
  });

  test("a zip entry that lies about its size is stopped at that size", async () => {
    const bomb = patchedZip(zip({ "info.xml": Buffer.alloc(2 ** 24) }), ZIP_FIELD.size, 100, 4);
    expect((await checkFile("file", bomb)).report.findings).toMatchObject([
      { message: expect.stringContaining("past its declared size") },
    ]);
  });

  test("too many entries in a tar", async () => {
    expect(
      await codes(
        tarGz(
          {},
          Array.from({ length: 10_001 }, (_, index) => ({ name: `f${index}` })),
        ),
      ),
    ).toEqual(["archive.too-many-entries"]);
  });

  test("too many elements", async () => {
    expect(await codes(tarGz(rulesetFiles({ units: "<a/>".repeat(LIMITS.xmlElements) })))).toEqual([
      "xml.too-large",
    ]);
  });
});

test("the archive inside is held to the limits of an upload", async () => {
  const inner = Buffer.concat([zip(boxFiles()), Buffer.alloc(LIMITS.uploadBytes)]);
  expect(await codes(gzipSync(inner, { level: 1 }))).toEqual(["archive.too-large"]);
});

test.each(
  Object.entries({
    "lists that double forty times": {
      "units.csv": `Unit,List,Option,Points,Takes from\nA,,,1,L40\n,L0,x,1\n${Array.from({ length: 40 }, (_, n) => `,L${n + 1},,,"L${n},L${n}"`).join("\n")}`,
    },
    "options nested 5,000 deep": {
      "units.csv": `Unit,Option,Under,Points\nA,,,1\n,o0\n${Array.from({ length: 5000 }, (_, n) => `,o${n + 1},o${n}`).join("\n")}`,
    },
    "a cell merged over millions of rows": {
      "a.xlsx": workbook([["Unit", "Points"]], { merges: ["A1:A9999999"] }),
    },
    "a workbook that unpacks past the limit": {
      "a.xlsx": workbook([], { parts: { "xl/a.xml": Buffer.alloc(65 * 2 ** 20, " ") } }),
    },
  }),
)("%s: refused", async (_case, files) => {
  expect(codesOf((await checkSheets(files)).report)).toContain("sheet.too-large");
});

test("the generated game has the shape of a real one, no finding, and a workbook as short as its own", async () => {
  const files = realGame();
  const { report, contents } = await checkFile("game", folder(files));
  const { factions, units, rules, glossary, tables } = contents.ruleset;
  expect(report.findings).toEqual([]);
  expect([factions.length, units.length, rules.length]).toEqual([SHAPE.lists, SHAPE.units, SHAPE.rules]);
  expect(glossary.length + tables.flatMap(({ rows }) => rows).length).toBeGreaterThan(2200);
  const { bytes, differences } = await toWorkbook(contents, "xlsx");
  expect([differences, essence((await checkFile("a.xlsx", bytes)).contents.ruleset)]).toEqual([
    [],
    essence(contents.ruleset),
  ]);
});

test("compulsory options cannot multiply without bound", async () => {
  const many = Array.from({ length: 200 }, (_, index) => option(`o${index}`, "", 'minCount="1"')).join("");
  const { report } = await judge({ units: takeUnit("u").repeat(2000) }, { units: unit("u", many) });
  expect(codesOf(report)).toContain("army.too-large");
});

test("a script that leaves no room even for an error meets the cap on memory, and harms no other", async () => {
  const job = (source) => ({ source, host: "say, data = ...", data: "return", milliseconds: 20_000 });
  const source = `local co, kept, n = coroutine.create(function() end), {}, 0
    coroutine.resume(co)
    for i = 1, 2000 do kept[i] = false end
    local function grow(size) while true do n = n + 1 kept[n] = size > 0 and ("x"):rep(size) or {} end end
    local sizes = { 2^20, 2^15, 2^10, 50, 0, 0 }
    say(1, "before")
    for i = 1, #sizes do pcall(grow, sizes[i]) end
    coroutine.resume(co)
    error("had room")`;
  expect(await nodeRunner(job(source))).toMatchObject({
    messages: [{ text: "before" }],
    failure: { cause: "memory", line: 8 },
  });
  expect((await nodeRunner(job('say(3, "after")'))).output).toBe("after");
});

test("a batch that is too large for Lambda keeps every verdict, and drops the units", async () => {
  const large = twa({ units: takeUnit("spears").repeat(400) });
  const own = await stacks.stack();
  await own.publish({ units: unit("spears", costs(1)) });
  const { items } = await own.call("POST", "/v1/armies/batch", {
    body: zip(Object.fromEntries(Array.from({ length: 220 }, (_, index) => [`${index}.twa`, large]))),
  });
  expect(items).toMatchObject(Array(220).fill({ valid: true, army: { points: 400, units: [] } }));
});

test("what is too large for Lambda is a redirect", async () => {
  const { publish, send, ingest, request } = await stacks.stack();
  await publish({ files: { "README.txt": randomBytes(5_000_000) } });
  const { id, message } = await send(
    await tarGz(rulesetFiles({ revision: 2, info: `<description>${"x".repeat(7_000_000)}</description>` })),
  );
  await ingest(message);
  for (const path of [
    "/v1/rulesets/game/1/download",
    "/v1/rulesets/game/2/units",
    "/v1/rulesets/game/2",
    `/v1/uploads/${id}`,
  ]) {
    const { status, headers } = await request("GET", path);
    expect([status, headers.get("location")], path).toEqual([
      302,
      expect.stringContaining(`${PUBLIC_URL}/assets?`),
    ]);
  }
});

test("a long glossary has every term once, and a search leads to the page that has it", async () => {
  const { upload, request } = await stacks.stack();
  const { status, report } = await upload(zip(realGame()));
  expect(status).toBe("published");
  const base = `/rulesets/${report.manifest.uid}/${report.manifest.revision}`;
  const page = async (path) => (await request("GET", base + path)).text();
  const linksOf = (markup) =>
    markup.match(/(?<=<a [^>]*href=")[^"]+/g).map((url) => url.replaceAll("&amp;", "&"));
  const pages = await Promise.all(Array.from({ length: 23 }, (_, at) => page(`/glossary?page=${at + 1}`)));
  const anchors = pages.flatMap((one) => one.match(/(?<=id=")term-[^"]+/g));
  expect([anchors.length, new Set(anchors).size]).toEqual([1150, 1150]);
  expect(linksOf(await page(`/search?q=${anchors[1000].slice(5)}`))).toContain(
    `${base}/glossary?page=21#${anchors[1000]}`,
  );
  expect(linksOf(await page("/search?q=shields"))).toContain("?q=shields&page=2");
});

test("a very long word is laid out, and a very long document falls back", async () => {
  const printed = async (display) => {
    const judged = await judge({}, { display }, { display: "Sheet" });
    return (await pdfPages(await renderArmy(judged, "pdf", standalone(judged.media)))).join("\n");
  };
  expect(await printed('twPrint(("x"):rep(30000), " End")')).toContain("End");
  expect(await printed('twPrint(("a "):rep(400000))')).toContain("built-in");
});
