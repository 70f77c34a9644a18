import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { zip } from "#test/archives.ts";
import { ROOT } from "#test/command.ts";
import { setLimit } from "#test/limits.ts";
import { rulesetFiles } from "#test/rulesets.ts";
import { POINTLESS_FILES, sheetFiles } from "#test/sheets.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { gatewayRouteOf } from "../contract/gateway.ts";

const { stack: newStack, stop } = await startStacks();
afterAll(stop);

const SHEETS = join(ROOT, "examples/sheets");
const EMBER_ROAD = Object.fromEntries(
  readdirSync(SHEETS)
    .filter((name) => name.endsWith(".csv"))
    .map((name) => [name, readFileSync(join(SHEETS, name))]),
);

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
const unescaped = (markup) => markup.replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]);
const textOf = (page) =>
  unescaped(page.slice(page.indexOf("<main>")).replace(/<[^>]+>/g, " ")).replace(/\s+/g, " ");
const linksOf = (page) => [...page.matchAll(/<a [^>]*href="([^"]+)"/g)].map(([, url]) => unescaped(url));

async function hosting(files, terms = {}) {
  const stack = await newStack();
  const { status, report } = await stack.upload(zip(files), ADMIN_KEY, terms);
  expect(status, report.findings[0]?.message).toBe("published");
  const base = `/rulesets/${report.manifest.uid}/${report.manifest.revision}`;
  const get = (path) => stack.request("GET", base + path, { headers: { accept: "text/html" } });
  const page = async (path = "") => (await get(path)).text();
  return { ...stack, base, get, page, text: async (path?) => textOf(await page(path)) };
}

/** Every page that links lead to. Each must answer, and have the anchors that are linked to. */
async function crawl({ base, get }) {
  const [pages, links] = [new Map(), new Set([base])];
  for (const link of links) {
    const [path, anchor] = link.slice(base.length).split("#");
    if (!pages.has(path)) {
      const response = await get(path);
      expect(response.status, path).toBe(200);
      pages.set(path, await response.text());
      for (const url of linksOf(pages.get(path))) {
        const { pathname, search, hash } = new URL(url, `https://muster.test${base}${path}`);
        if (pathname.startsWith(base) && !pathname.endsWith("/report")) links.add(pathname + search + hash);
      }
    }
    if (anchor) expect(pages.get(path), link).toContain(`id="${anchor}"`);
  }
  return pages;
}

const ember = await hosting(EMBER_ROAD);

test("a game's page has its factions and the rules for all, and no unit's entry", async () => {
  const text = await ember.text();
  expect(text).toMatch(/Shared lists Charms Rites .*Caravan Guild .*Ash Pilgrims Dune Reavers/);
  expect(text).toContain("Leaders: at least 1. An army needs a leader.");
  expect(text).not.toMatch(/Ember Seer|Glass compass/);
});

test("a faction has its base's units and rules, after its own changes", async () => {
  const text = await ember.text("/faction?id=ash-pilgrims");
  expect(text).toMatch(/Based on Caravan Guild .* Core 4 units .*Outriders from 36 pts Scouts 1 unit/);
  expect(text).toMatch(/Fire Wagon: only with Ember Seer.*Outriders: counts as Core/);
  expect(text).not.toMatch(/Jackal Pack|Move \+4/);
  expect(await ember.text("/faction?id=caravan-guild")).toMatch(
    /Allies Dune Reavers .*Scouts 2 units Outriders/,
  );
  expect(linksOf(await ember.page("/faction?id=ash-pilgrims"))).toContain(
    "/build/ember-road-wars#faction=ash-pilgrims",
  );
});

