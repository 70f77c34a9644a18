import { readFileSync } from "node:fs";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { checkArmy, checkFile, readArmy, renderArmy, standalone } from "#core/index.ts";
import { folder } from "#test/archives.ts";
import { setLimit } from "#test/limits.ts";
import { pdfPages } from "#test/pdf.ts";
import { PICTURE } from "#test/pictures.ts";
import { firstOf } from "#test/quick.ts";
import { costs, judge, takeUnit, unit } from "#test/rulesets.ts";
import { warsFiles } from "#test/sheets.ts";
import { slowTest } from "#test/slow.ts";
import { rosterOf } from "../armycalc/army/roster.ts";
import { bookletPdf } from "./formats.ts";
import { chatEntries } from "./png/list.ts";

const BRACE = "Strikes first against a unit that has charged it.";
const { ruleset } = (await checkFile("wars", folder(warsFiles()))).contents;
const unitsIn = (name) =>
  JSON.parse(readFileSync(new URL(`../../../../examples/sheets/tests/${name}.json`, import.meta.url), "utf8"))
    .units;
const TEN = [...unitsIn("guild"), ...unitsIn("pilgrims"), { uid: "reaver-chief" }];
const wars = (units) => {
  const army = { size: 500, ruleset: { uid: "ember-road-wars" }, faction: "caravan-guild", units };
  return checkArmy(readArmy("army", Buffer.from(JSON.stringify(army))), ruleset);
};
const render = (judged, format, setting = {}) =>
  renderArmy(judged, format, { ...standalone(judged.media ?? new Map()), ...setting });
const textOf = async (...given) => {
  const made = await render(...given);
  return (
    typeof made === "string" ? made.replace(/<style.*<\/style>/s, "") : (await pdfPages(made)).join(" ")
  ).replace(/\s+/g, " ");
};
const times = (text, part) => text.split(part).length - 1;

describe("the PDF", () => {
  test.each(firstOf(1, ["a4", "letter"]))(
    "has ten units and their glossary on two pages of %s",
    async (paper) => {
      const pages = await pdfPages(await render(await wars(TEN), "pdf", { paper }));
      expect([TEN.length, pages.length, times(pages.join(), BRACE)]).toEqual([10, 2, 1]);
    },
  );

  test("merges units that are alike, and no others, and gives their weapons once", async () => {
    const guard = { uid: "well-guard", count: 10, options: [{ uid: "pike", count: 10 }] };
    const others = [
      { ...guard, notes: "Left" },
      { ...guard, nickname: "Old" },
      { ...guard, count: 11 },
    ];
    const text = await textOf(await wars([guard, ...others, guard, guard]), "pdf");
    expect(text).toContain("10 × Well Guard (3 units) 90 pts each");
    expect([times(text, "Weapons: Pike"), times(text, "Pike - 1 1 Brace")]).toEqual([4, 1]);
  });

  test.each([
    ["letters that are joined", "حرس "],
    ["accents that are placed", `${"word".repeat(10)}q\u0301 `],
  ])("counts the work of %s beforehand", async (_, words) => {
    setLimit("pdfWords", 2000);
    const described = (text) =>
      judge({}, { units: unit("spears", `<description>${text.repeat(3000 / text.length)}</description>`) });
    expect(await textOf(await described("word "), "pdf")).toContain("word");
    await expect(render(await described(words), "pdf")).rejects.toThrow("words");
  });
});

describe("cards", () => {
  test("are six to a page, and each unit has its own, with its weapons", async () => {
    const pages = await pdfPages(
      await render(await wars(Array(8).fill({ uid: "outriders" })), "cards", { glossary: false }),
    );
    expect(pages.map((page) => times(page, "Sabre - 2 1"))).toEqual([5, 3]);
  });

  test("go on to further cards, and lose nothing", async () => {
    const words = Array.from({ length: 600 }, (_, index) => `w${index}`);
    const judged = await judge(
      {},
      { units: unit("spears", `<description>${words.join(" ")}</description>`) },
    );
    const text = await textOf(judged, "cards");
    expect(text.match(/\bw\d+/g)).toEqual(words);
    expect(text).toMatch(/Card 1 of (\d).*SPEARS, continued.*Card \1 of \1/);
  });
});

