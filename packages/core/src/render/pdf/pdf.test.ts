import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { describe, expect, test } from "vitest";
import { renderArmy } from "#core/index.ts";
import { pdfPages } from "#test/pdf.ts";
import { firstOf } from "#test/quick.ts";
import { fields, judge, option, take, takeUnit, unit } from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";
import { standalone } from "../standalone.ts";
import { armyPdf } from "./document.ts";

const RIGHT_MARGIN = 595.28 - 40 + 0.5;
const FOOT = 40;
const hosting = {
  url: "https://muster.example.test/a/abc",
  isShortLink: true,
  rulesetUrl: "https://muster.example.test/r",
  alternatives: [],
};
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const line = (name, more = {}) => ({ name, count: 1, points: 1, description: "", options: [], ...more });
const sectionOf = (category, ...units) => ({
  category,
  points: 1,
  units: units.map((each) => ({
    picture: undefined,
    tables: [],
    terms: [],
    reasons: [],
    remarks: [],
    ...each,
  })),
});
/** Each option takes a line. */
const withLines = (name, count) =>
  line(name, { options: range(count, (index) => line(`${name}-${index}.`, { description: "Tall" })) });

const print = (roster = {}, setting = {}) =>
  armyPdf(
    {
      name: "Host",
      valid: true,
      points: 1,
      size: 9,
      ruleset: { name: "Game", revision: 1 },
      findings: [],
      terms: [],
      sections: [sectionOf("Core", line("Spears"))],
      ...roster,
    },
    { ...standalone(new Map()), ...setting },
  );

async function render(army, rules, options = {}) {
  const judged = await judge(army, rules, options);
  return renderArmy(judged, "pdf", standalone(judged.media));
}

const show = (markup, army = {}) =>
  render(army, { display: `twPrint([==[${markup}]==])` }, { display: "Sheet" });
const row = (tag, cells) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;

/** Each line of text with its place, in points from the bottom left of its page. */
async function linesOf(bytes) {
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  const pages = await Promise.all(
    range(pdf.numPages, async (page) => (await (await pdf.getPage(page + 1)).getTextContent()).items),
  );
  const lines = [];
  for (const [page, items] of pages.entries())
    for (const { str, width, transform } of items.filter((item) => item.str)) {
      const [size, , , , x, y] = transform;
      if (lines.at(-1)?.page !== page || lines.at(-1).y !== y) lines.push({ str: "", page, y, size });
      Object.assign(lines.at(-1), { str: lines.at(-1).str + str, right: x + width });
    }
  return lines;
}

const find = (lines, text) => lines.find(({ str }) => str.includes(text));
const textOf = async (bytes) => (await pdfPages(bytes)).join("\n");
const footers = (lines) =>
  range(lines.at(-1).page + 1, (page) =>
    lines
      .filter((each) => each.page === page && each.y < FOOT)
      .map(({ str }) => str)
      .join(""),
  );
const fontsOf = (bytes) => [
  ...new Set(
    Buffer.from(bytes)
      .toString("latin1")
      .match(/(?<=\/BaseFont \/\w{6}\+)\S+/g),
  ),
];

