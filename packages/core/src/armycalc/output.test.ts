import { fromHtml } from "hast-util-from-html";
import { select, selectAll } from "hast-util-select";
import { describe, expect, test } from "vitest";
import { setLimit } from "#test/limits.ts";
import { pdfPages } from "#test/pdf.ts";
import { PICTURE } from "#test/pictures.ts";
import { codesOf, costs, fields, judge, option, take, takeUnit, unit } from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";
import { FORMAT_NAMES } from "../render/format-names.ts";
import { standalone } from "../render/standalone.ts";
import { renderArmy, tryRenderArmy } from "./output.ts";

const AWKWARD = 'Żółw ▲ 24" <Household> @everyone *Ωж* [b] `x`';
const named = (xml, uid, name) =>
  xml.replace(`<name>${uid.toUpperCase()}</name>`, `<name><![CDATA[${name}]]></name>`);
const units = named(
  unit(
    "u",
    `<thumbnail>a.png</thumbnail>${costs(7)}${fields({ Move: "4+" })}${option("horse", costs(3) + fields({ Move: 9 }) + option("plume"))}`,
  ),
  "u",
  AWKWARD,
);
const settings = { units, revision: 3, files: { "media/a.png": PICTURE } };
const picks = takeUnit("u", 1, take("horse", 1, take("plume")));
const hosting = {
  url: "https://muster.example.test/a/abc",
  isShortLink: true,
  rulesetUrl: "https://muster.example.test/r",
  alternatives: [],
};

const render = async (format, army = {}, rules = {}, options = {}, setting = {}) => {
  const judged = await judge(
    { units: picks, revision: 3, size: 9, ...army },
    { ...settings, ...rules },
    options,
  );
  return renderArmy(judged, format, { ...standalone(judged.media), ...setting });
};
const textOf = (node) => node.value ?? node.children?.map(textOf).join("") ?? "";

/** What a reader sees, once the format's own escapes are undone. */
const AS_READ = {
  html: (page) => textOf(select("body", fromHtml(page))),
  pdf: async (bytes) => (await pdfPages(bytes)).join("\n"),
  cards: async (bytes) => (await pdfPages(bytes)).join(" ").replace(/\s+/g, " "),
  text: (text) => text,
  markdown: (text) => text.replace(/\\(.)/g, "$1"),
  bbcode: (text) => text.replaceAll("\u200b", ""),
  discord: (text) => text,
};

describe("every format", () => {
  test.each(Object.keys(AS_READ))(
    "%s has the verdict, the points, the revision, every option, and names as they are",
    async (format) => {
      const text = await AS_READ[format](await render(format));
      for (const part of ["Not valid", "10 / 9 points", "revision 3", "HORSE", "PLUME", AWKWARD])
        expect(text).toContain(part);
    },
  );

  test("json and twa read back with the name, the verdict and every option", async () => {
    expect(FORMAT_NAMES.filter((format) => !AS_READ[format])).toEqual(["png", "json", "twa"]);
    for (const format of ["json", "twa"]) {
      const { report } = await judge(await render(format, { name: `<![CDATA[${AWKWARD}]]>` }), settings);
      expect(report).toMatchObject({
        valid: false,
        army: { name: AWKWARD, points: 10, units: [{ options: [{ options: [{ uid: "plume" }] }] }] },
      });
    }
    expect(await render("twa")).toContain("<!-- Not valid: 10 / 9 points -->");
  });

  test("a name is never markup", async () => {
    expect(await render("html")).not.toContain("<Household>");
    expect(await render("markdown")).toContain("\\<Household\\> @everyone \\*Ωж\\* \\[b\\] \\`x\\`");
    expect(await render("bbcode")).toContain("[\u200bb]");
    expect((await render("discord", { name: "``` @everyone" })).match(/```/g)).toHaveLength(2);
  });

  test("twa keeps a uid that the ruleset lacks", async () => {
    expect(await render("twa", { units: takeUnit("lost") })).toContain("<uid>lost</uid>");
  });
});

describe("the page", () => {
  test("an option with fields adds a row, and a unit that lacks a field shows its default", async () => {
    const info = "<displayFields><field><name>Save</name><default>7+</default></field></displayFields>";
    const rows = selectAll("tr", fromHtml(await render("html", {}, { info }))).map((row) =>
      selectAll("th, td", row).map(textOf),
    );
    expect(rows).toEqual([
      ["Model", "Save", "Move"],
      [AWKWARD, "7+", "4+"],
      ["HORSE", "–", "9"],
    ]);
  });

  test("standing alone it embeds its pictures; as a short link it has Open Graph tags and a QR code", async () => {
    expect(select("img", fromHtml(await render("html"))).properties.src).toMatch(/^data:image\/png;base64,/);
    const page = fromHtml(await render("html", {}, {}, {}, { hosting }));
    expect(select('meta[property="og:description"]', page).properties.content).toBe(
      "Not valid · 10 / 9 points · Game, revision 3",
    );
    expect(select(".qr svg", page)).toBeDefined();
  });
});

describe("discord", () => {
  const distinct = (count) =>
    Array.from({ length: count }, (_, index) =>
      takeUnit("u", index + 1, take("horse", 1, take("plume"))),
    ).join("");

  slowTest.each([
    [3, undefined],
    [24, "no option prices"],
    [28, "no options."],
    [2000, "the list is cut"],
  ])("%i units fit, with the note %s", async (count, note) => {
    const message = await render("discord", { units: distinct(count), size: 99_999 }, {}, {}, { hosting });
    expect(message.length).toBeLessThanOrEqual(2000);
    expect(message).toContain(`Valid · ${count * 10} / 99999 points`);
    expect(message).toContain(`<${hosting.url}>`);
    expect(/Shortened.*/.exec(message)?.[0]).toEqual(note && expect.stringContaining(note));
  });

  test("it fits whatever the names and the link", async () => {
    for (const length of [1500, 1570, 5000]) {
      const long = { hosting: { ...hosting, url: hosting.url.padEnd(length, "x") } };
      const message = await render(
        "discord",
        { name: "`".repeat(5000) },
        { name: "`".repeat(5000) },
        {},
        long,
      );
      expect(message.length).toBeLessThanOrEqual(2000);
      expect(message).toMatch(/revision 3[\s\S]*<https:/);
    }
  });
});