describe.each(firstOf(1, ["html", "pdf", "cards"]))("in %s, a switch leaves out", (format) => {
  test.each([
    ["descriptions", /Knows every well/],
    ["glossary", /Strikes first/],
    ["points", /\d (pts?|points)\b/],
  ])("the %s", async (name, shown) => {
    const judged = await wars(TEN);
    const [on, off] = [await textOf(judged, format), await textOf(judged, format, { [name]: false })];
    expect(on).toMatch(shown);
    expect(off).not.toMatch(shown);
    for (const kept of ["Not valid", "Caravan Master", "Brace"]) expect(off).toContain(kept);
  });

  test("the pictures, even of a display script", async () => {
    const rules = {
      units: unit("spears", "<thumbnail>a.png</thumbnail>"),
      files: { "media/a.png": PICTURE },
      display: `twPrint('<img src="media/a.png">')`,
    };
    const judged = await judge({}, rules, { display: "Sheet" });
    const hasOne = async (pictures) =>
      /<img|\/Subtype \/Image/.test(
        Buffer.from(await render(judged, format, { pictures })).toString("latin1"),
      );
    expect([await hasOne(true), await hasOne(false)]).toEqual([true, false]);
  });
});

describe("the PNG", () => {
  const pixelsOf = async (...given) => {
    const { data, info } = await sharp(await render(...given))
      .greyscale()
      .raw()
      .toBuffer({ resolveWithObject: true });
    const lastInk = Math.floor(data.findLastIndex((grey) => grey < 128) / info.width);
    return { ...info, lastInk };
  };

  test("says each unit with its options, nickname and notes", async () => {
    const judged = await wars([{ ...TEN[0], joins: undefined, nickname: "Old", notes: "Holds the ford" }]);
    const said = JSON.stringify([...chatEntries(rosterOf(judged), { options: true, leftOut: [] })]);
    expect(said).toMatch(/Leaders.*Caravan Master “Old”.*85 pts.*Ash camel \[Barding\].*Holds the ford/);
  });

  slowTest("is as tall as its list, and has the glossary only if that is asked for", async () => {
    const judged = await wars(TEN);
    const [usual, full] = [await pixelsOf(judged, "png"), await pixelsOf(judged, "png", { glossary: true })];
    expect([usual.width, usual.height > 630, full.height > usual.height + 300]).toEqual([1200, true, true]);
    for (const { height, lastInk } of [usual, full]) expect(Math.abs(height - lastInk - 45)).toBeLessThan(30);
  });

  slowTest("of a huge army is within the limit on its height", async () => {
    const units = Array.from({ length: 500 }, (_, index) => takeUnit("spears", index + 1)).join("");
    const { height } = await pixelsOf(await judge({ units }, { units: unit("spears", costs(1, 1)) }), "png");
    expect([height > 2200, height <= 2400]).toEqual([true, true]);
  });
});

test("each page of a booklet names its player, also where a notice ends it", async () => {
  const roster = rosterOf(await wars(TEN));
  async function* entries() {
    for (const player of ["Ann", "Bob"])
      yield { player, verdict: "Valid", look: "good", findings: [], roster, remarks: ["\u0e01"] };
  }
  const pages = await pdfPages(
    await bookletPdf({ title: "Cup", count: 2, paper: "a4", url: "", entries: entries() }),
  );
  expect(pages.map((page) => /(\w+) · Cup/.exec(page)?.[1])).toEqual(["Ann", "Ann", "Bob", "Bob"]);
  expect(pages.at(-1)).toContain("U+0E01");
});