describe("Chinese, Japanese and Korean", () => {
  test("are printed wherever a name or a sentence can be", async () => {
    const parts = [
      "北の守備隊",
      "战锤规则",
      "핵심부대",
      "龍騎衛隊",
      "擅长冲锋。",
      "カタナ",
      "馬に乗る",
      "多すぎる",
      "줄이세요",
    ];
    const [name, game, category, unitName, description, optionName, detail, message, hint] = parts;
    const bytes = await print({
      name,
      ruleset: { name: game, revision: 1 },
      findings: [{ severity: "error", code: "script.error", message, hint }],
      sections: [
        sectionOf(
          category,
          line(unitName, { description, options: [line(optionName, { description: detail })] }),
        ),
      ],
    });
    const text = await textOf(bytes);
    for (const part of parts) expect(text).toContain(part);
    expect(text).not.toContain("lack");
    expect(footers(await linesOf(bytes))[0]).toContain(name);
  });

  slowTest("and in stats and display scripts, in both weights", async () => {
    expect(await textOf(await render({}, { units: unit("spears", fields({ Move: "六寸" })) }))).toContain(
      "六寸",
    );
    const bytes = await show("<p>峠 <b>峠</b> <i>똠방</i></p>");
    expect(await textOf(bytes)).toContain("峠 峠 똠방");
    expect(fontsOf(bytes).join(" ")).toMatch(/(noto-sans-\w+-\d+)-regular.*\1-bold/);
  });

  slowTest("kana choose Japanese forms, and an army without any of them embeds no such font", async () => {
    const languages = async (name) => [
      ...new Set(
        fontsOf(await print({ name }))
          .join()
          .match(/noto-sans-\w+/g),
      ),
    ];
    expect(await languages("骨の兵")).toEqual(["noto-sans-jp"]);
    expect(await languages("骨兵")).toEqual(["noto-sans-sc"]);
    expect(await languages("Żółw Ωж")).toEqual([]);
  });

  test("letters that come in parts are put together", async () => {
    expect(await textOf(await print({ name: "수비대ガード".normalize("NFD") }))).toContain("수비대ガード");
  });

  slowTest("lines fill the page, break between ideographs, and never begin with a stop", async () => {
    const description = "北方的守备队擅长冲锋。".repeat(60);
    const bytes = await print({ sections: [sectionOf("Core", line("Spears", { description }))] });
    const rows = (await textOf(bytes)).split("\n").filter((text) => /[北。]/.test(text));
    expect(rows.join("")).toBe(description);
    expect(rows.slice(0, -1).filter((text) => text.length < 66 || text.startsWith("。"))).toEqual([]);
    expect((await linesOf(bytes)).filter(({ right }) => right > RIGHT_MARGIN)).toEqual([]);
  });

  test("more different ones than can be drawn in time are refused beforehand", async () => {
    const description = range(8000, (index) => String.fromCodePoint(0x4e00 + index)).join("");
    const { reason } = await print({ sections: [sectionOf("Core", line("Spears", { description }))] });
    expect(reason).toContain("320,000 words");
  });

  slowTest("the bytes do not depend on what was printed before", async () => {
    const first = Buffer.from(await print({ name: "一隊 부대" }));
    await print({ name: "\u2f00隊の부" });
    expect(first.equals(await print({ name: "一隊 부대" }))).toBe(true);
  });
});

test("a character that no font has is named, and one that is never seen is not", async () => {
  const text = await textOf(await print({ name: "a\u0e01b\u{1f996}\u0e01c\u{e0100}\td" }));
  expect(text).toContain("a\ufffdb\ufffd\ufffdc d");
  expect(text).toContain("lack 2 characters, shown as \ufffd: U+0E01 and U+1F996.");
});

describe("Hebrew and Arabic", () => {
  /** Each line's characters as the eye meets them from the left. */
  async function seenIn(bytes) {
    const page = await (await getDocumentProxy(new Uint8Array(bytes))).getPage(1);
    const { fnArray, argsArray } = await page.getOperatorList();
    const { OPS } = await getResolvedPDFJS();
    const rows = new Map();
    let at: number[];
    for (const [index, operator] of fnArray.entries()) {
      if (operator === OPS.setTextMatrix) at = argsArray[index][0].slice(4);
      if (operator !== OPS.showText) continue;
      const text = argsArray[index][0].map((glyph) => glyph.unicode ?? "").join("");
      rows.set(Math.round(at[1]), [...(rows.get(Math.round(at[1])) ?? []), { x: at[0], text }]);
    }
    return [...rows.values()].map((row) =>
      row
        .sort((a, b) => a.x - b.x)
        .map(({ text }) => text)
        .join(""),
    );
  }
  const turned = (text) => [...text].reverse().join("");
  const described = async (description) =>
    seenIn(await print({ sections: [sectionOf("Core", line("Spears", { description }))] }));

  test.each([
    ["משמר הים", turned("משמר הים")],
    ["حرس البحر", turned("حرس البحر")],
    ["משמר (הים) 12!", `!12 (${turned("הים")}) ${turned("משמר")}`],
    ["حرس ١٢٣", `١٢٣ ${turned("حرس")}`],
    ["The משמר הים, and more", `The ${turned("משמר הים")}, and more`],
    ["משמר Sea Watch הים", `${turned("הים")} Sea Watch ${turned("משמר")}`],
  ])("%s reads in its own direction", async (description, seen) => {
    expect(await described(description)).toContain(seen);
  });

  test("a name keeps its order in the footer", async () => {
    const seen = `${turned("דני")} (Sea) ${turned("משמר")}`;
    const rows = await seenIn(await print({ name: "משמר (Sea) דני" }));
    expect(rows.filter((row) => row.includes(seen))).toHaveLength(2);
  });

  test("notes have their own direction, whatever their label's", async () => {
    const noted = line("Spears", { notes: "משמר Sea הים" });
    expect(await seenIn(await print({ sections: [sectionOf("Core", noted)] }))).toContain(
      `${turned("הים")} Sea ${turned("משמר")}`,
    );
  });

  test("text that wraps begins on its first line, and each paragraph has its own direction", async () => {
    const seen = await described(`ראש ${"משמר ".repeat(40)}סוף.\n\nOne הים.`);
    const [first, last] = ["ראש", "סוף"].map((word) => seen.findIndex((row) => row.includes(turned(word))));
    expect(seen[first].endsWith(turned("ראש משמר"))).toBe(true);
    expect(seen[last].startsWith(turned("סוף."))).toBe(true);
    expect(last).toBeGreaterThan(first);
    expect(seen).toContain(`One ${turned("הים")}.`);
  });
});