test.each([
  [
    "unit?id=well-guard",
    /Arms take 1 per model Pike \(default, up to 1 per model\).*up to 1 per 3 models/,
    /Tags/,
  ],
  ["unit?id=well-guard", /Firearms: at most 1 for each 10 models.*Brace Strikes first/, /Leaders/],
  ["unit?id=fire-wagon", /Category Wagons Models 1 Factions/, /Wagons and Firearms/],
  ["unit?id=quartermaster", /May join Drovers or Well Guard.*Pikes of Drovers: 0 points/, /Options/],
  ["unit?id=caravan-master", /From the list Charms.*Move \+4, with Ash camel/, /Salt ring|Each of Charms/],
  ["unit?id=drovers", /Ash-marked .* Only for Ash Pilgrims/, /Move \+4/],
  ["unit?id=drovers&faction=ash-pilgrims", /Ash-marked/, /Only for/],
  ["unit?id=drovers&faction=caravan-guild", /Horn/, /Ash-marked/],
  ["unit?id=drovers&faction=dune-reavers", /Category Allies/, /Core: at least/],
  ["unit?id=ember-seer&faction=ash-pilgrims", /Seer \(2\).*Rites take 1 to 3/, /Seer \(1\)/],
  ["unit?id=ember-seer&faction=caravan-guild", /Seer \(1\).*Rites take 1 to 2/, /Seer \(2\)/],
  ["list?id=Charms", /Reaver Chief .*Stolen seal.*Each of Charms: at most 1.*Ward Ignores/, /Kindle/],
  ["list?id=Charms&faction=ash-pilgrims", /Martyr's ash/, /Stolen seal|Reaver Chief/],
  ["search?q=REAV", /Factions Dune Reavers Units Reaver Chief .*Profiles/, /Options/],
  ["search?q=ring+sält", /1 result .*Salt ring in the list Charms/, /Caravan Master/],
  ["search?q=snare", /Glossary Snare A unit that/, /Profiles/],
  ["search?q=firearms", /Nothing found/, /Fire Wagon/],
])("%s has %s", async (path, present, absent) => {
  const text = await ember.text(`/${path}`);
  expect(text).toMatch(present);
  expect(text).not.toMatch(absent);
});

test("a faction's change of a price, or of a limit per model, shows on the unit", async () => {
  const { text } = await hosting(
    sheetFiles({
      "units.csv": "Unit,Option,Points,Min,Max\nMilitia,,10,5,20\n,Drum,2,,1 per 5 models\n",
      "factions.csv": "Faction\nFen\nHill\n",
      "changes.csv": "What,Change,To,When\nMilitia,Points,7,Fen\nDrum,Max,3,Fen\n",
    }),
  );
  expect(await text("/unit?id=militia&faction=fen")).toMatch(/from 7 pts .*Drum \(up to 3\)/);
  expect(await text("/unit?id=militia&faction=hill")).toMatch(/from 10 pts .*Drum \(up to 1 per 5 models\)/);
});

test.each([
  "/faction",
  "/faction?id=none",
  "/unit?id=none",
  "/unit?id=drovers&faction=none",
  "/unit?id=raiders&faction=ash-pilgrims",
  "/list?id=none",
])("%s is a 404 that leads back", async (path) => {
  const response = await ember.get(path);
  expect([response.status, linksOf(await response.text()).at(-1)]).toEqual([404, ember.base]);
});

test("a numbered revision's pages are cached longer than the latest's, and the api function has them", async () => {
  const caching = async (revision) =>
    (await ember.request("GET", `/rulesets/ember-road-wars/${revision}/glossary`)).headers.get(
      "cache-control",
    );
  expect(await Promise.all([1, "latest", 2].map(caching))).toEqual([
    "public, max-age=300",
    "public, max-age=3",
    "no-store",
  ]);
  expect(gatewayRouteOf("GET", `${ember.base}/unit`).target).toBe("api");
});

test("every link leads somewhere, and of a playtest no page is to be indexed", async () => {
  const pages = await crawl(await hosting(EMBER_ROAD, { playtest: true }));
  expect(pages.size).toBeGreaterThan(30);
  expect([...pages].filter(([, page]) => !page.includes('content="noindex"'))).toEqual([]);
  expect(await ember.page("/unit?id=drovers")).not.toContain('content="noindex"');
});

test("names and ids are only text, in markup and in URLs", async () => {
  const names = ["..", "a/b", "%41 100%", "a&b=c+d#e?", "竜騎兵", '<img src=x onerror="1">'];
  const escaped = (name) => name.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const units = names.map(
    (name, at) =>
      `<unit><uid>u${at}${escaped(name.replace(/[/ ]/g, ""))}</uid><name>${escaped(name)}</name></unit>`,
  );
  const game = {
    factions: names.map((name) => ({ id: name, name, description: name })),
    glossary: names.map((term) => ({ term, text: term })),
    lists: names.map((name) => ({ name })),
  };
  const pages = await crawl(
    await hosting(
      rulesetFiles({ units: units.join(""), files: { "muster-game.json": JSON.stringify(game) } }),
    ),
  );
  const titles = (leaf) =>
    new Set(
      [...pages]
        .filter(([path]) => path.startsWith(leaf))
        .map(([, page]) => unescaped(/<h1[^>]*>(.*?)<\/h1>/.exec(page)[1])),
    );
  for (const leaf of ["/faction", "/unit", "/list"]) expect(titles(leaf), leaf).toEqual(new Set(names));
  expect([...pages.values()].join("")).not.toContain("<img src=x");
  expect(await ember.page(`/search?q=${encodeURIComponent(names.at(-1))}`)).not.toContain("<img src=x");
});

test("a game with no factions lists its units, a hundred to a page, with an index of its categories", async () => {
  const rows = Array.from({ length: 201 }, (_, at) => `U${at},C${Math.floor(at / 30)},1\n`);
  const { page } = await hosting(sheetFiles({ "units.csv": `Unit,Category,Points\n${rows.join("")}` }));
  setLimit("indexEntries", 4);
  const second = await page("?page=2");
  expect(second.match(/ id="unit-\d+"/g)).toHaveLength(100);
  expect(second).toMatch(/id="index".*id="unit-21"><a [^>]+>U120</s);
  expect(linksOf(second).filter((url) => url.includes("#"))).toEqual([
    "?page=1#unit-1",
    "?page=1#unit-61",
    "?page=2#unit-21",
    "?page=2#unit-81",
  ]);
  expect(textOf(await page("?page=9"))).toContain("U200 1 pt Previous Page 3 of 3");
});

test("a game without points shows no price, and a faction that is not played begins no army", async () => {
  const game = await hosting(POINTLESS_FILES);
  for (const page of (await crawl(game)).values()) expect(textOf(page)).not.toMatch(/pts|free|Usual size/);
  expect(await game.text()).toContain("Factions 1 faction");
  expect(await game.text("/faction?id=concord")).not.toContain("Build an army");
  expect(await game.text("/faction?id=bastion")).toContain("Build an army");
  expect(await game.text("/unit?id=squad")).toMatch(/Models 5 or 10 .*up to 1 per model, less 1/);
  expect(await game.text("/unit?id=marshal")).toContain("Rifle: Max 2, with Bastion, and with Marshal.");
});

test("a glossary is paged, and a search leads to the page that has the term", async () => {
  const terms = Array.from({ length: 60 }, (_, at) => `T${100 + at},Text.`);
  const { page, base } = await hosting(sheetFiles({ "terms.csv": `Term,Text\n${terms.join("\n")}` }));
  const [first, second] = await Promise.all(
    [1, 2].map(async (number) => (await page(`/glossary?page=${number}`)).match(/(?<=id=")term-[^"]+/g)),
  );
  expect([first.length, second.length]).toEqual([50, 10]);
  expect(linksOf(await page("/search?q=T150"))).toContain(`${base}/glossary?page=2#${second[0]}`);
});