describe("pdf", () => {
  slowTest("no unit is split over pages, and one taller than a page loses nothing", async () => {
    const options = (uid, count) => Array.from({ length: count }, (_, index) => `${uid}-${index}x`);
    const sizes = [...Array.from({ length: 20 }, (_, index) => 3 + ((index * 7) % 30)), 45, 150];
    const all = sizes.map((size, index) => ({ uid: `u${index}`, uids: options(`u${index}`, size) }));
    const rules = {
      units: all
        .map(({ uid, uids }) =>
          unit(uid, uids.map((each) => option(each, "<description>Tall</description>")).join("")),
        )
        .join(""),
    };
    const army = {
      units: all.map(({ uid, uids }) => takeUnit(uid, 1, uids.map((each) => take(each)).join(""))).join(""),
    };
    const pages = await pdfPages(await render("pdf", army, rules));
    const pagesOf = ({ uids }) =>
      new Set(uids.map((uid) => pages.findIndex((page) => page.includes(`${uid.toUpperCase()}: Tall`))));
    expect(all.slice(0, -1).map((each) => pagesOf(each).size)).toEqual(Array(21).fill(1));
    expect(all.filter((each) => pagesOf(each).has(-1))).toEqual([]);
    expect([...pagesOf(all.at(-1))].every((page) => page > 0)).toBe(true);
  });

  test("it has the paper that was asked for, its picture, and the same bytes each time", async () => {
    const source = async (paper) =>
      Buffer.from(await render("pdf", {}, {}, {}, { paper })).toString("latin1");
    expect(await source("letter")).toMatch(
      /MediaBox \[0 0 612 792\][\s\S]*\/Subtype \/Image|\/Subtype \/Image[\s\S]*MediaBox \[0 0 612 792\]/,
    );
    expect(await source("a4")).toContain("MediaBox [0 0 595.28 841.89]");
    expect(await source("a4")).toBe(await source("a4"));
  });
});