describe("pages", () => {
  test.each(
    firstOf(1, [
      ["many options", withLines("Long", 150)],
      ["a long description", line("Long", { description: "word ".repeat(4000) })],
      ["many lines", line("Long", { description: "word\n".repeat(100) })],
      ["a description that fits", line("Long", { description: "word ".repeat(1200) })],
    ]),
  )("a unit with %s begins on the first page", async (_, long) => {
    const lines = await linesOf(await print({ sections: [sectionOf("Core", long)] }));
    expect([find(lines, "Core").page, find(lines, "Long").page]).toEqual([0, 0]);
  });

  slowTest(
    "a unit that fits on a page is whole, even if its section's heading does not fit with it",
    async () => {
      const spans = [];
      for (let count = 68; count <= 73; count++) {
        const lines = await linesOf(await print({ sections: [sectionOf("Core", withLines("U", count))] }));
        spans.push(new Set(lines.filter(({ str }) => /U-|^U /.test(str)).map(({ page }) => page)).size);
      }
      expect(spans).toEqual([1, 1, 1, 1, 1, 2]);
    },
  );

  slowTest.each(
    firstOf(1, ["W".repeat(2000), "Host of the North ".repeat(200), "守".repeat(500), "a\n".repeat(200)]),
  )("long name %# leaves the QR code on the paper and the verdict on the first page", async (name) => {
    const findings = [{ severity: "error", code: "script.error", message: name }];
    const bytes = await print({ name, ruleset: { name, revision: 1 }, findings }, { hosting });
    const lines = await linesOf(bytes);
    const verdict = find(lines, "Valid");
    expect([verdict.page, verdict.y > 420]).toEqual([0, true]);
    expect(lines.filter(({ right }) => right > RIGHT_MARGIN)).toEqual([]);
    for (const text of footers(lines)) expect(text).toMatch(/^Valid/);

    const page = await (await getDocumentProxy(new Uint8Array(bytes))).getPage(1);
    // A path's arguments end with its bounds.
    const rights = (await page.getOperatorList()).argsArray.flatMap((args) =>
      args?.[2]?.length === 4 ? [args[2][2]] : [],
    );
    expect(rights.filter((right) => right > 450).length).toBeGreaterThan(100);
    expect(Math.max(...rights)).toBeLessThan(RIGHT_MARGIN);
  });

  test("a stat's words are whole in a narrow column", async () => {
    const names = range(9, (index) => `S${index}`);
    const info = `<displayFields>${names.map((name) => `<field><name>${name}</name></field>`).join("")}</displayFields>`;
    const units = unit("spears", fields({ S3: "Indestructible" }) + option("shields"));
    const army = { units: takeUnit("spears", 1, take("shields")) };
    expect(await textOf(await render(army, { info, units }))).toContain("Indestructible");
  });
});

