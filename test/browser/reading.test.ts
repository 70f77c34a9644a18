// The pages that are only read: the catalogue, rulesets, lists and the references.

import { expect, test } from "vitest";
import { encodeArmy } from "#core/index.ts";
import { zip } from "#test/archives.ts";
import { expectUsable } from "#test/browser.ts";
import { pdfPages } from "#test/pdf.ts";
import { realGame } from "#test/real-game.ts";
import { costs, option, take, takeUnit, twa, unit } from "#test/rulesets.ts";
import { isOnScreen, PHONE, startSite } from "#test/site.ts";

const { open, publish, server } = await startSite();

/** The words of a page's names that are split over two lines. */
const brokenWords = (page) =>
  page.locator("h1, h3, h3 span, .line span, th, td, th code").evaluateAll((elements) =>
    elements
      .flatMap((element) => [...element.childNodes].filter((node) => node.nodeType === 3))
      .flatMap((node) =>
        [...node.data.matchAll(/\p{L}+/gu)].flatMap(({ 0: word, index }) => {
          const range = node.ownerDocument.createRange();
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          return range.getClientRects().length > 1 ? word : [];
        }),
      ),
  );

test("the catalogue is searched by a plain form, and its cards name the publisher", async () => {
  await publish({ uid: "x", name: "Skirmish 10" });
  await publish({ uid: "y", name: "skirmish 9" });
  await publish({ uid: "z", name: "Siege" });
  const page = await open("/rulesets");
  await page.getByRole("searchbox").fill("SKIRMISH");
  await page.keyboard.press("Enter");
  await page.waitForURL(/q=/);
  expect(await page.locator(".listing h3").allInnerTexts()).toEqual([
    "Saltmarsh Skirmish",
    "skirmish 9",
    "Skirmish 10",
  ]);
  expect(await page.locator(".listing").first().innerText()).toContain("Published by admin");
  expect(await page.locator("script:not([src*=old-browser])").count()).toBe(0);
});

test("a ruleset's revisions have author and date, and its units are paged", async () => {
  const units = Array.from({ length: 150 }, (_, index) => unit(`u${index}`)).join("");
  await publish({ uid: "long", info: "<author>Ann</author>" });
  await publish({ uid: "long", revision: 2, info: "<author>Bob</author>", units });
  const page = await open("/rulesets/long");
  expect(await page.getByRole("navigation", { name: "Revisions" }).innerText()).toMatch(
    /Revision 2\s+Bob\s+\d{4}-\d\d-\d\d by admin\s+Revision 1\s+Ann/,
  );
  await expectUsable(page);
  await page.getByRole("link", { name: "Next" }).click();
  await page.getByRole("link", { name: "U120" }).click();
  await page.waitForURL(/unit\?id=u120/);
  expect(await page.locator("h1").innerText()).toBe("U120");
});

test("with no script, a reader goes from a game to a faction, a unit, a term, a list and a search", async () => {
  const page = await open("/rulesets/ember-road-wars");
  for (const name of ["Ash Pilgrims", "Ember Seer"]) {
    await page.getByRole("link", { name }).click();
    await page.getByRole("heading", { name, level: 1 }).waitFor();
    expect(await page.locator("script:not([src*=old-browser])").count()).toBe(0);
  }
  await page.setViewportSize(PHONE);
  await page.getByRole("link", { name: "Seer (2)" }).click();
  expect(await page.locator(":target").innerText()).toContain("Attempts as many rites");
  expect(await isOnScreen(page.locator(":target"))).toBe(true);
  await page.getByRole("link", { name: "Charms" }).click();
  await page.getByText("Martyr's ash").waitFor();
  await page.getByRole("searchbox").fill("harpoon");
  await page.keyboard.press("Enter");
  await page.getByText("Harpoon for Sand Skiffs").waitFor();
});

test("each page of a game of a real size is usable, and of a height that can be read", {
  timeout: 120_000,
}, async () => {
  await server.upload("game.zip", zip(realGame()));
  const page = await open("/rulesets/long-war");
  for (const next of [".family li a", ".roll a", ".shared a", ".trail a", 'a:text("Glossary")', undefined]) {
    await expectUsable(page);
    expect(await page.evaluate("document.body.scrollHeight"), page.url()).toBeLessThan(12_000);
    if (next)
      await page.goto(
        await page
          .locator(next)
          .first()
          .evaluate(({ href }) => href),
      );
  }
});

test("no name breaks inside a word on a phone", async () => {
  const inner = option("fliegerabwehrkanonenzug", costs(1000.5, 100.25));
  await publish({ uid: "words", units: unit("panzergrenadierkompanie", costs(10000.5, 1000.25) + inner) });
  const army = twa({
    uid: "words",
    units: takeUnit("panzergrenadierkompanie", 9, take("fliegerabwehrkanonenzug")),
  });
  const page = await open("/");
  await page.setViewportSize(PHONE);
  for (const path of [
    "/rulesets/words",
    "/rulesets/words/1/unit?id=panzergrenadierkompanie",
    "/rulesets/saltmarsh-skirmish",
    `/v1/armies/render?twa=${encodeArmy(Buffer.from(army))}`,
    "/docs/api",
  ]) {
    await page.goto(new URL(path, page.url()).href);
    expect(await brokenWords(page), path).toEqual([]);
  }
});

test("the printed page splits no unit", async () => {
  const warden = takeUnit("tide-warden", 1, take("trident") + take("marsh-pony", 1, take("mud-pattens")));
  const page = await open(
    `/v1/armies/render?twa=${encodeArmy(Buffer.from(twa({ uid: "saltmarsh-skirmish", units: warden.repeat(30) })))}`,
  );
  const counts = (await pdfPages(await page.pdf())).map((text) =>
    [/Keeps the sea wall/g, /Marsh pony 8/g, /Crosses mud/g].map(
      (pattern) => text.match(pattern)?.length ?? 0,
    ),
  );
  expect(counts.reduce((sum, [first]) => sum + first, 0)).toBe(30);
  expect(counts.filter((onPage) => new Set(onPage).size > 1)).toEqual([]);
});

test.each([
  "/",
  "/rulesets",
  "/rulesets/saltmarsh-skirmish",
  "/rulesets/saltmarsh-skirmish/1/unit?id=tide-warden",
  "/rulesets/ember-road-wars/1/unit?id=well-guard&faction=ash-pilgrims",
  "/rulesets/ember-road-wars/1/search?q=r",
  "/boxes/18Marsh/EX01",
  "/docs/api",
  "/docs/findings",
  "/nowhere",
])("%s is usable", async (path) => {
  await expectUsable(await open(path));
});