describe("display scripts", () => {
  const show = (format, display, rules = {}) =>
    render(format, {}, { display, ...rules }, { display: "Sheet" });
  const printing = (markup) => `twPrint([==[${markup}]==])`;

  test("one reads the army and the validator's messages, and stands under the verdict", async () => {
    const script =
      'for _, u in twArmy:units() do twPrint("<h2>", twEscape(u.name), "</h2><img src=\'", u.thumbnail, "\'>") end twPrint("<p>", twWarnings[1], #twErrors, "</p>")';
    const page = fromHtml(await show("html", script, { validator: 'twWarning("Careful")' }));
    expect(selectAll(".display > *, .verdict", page).map(textOf)).toEqual([
      "Not valid",
      AWKWARD,
      "",
      "Careful0",
    ]);
    expect(select(".display img", page).properties.src).toMatch(/^data:image\/png/);
  });

  test("a <default> runs unasked, and builtin overrules it", async () => {
    const rules = {
      listed: "<displays><default>d.lua</default></displays>",
      files: { ...settings.files, "d.lua": printing("<p>Mine</p>") },
    };
    expect(await render("html", {}, rules)).toContain("Mine");
    expect(await render("html", {}, rules, { display: "builtin" })).not.toContain("Mine");
  });

  test.each([
    "<script>attack()</script>",
    '<img src=x onerror="attack()">',
    '<a href="javascript:attack()">a</a>',
    "<style></style/><img src=x onerror=attack()></style>",
    "<svg><style>&lt;/style&gt;&lt;img src=x onerror=attack()&gt;</style></svg>",
    '<math><mtext><table><mglyph><style><img src=x onerror="attack()">',
    '<iframe srcdoc="attack"></iframe><form action="//attack.test"><button>',
    '<meta http-equiv="refresh" content="0;url=//attack.test"><base href="//attack.test"><link href="//attack.test">',
    '<img src="https://attack.test/a.png"><p style="background: u\\72l(//attack.test)">',
    "<style>@import '//attack.test'; p { background: URL(//attack.test); content: '</style><i>' }</style>",
  ])("nothing is left to run or to fetch in %s", async (markup) => {
    expect(await show("html", printing(`<p>Kept</p>${markup}`))).toMatch(
      /^(?![\s\S]*attack)[\s\S]*<p>Kept<\/p>/,
    );
  });

  test("its styles cannot reach the verdict", async () => {
    const page = await show(
      "html",
      printing(
        "<style>body { color: red } .verdict, h1 { display: none } body ~ * { margin: 0 }</style><p>a</p>",
      ),
    );
    expect(page).toContain(
      "<style>.display { color: red }\n.display .verdict, .display h1 { display: none }</style>",
    );
  });

  test.each([
    ["\nerror('oops')", "at line 2, failed: oops"],
    ["while true do end", "time limit"],
    ["twPrint(('<div>'):rep(20000))", "could not be converted"],
  ])("after %j the built-in layout is shown, with a warning", async (script, reason) => {
    if (reason === "time limit") setLimit("scriptMilliseconds", 300);
    for (const format of ["html", "pdf"]) {
      const text = (await AS_READ[format](await show(format, script))).replaceAll("\n", " ");
      expect(text).toContain(reason);
      expect(text).toContain("PLUME");
    }
  });

  test("headings, tables, lists and pictures convert to PDF", async () => {
    const markup = `<style>.gone { display: none } h1 { color: #a00 }</style><h1>Title</h1><p>one <b>two</b></p><p class="gone">Hidden</p><img src="a.png">
      <table><tr><th colspan="2">Head</th></tr><tr><td>Left</td><td><ul><li>Item<ol><li>Inner</li></ol></li></ul></td><td>Extra</td></tr><tr></tr></table><table></table>`;
    const bytes = await show("pdf", printing(markup));
    const text = await AS_READ.pdf(bytes);
    for (const part of ["Not valid", "Title", "one two", "Head", "Left", "Item", "Inner", "Extra"])
      expect(text).toContain(part);
    expect(text).not.toMatch(/Hidden|built-in/);
    expect(Buffer.from(bytes).toString("latin1")).toContain("/Subtype /Image");
  });
});

test("a PDF is never refused for time, and a display script that overruns gives way", async () => {
  const judged = await judge({}, { display: 'twPrint("<p>Own sheet</p>")' }, { display: "Sheet" });
  setLimit("pdfMilliseconds", 0);
  const { content, timedOut } = await tryRenderArmy(judged, "pdf", standalone(judged.media));
  const text = (await pdfPages(content)).join();
  expect([timedOut, text.includes("SPEARS"), text.includes("Own sheet")]).toEqual([true, true, false]);
});

test("a display script cannot multiply a picture past the limit", async () => {
  const judged = await judge(
    {},
    {
      units: unit("spears", "<thumbnail>a.png</thumbnail>"),
      files: { "media/a.png": PICTURE },
      display: 'twPrint(("<img src=a.png>"):rep(500))',
    },
    { display: "Sheet" },
  );
  const { content, report } = await tryRenderArmy(judged, "html", {
    ...standalone(judged.media),
    maxBytes: 50_000,
  });
  expect([codesOf(report), content.includes("SPEARS")]).toEqual([["script.display-failed"], true]);
});
