// Input inside the limits that multiplies two of them ends in the right answer, or in a refusal that names a
// limit. The time and memory that such input takes are measured by test/bench/sizing.ts.

import { afterAll, describe, expect, test } from "vitest";
import { checkFile, diffRulesets, encodeArmy, LIMITS, renderArmy, standalone } from "#core/index.ts";
import { signedTable } from "#functions/stores/signed-stores.ts";
import { patchedZip, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { batchOf, bigCellsBox, EXTREME, hordeOf, many } from "#test/extremes.ts";
import { setLimit } from "#test/limits.ts";
import { pdfPages } from "#test/pdf.ts";
import { checkRuleset, costs, judge, take, takeUnit, twa, unit } from "#test/rulesets.ts";
import { startStacks } from "#test/stack.ts";

const stacks = await startStacks(signedTable);
afterAll(stacks.stop);

async function hosting(settings) {
  const stack = await stacks.stack();
  expect((await stack.publish(settings)).status).toBe("published");
  const render = (format, body) => stack.request("POST", `/v1/armies/render?format=${format}`, { body });
  return { ...stack, render };
}

async function expectRefusal(response, status, code, limit) {
  expect([response.status, (await response.json()).findings[0]]).toMatchObject([
    status,
    { code, message: expect.stringContaining(limit) },
  ]);
}

describe("rendering", () => {
  test("a name of a million digits is Markdown like any other", async () => {
    const { request } = await hosting();
    const name = `${"1".repeat(1_000_000)}. and 2.`;
    const army = encodeArmy(Buffer.from(twa({ name })));
    const text = await (await request("GET", `/v1/armies/render?format=markdown&twa=${army}`)).text();
    expect(text.split("\n", 1)[0] === `# ${name.replace(".", "\\.")}`).toBe(true);
  });

  test.each(["wargear", "longDescription"])(
    "2,000 units with %s are refused as PDF or page, and given as text",
    async (name) => {
      const { render } = await hosting(EXTREME[name]());
      await expectRefusal(
        await render("pdf", hordeOf(2000)),
        413,
        "army.too-large-to-render",
        "320,000 words",
      );
      await expectRefusal(
        await render("html", hordeOf(2000)),
        413,
        "army.too-large-to-render",
        "6,000,000 bytes",
      );
      expect((await (await render("text", hordeOf(2000))).text()).match(/^- SPEARS/gm)).toHaveLength(2000);
      expect((await render("pdf", hordeOf(3))).status).toBe(200);
    },
  );

  test("1,000 display fields cost nothing where they are not shown", async () => {
    const { render } = await hosting(EXTREME.manyColumns());
    expect(await (await render("text", hordeOf(2000))).text()).toContain("2000 / 1000000 points");
    await expectRefusal(
      await render("html", hordeOf(2000)),
      413,
      "army.too-large-to-render",
      "6,000,000 bytes",
    );
    expect((await (await render("html", hordeOf(1))).text()).match(/<td>3</g)).toHaveLength(1000);
  });

  test("a long name is not multiplied by the units that bear it", async () => {
    const { render } = await hosting(EXTREME.longName());
    await expectRefusal(await render("json", hordeOf(2000)), 422, "army.too-large", "64,000,000 characters");
    for (const format of ["json", "text", "html"])
      await expectRefusal(
        await render(format, hordeOf(60)),
        413,
        "army.too-large-to-render",
        "6,000,000 bytes",
      );
    expect(await (await render("discord", hordeOf(60))).text()).toContain("Valid · 0 / 1000000 points");
  });

  test("the library throws past its own limit, with the limit's name", async () => {
    const description = `<description>${"x".repeat(40_000)}</description>`;
    const judged = await judge(hordeOf(2000), { units: unit("spears", description) });
    await expect(renderArmy(judged, "html", standalone(judged.media))).rejects.toThrow("67,108,864 bytes");
  });

  test("a long paragraph is printed whole", async () => {
    const words = Array.from({ length: 3000 }, (_, index) => `w${index}`);
    const judged = await judge(
      {},
      { units: unit("spears", `<description>${words.join(" ")}</description>`) },
    );
    const text = (await pdfPages(await renderArmy(judged, "pdf", standalone(judged.media)))).join(" ");
    expect(text.match(/\bw\d+/g)).toEqual(words);
  });
});

describe("a batch", () => {
  test("of armies that are each too large for a response keeps every verdict", async () => {
    const { call, request } = await hosting(EXTREME.compulsory());
    const body = batchOf(4, hordeOf(2000));
    expect((await call("POST", "/v1/armies/batch", { body })).items).toMatchObject(
      Array(4).fill({ valid: true, summary: { notices: 180_000 }, army: { points: 182_000, units: [] } }),
    );
    const csv = await (await request("POST", "/v1/armies/batch?format=csv", { body })).text();
    expect(csv.split("\r\n")[4]).toMatch(/^3\.twa,true,Host,182000,1000000,2000,/);
  });

  test("whose validator says 1.5 MB of each army keeps the opening of that", async () => {
    const { call } = await hosting(EXTREME.talkative());
    const { items } = await call("POST", "/v1/armies/batch", { body: batchOf(10, hordeOf(1)) });
    expect(items).toMatchObject(
      Array(10).fill({ valid: true, findings: [{ message: `${"x".repeat(399)}…` }] }),
    );
  });
});

describe("an army's check", () => {
  test("a script is not charged for twArmy", async () => {
    setLimit("scriptMilliseconds", 200);
    expect((await judge(hordeOf(2000), EXTREME.idleValidator())).report.summary.errors).toBe(0);
  });

  test("a script still has only its own memory beside a large twArmy", async () => {
    setLimit("scriptMilliseconds", 60_000);
    const settings = { ...EXTREME.idleValidator(), validator: 'local s = ("x"):rep(1e6) s = s:rep(70)' };
    expect((await judge(hordeOf(500), settings)).report.findings[0]).toMatchObject({
      code: "script.overran",
      message: expect.stringContaining("memory limit"),
    });
  });

  test("an army too large to give to a script is said to be, and the script is not blamed", async () => {
    expect((await judge(hordeOf(2000), EXTREME.manyFields())).report.findings[0]).toMatchObject({
      code: "army.too-large",
      message: expect.stringMatching(/validator did not run.*256 MiB/),
    });
  });

  test("options that are not taken count for nothing", async () => {
    const army = twa({ size: 5000, units: takeUnit("spears", 1, take("o29999") + take("o7")).repeat(2000) });
    const { report } = await judge(army, EXTREME.untakenOptions(30_000));
    expect([report.valid, report.army.units[1999].options.map(({ uid }) => uid)]).toEqual([
      true,
      ["o7", "o29999"],
    ]);
  });

  test("a hundred thousand misspelt elements are counted", async () => {
    const { report } = await judge({ units: takeUnit("spears", undefined, "<cout/>".repeat(140_000)) });
    expect(report.summary.errors).toBe(140_000);
  });
});

describe("a ruleset", () => {
  test("text under many tags is read whole", async () => {
    const { contents } = await checkRuleset(EXTREME.nestedText(1000));
    expect(contents.ruleset.units[0].description).toBe("a".repeat(95) + "x".repeat(1000));
  });

  test("empty groups are reported, and not kept", async () => {
    const { report, contents } = await checkRuleset(EXTREME.emptyGroups(1000));
    expect([report.summary.warnings, JSON.stringify(contents.ruleset).length < 50_000]).toEqual([
      100_000,
      true,
    ]);
  });

  test.each([
    ["parts", () => "<unit/>".repeat(LIMITS.rulesetParts + 1), "1,250,000 units, options and groups"],
    ["attributes", () => `<unit ${many(1001, (index) => `a${index}="" `)}/>`, "1,000 attributes"],
  ])("too many %s are refused", async (_, units, limit) => {
    expect((await checkRuleset({ units: units() })).report.findings).toMatchObject([
      { code: "xml.too-large", message: expect.stringContaining(limit) },
    ]);
  });

  test("a fault is placed rightly however many lines and chunks come before it", async () => {
    const { report } = await checkRuleset({
      units: `${"\r\n".repeat(3_000_000)}  <unit><uid>a</uid></unit>`,
    });
    expect(report.findings).toMatchObject([{ code: "xml.missing-element", line: 3_000_003, column: 3 }]);
  });

  test("a comparison counts all its changes, and lists as many as it is asked for", async () => {
    const [before, after] = await Promise.all(
      [300, 0].map((count) => checkRuleset(EXTREME.untakenOptions(count))),
    );
    const { counts, items } = diffRulesets(before.contents.ruleset, after.contents.ruleset, 10);
    expect([counts.removed, items.length]).toEqual([300, 10]);
  });

  test.each([
    ["largeUnits", EXTREME.largeUnits(), "u99", false],
    ["longName", EXTREME.longName(), "spears", false],
    ["manyColumns", EXTREME.manyColumns(), "spears", false],
    ["untakenOptions", EXTREME.untakenOptions(20_000), "spears", true],
    ["deepGroups", EXTREME.deepGroups(20_000), "spears", true],
  ])("a unit's page is whole, or says that it is not: %s", async (_, settings, uid, isCut) => {
    const { request } = await hosting(settings);
    for (const path of ["", "/search?q=o"])
      expect((await request("GET", `/rulesets/game/1${path}`)).status).toBe(200);
    const response = await request("GET", `/rulesets/game/1/unit?id=${uid}`);
    expect([response.status, (await response.text()).includes("too large for a page")]).toEqual([200, isCut]);
  });

  test("every page of a game whose texts are long, and grow sixfold on their way, can be sent", async () => {
    const long = (index, length) => `${index} ${"\u0001".repeat(length)}`;
    const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
    const game = {
      factions: times(1000, (at) => ({
        id: `f${at}`,
        name: long(at, 300),
        ...(at > 0 && { allies: ["f0"] }),
      })),
      glossary: times(60, (at) => ({ term: long(at, 300), text: long(at, 12_000) })),
      tables: [
        {
          name: "Wide",
          columns: times(2000, (at) => `C${at}`),
          rows: times(200, (at) => ({ name: `R${at}`, values: [] })),
        },
      ],
      parts: [{ units: ["u0"], profiles: times(200, (at) => ({ table: "Wide", name: `R${at}` })) }],
      rules: times(200, (at) => ({
        rule: "at most",
        what: { units: [`u${at}`] },
        measure: "times",
        number: 1,
        message: long(at, 8000),
      })),
    };
    const { request } = await hosting({
      units: many(200, (at) => unit(`u${at}`, costs(1))),
      files: { "muster-game.json": JSON.stringify(game) },
    });
    for (const path of [
      "",
      "/faction?id=f1",
      "/unit?id=u0",
      "/unit?id=u1",
      "/glossary",
      "/search?q=1",
      "/search?q=r",
    ])
      expect((await request("GET", `/rulesets/game/1${path}`)).status, path).toBe(200);
  });
});

describe("a box", () => {
  test("large cells each get their thumbnail", async () => {
    const { manifest } = (await checkFile("box.zip", await bigCellsBox(8, 1000))).report;
    expect(manifest.thumbnails.filter(({ role }) => role === "tile")).toMatchObject(
      Array(8).fill({ width: 256, height: 256 }),
    );
  });

  test("a page that cannot show every cell says so", async () => {
    const stack = await stacks.stack();
    const crowd = (box) => Object.assign(box.tray[2], { yStep: 0, token: Array(6000).fill({}) });
    const { id } = await stack.upload(
      zip(boxFiles(crowd, { encode: (text) => JSON.stringify(JSON.parse(text)) })),
    );
    expect(await (await stack.request("GET", `/uploads/${id}`)).text()).toContain(
      "a page shows at most 10,000",
    );
  });

  test("a zip whose entries claim more than it holds is not inflated", async () => {
    const COMPRESSED_SIZE = 20;
    const { report } = await checkFile("box.zip", patchedZip(zip(boxFiles()), COMPRESSED_SIZE, 2 ** 24, 4));
    expect(report.findings).toMatchObject([
      { code: "archive.damaged", message: expect.stringContaining("claim") },
    ]);
  });
});