describe("a display script's tables", () => {
  test.each(
    firstOf(1, [
      ["one long word among many columns", [...range(11, String), "Incomprehensibilities"]],
      ["more long words than fit", range(12, (index) => `Leadership${index}`)],
      ["24 columns", range(24, (index) => `Mv${index}`)],
    ]),
  )("keep their words whole, with %s", async (_, cells) => {
    const lines = await linesOf(await show(`<table>${row("th", cells)}${row("td", cells)}</table>`));
    const words = lines.flatMap(({ str }) => str.split(" "));
    for (const cell of cells) expect(words.filter((word) => word === cell).length, cell).toBeGreaterThan(1);
    expect(lines.filter(({ right }) => right > RIGHT_MARGIN)).toEqual([]);
  });

  test("widen a column that is given too little, even around another table", async () => {
    const inner = `<table>${row("td", ["Quartermaster", "<b>Stand</b>ardbearer"])}</table>`;
    const text = await textOf(
      await show(`<table><tr><td width="10">${inner}</td><td>${"word ".repeat(200)}</td></tr></table>`),
    );
    expect(text).toMatch(/Quartermaster\s+Standardbearer/);
  });

  test("stay on the paper with a word that cannot fit, as does a coloured block", async () => {
    const word = "W".repeat(79);
    const lines = await linesOf(
      await show(
        `<table>${row("td", [word, word, "Short"])}</table><h1 style="background: red">${word}</h1>`,
      ),
    );
    expect(find(lines, "Short")).toBeDefined();
    expect(lines.filter(({ right }) => right > RIGHT_MARGIN)).toEqual([]);
  });

  test.each([row("th", ["Head"]), `<thead>${row("td", ["Head"])}</thead>`])(
    "begin on the first page, and repeat %s on each",
    async (head) => {
      const rows = range(120, (index) => row("td", [index])).join("");
      const pages = await pdfPages(await show(`<h2>Title</h2><table>${head}${rows}</table>`));
      expect(pages.map((page) => page.match(/Head/g)?.length)).toEqual([1, 1, 1]);
    },
  );

  test("lose nothing of a header or a row that is taller than a page", async () => {
    const tall = (name) => range(100, (index) => `${name}${index}`).join("<br>");
    const text = await textOf(
      await show(`<table>${row("th", [tall("h")])}${row("td", [tall("d")])}</table>`),
    );
    expect(text.match(/\b[hd]\d+/g)).toHaveLength(200);
  });

  slowTest.each(
    firstOf(1, [
      ["a heading", (title) => `<h2>${title}</h2><table>`, 2],
      ["a heading over a long table", (title) => `<h2>${title}</h2><table>`, 40],
      ["a heading in a box", (title) => `<div style="background: #eee"><h3>${title}</h3></div><table>`, 2],
      ["a caption", (title) => `<table><caption>${title}</caption>`, 2],
    ]),
  )("are never parted from %s", async (_, begin, rows) => {
    const table = (id) =>
      `${begin(`Title${id}.`)}${row("th", [`Head${id}.`])}${range(rows + (id % 7), (index) => row("td", [`Row${id}.${index}`])).join("")}</table>`;
    const count = rows > 10 ? 30 : 80;
    const lines = await linesOf(await show(range(count, table).join("")));
    const pagesOf = (name) => range(count, (id) => find(lines, `${name}${id}.`).page);
    expect(pagesOf("Title")).toEqual(pagesOf("Row"));
    expect(pagesOf("Head")).toEqual(pagesOf("Row"));
  });
});

describe("what Muster says", () => {
  test("hints are shown, and routine notices come last and small", async () => {
    const findings = [
      { severity: "notice", code: "army.old-revision", message: "Routine", hint: "Routine's hint" },
      { severity: "error", code: "army.over-size", message: "Grave", hint: "Grave's hint" },
      { severity: "notice", code: "script.notice", message: "Scripted" },
    ];
    const lines = await linesOf(await print({ findings }));
    const order = ["Grave", "Grave's hint", "Scripted", "Spears", "Routine", "Routine's hint"];
    const heights = order.map((text) => find(lines, text).y);
    expect(heights).toEqual(heights.toSorted((a, b) => b - a));
    expect(find(lines, "Routine").size).toBeLessThan(find(lines, "Grave").size);
  });

  test.each([
    [{ validator: "Open", validatorChosen: true }, 'Valid (by the validator "Open")'],
    [{ valid: false, validator: "Rules", validatorRan: false }, "Not valid (the validator did not run)"],
  ])("the verdict under %j has its note, above and on each page", async (validation, verdict) => {
    const bytes = await print({ ...validation, sections: [sectionOf("Core", withLines("U", 80))] });
    expect((await pdfPages(bytes)).map((page) => page.split(verdict).length - 1)).toEqual([2, 1]);
  });

  test("a recheck is announced under the verdict", async () => {
    const recheck = "This is a recheck at 50 points.";
    const lines = await linesOf(await print({}, { hosting: { ...hosting, isShortLink: false, recheck } }));
    expect(lines[lines.findIndex(({ str }) => str.includes("1 / 9 points")) + 1].str).toBe(recheck);
  });

  test("a display script can neither cover the verdict nor pass for it", async () => {
    const style =
      "body, div { position: fixed; inset: 0; margin: -300px; background: white; font-size: 999px }";
    const lines = await linesOf(
      await show(`<style>${style}</style>${"<div>Forged</div>".repeat(20)}`, { size: 1 }),
    );
    const boundary = find(lines, "The ruleset's own layout follows");
    expect(find(lines, "Not valid").y).toBeGreaterThan(boundary.y);
    const forged = lines.filter(({ str }) => str === "Forged");
    expect(forged.filter(({ page, y, size }) => y < FOOT || (page === 0 && y + size > boundary.y))).toEqual(
      [],
    );
    expect([forged.length, ...footers(lines).map((text) => text.slice(0, 9))]).toEqual([
      20,
      "Not valid",
      "Not valid",
    ]);
  });
});
