// The screen for play, and the glossary.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { encodeArmy, LIMITS } from "#core/index.ts";
import { tarGz } from "#test/archives.ts";
import { addUnits, press, showPane } from "#test/builder.ts";
import { ROOT } from "#test/command.ts";
import { realGame } from "#test/real-game.ts";
import { POINTLESS_FILES } from "#test/sheets.ts";
import { ATTACK, exampleArmy, isOnScreen, PHONE, startSite } from "#test/site.ts";
import { expectFitForFingers, faultsForFingers } from "#test/touch.ts";

const site = await startSite();
const EMBER = "/build/ember-road-wars";
const onPhone = (page) => page.setViewportSize(PHONE);
const GUILD = JSON.parse(readFileSync(join(ROOT, "examples/sheets/tests/guild.json"), "utf8"));
const twaOf = (army) => encodeArmy(Buffer.isBuffer(army) ? army : Buffer.from(JSON.stringify(army)));
const linkTo = (army, game = `${EMBER}/1`) => `${game}#twa=${twaOf(army)}&view=play`;
const card = (page, name) => page.locator(".fighting", { has: page.locator("h2", { hasText: name }) });
const countOn = (page, name, what) =>
  card(page, name).getByRole("button", { name: new RegExp(`^${what} \\d`) });
const expectText = (locator, text) => expect.poll(() => locator.textContent()).toContain(text);
const stored = (page, prefix) =>
  page.evaluate(`Object.entries(localStorage).filter(([key]) => key.startsWith("${prefix}"))`);

async function ownArmy(page) {
  await page.goto(`${site.server.url}${EMBER}#faction=caravan-guild`);
  await addUnits(page, "Quartermaster", "Drovers");
  await press(page, "Play");
  await page.locator(".fighting").first().waitFor();
}

async function newContext() {
  const context = await site.browser.newContext({ viewport: PHONE });
  onTestFinished(() => context.close());
  return context;
}

test("ten units fit 2,000 px, with their changes and terms, in both themes", async () => {
  const units = [...GUILD.units, ...GUILD.units.map((unit) => (unit.joins ? { ...unit, joins: 7 } : unit))];
  const page = await site.open(linkTo({ ...GUILD, units }), onPhone);
  await expect.poll(() => page.locator(".fighting").count()).toBe(10);
  expect(await page.evaluate("document.documentElement.scrollHeight")).toBeLessThan(2000);
  const master = card(page, "Caravan Master").first();
  expect(await master.locator(".changed").allTextContents()).toEqual(["9*", "3+*"]);
  for (const text of ["Ash camel (Barding)", "Joins Drovers (1st of 2)", "* Move", "Sabre:"])
    await expectText(master, text);
  await master.getByRole("button", { name: "Commander" }).click();
  await expectText(master, "may reroll a failed test of nerve");
  await countOn(page, "Well Guard", "Lost").last().click();
  await press(page, "Destroy: Quartermaster (1st of 2)");
  await expectFitForFingers(page);
  await page.evaluate("scrollTo(0, 900)");
  expect(await isOnScreen(page.locator("#round"))).toBe(true);

  const paper = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await paper();
  await press(page, "Game");
  await page.getByLabel("Theme").selectOption("Dark");
  await expectFitForFingers(page);
  await press(page, "Units");
  await expect.poll(() => page.evaluate("scrollY")).toBe(900);
  await expectFitForFingers(page);
  await page.reload();
  await expect.poll(() => page.evaluate("scrollY")).toBe(900);
  await press(page, "Game");
  expect(await paper()).not.toBe(light);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.getByLabel("Theme").selectOption("Light");
  expect(await paper()).toBe(light);
  await press(page, "Units");
  await page.setViewportSize({ width: 800, height: 600 });
  const [one, two] = await Promise.all([0, 1].map((at) => page.locator(".fighting").nth(at).boundingBox()));
  expect(two.y).toBe(one.y);
});

test("counts are made by keyboard, outlast a reload, leave the list alone and keep to their unit", async () => {
  const page = await site.open("/build", onPhone);
  await ownArmy(page);
  const list = await stored(page, "muster.army.");
  await countOn(page, "Drovers", "Lost").focus();
  for (let model = 0; model < 5; model++) await page.keyboard.press("Enter");
  await expectText(page.locator("#destroyed"), "30 of 60 pts");
  await page.keyboard.press("Enter");
  await expectText(card(page, "Drovers"), "1 left");
  await page.keyboard.press("Control+z");
  await countOn(page, "Quartermaster", "Wounds").click();
  await countOn(page, "Quartermaster", "Wounds").click();
  await press(page, "−1 wound: Quartermaster");
  await press(page, "Round: one more");
  await page.reload();
  await expectText(countOn(page, "Quartermaster", "Wounds"), "1");
  expect(await page.textContent("#round")).toBe("2");
  expect(await stored(page, "muster.army.")).toEqual(list);

  await press(page, "Game");
  await expectText(page.locator(".aside"), "come to 24 pts more");
  await press(page, "Edit the list");
  await press(page, "Remove 5 × Drovers");
  await addUnits(page, "Drovers");
  await press(page, "Play");
  await expectText(countOn(page, "Drovers", "Lost"), "0");
  await expectText(countOn(page, "Quartermaster", "Wounds"), "1");
  await press(page, "Game");
  await press(page, "New game");
  await press(page, "Cancel");
  expect(await page.textContent("#round")).toBe("2");
  await press(page, "New game");
  await press(page, "Clear them");
  await expectText(countOn(page, "Quartermaster", "Wounds"), "0");
  expect(await page.textContent("#round")).toBe("1");
  await page.goBack();
  await page.locator("#verdict").waitFor();
});

test("an opponent's link is kept once, shares the scores, and two tabs add to each other", async () => {
  const context = await newContext();
  const [mine, theirs] = [await context.newPage(), await context.newPage()];
  await ownArmy(mine);
  await press(mine, "My score: one more");
  await theirs.goto(site.server.url + linkTo(GUILD));
  await countOn(theirs, "Well Guard", "Lost").click();
  await press(theirs, "My score: one more");
  await expectText(mine.locator("#mine"), "2");
  await mine.getByRole("link", { name: "Their army" }).click();
  await countOn(mine, "Well Guard", "Lost").click();
  await expectText(card(theirs, "Well Guard"), "8 left");
  await theirs.goto(`${site.server.url}${linkTo(GUILD, EMBER)}&size=750`);
  await expectText(card(theirs, "Well Guard"), "8 left");
  expect([(await stored(mine, "muster.play.")).length, (await stored(mine, "muster.army.")).length]).toEqual([
    2, 1,
  ]);
  await theirs.getByRole("link", { name: "My army" }).click();
  await expect.poll(() => theirs.locator(".fighting").count()).toBe(2);

  await mine.evaluate(`for (let at = 0; at < 30; at++)
    localStorage["muster.play." + at] = JSON.stringify({ version: 1, shownAt: at, units: {} })`);
  await mine.reload();
  await expectText(card(mine, "Well Guard"), "8 left");
  expect((await stored(mine, "muster.play.")).length).toBe(LIMITS.playedLinks + 1);
  await press(mine, "Game");
  await mine.getByRole("link", { name: "Edit a copy" }).click();
  await mine.locator("#verdict").waitFor();
});

test("a refusal of storage or of the wake lock is told, and the lock is taken again", async () => {
  const page = await site.open(linkTo({ ...GUILD, name: ATTACK }), (blank) =>
    blank.addInitScript(`
      Storage.prototype.setItem = () => { throw new Error("full"); };
      navigator.wakeLock.request = async () => {
        if (window.isRefused) throw new Error("refused");
        return (window.lock = Object.assign(new EventTarget(), { released: false, release() {} }));
      };`),
  );
  await countOn(page, "Drovers", "Lost").click();
  await countOn(page, "Drovers", "Lost").click();
  await expectText(card(page, "Drovers"), "18 left");
  await page.getByText("Not saved.").waitFor();
  await press(page, "Game");
  await page.getByText("The screen stays awake").waitFor();
  await page.evaluate(`isRefused = true; lock.dispatchEvent(new Event("release"))`);
  await page.getByText("not keeping the screen awake").waitFor();
  await page.evaluate(`isRefused = false; dispatchEvent(new Event("visibilitychange"))`);
  await page.getByText("The screen stays awake").waitFor();
});

test("the glossary has the army's terms first, and says when it lacks the rest", async () => {
  const army = { faction: "dune-reavers", units: [{ uid: "raiders", count: 5 }] };
  const page = await site.open(linkTo(army).replace("=play", "=glossary"), async (blank) => {
    await onPhone(blank);
    await blank.route("**/glossary*", (route) => route.abort(), { times: 1 });
  });
  await page.getByText("has not been loaded").waitFor();
  expect(await page.locator("dl").first().locator("dt").allTextContents()).toEqual(["Ambush"]);
  await expect
    .poll(async () => {
      await page.evaluate(`dispatchEvent(new Event("online"))`);
      return page.getByText("has not been loaded").count();
    })
    .toBe(0);
  await page.getByLabel("Search the glossary").fill("volatile");
  await expectText(page.locator("dt").first(), "Volatile");
  await expectFitForFingers(page);
});

test("plain TWR, a game without points and one with nine stats all fit a phone", async () => {
  const plain = await site.open("/build", onPhone);
  await plain
    .locator("#import-zone [type=file]")
    .first()
    .setInputFiles({
      name: "valid.twa",
      mimeType: "text/xml",
      buffer: exampleArmy("valid.twa"),
    });
  await press(plain, "Play");
  await plain.locator(".fighting table").first().waitFor();
  await plain.locator("h2 button", { hasText: "Tide Warden" }).click();
  await expectText(card(plain, "Tide Warden").locator(".described").last(), "Hagstone.");
  await expectFitForFingers(plain);
  await press(plain, "Glossary");
  await plain.getByText("This game has no glossary.").waitFor();

  const { uid } = (await site.server.upload("a.tgz", await tarGz(POINTLESS_FILES))).report.manifest;
  const marshal = { uid: "marshal", nickname: "W".repeat(100) };
  const pointless = await site.open(
    linkTo({ faction: "bastion", units: [marshal] }, `/build/${uid}`),
    onPhone,
  );
  await pointless.getByRole("button", { name: /^Destroy:/ }).click();
  await expectText(pointless.locator("#destroyed"), "1 of 1 unit");
  expect(await pointless.textContent(".unit-cards")).not.toContain("pts");
  await expectFitForFingers(pointless);

  const { factions } = (await site.server.upload("a.tgz", await tarGz(realGame()))).report.manifest;
  const large = await site.open(`/build/long-war#faction=${factions[0].id}`, onPhone);
  await showPane(large, "Add units");
  for (const at of [0, 12, 25])
    await large.locator(".adding").getByRole("button", { name: /^Add / }).nth(at).click();
  expect(await faultsForFingers(large)).toEqual([]);
  await press(large, "Play");
  await expect.poll(() => large.locator(".fighting thead th").count()).toBe(27);
  await expectFitForFingers(large);
  await press(large, "Glossary");
  await large.getByText("1,150 terms.").waitFor();
});

test("the builder's own controls and text are large enough", async () => {
  const page = await site.open(`${EMBER}#twa=${twaOf(GUILD)}`, onPhone);
  for (const name of ["Add units", "Share", "Army", "Edit Caravan Master", "Done", "Edit 10 × Well Guard"]) {
    await press(page, name);
    await page.locator(".pane:visible > *").first().waitFor();
    expect(await faultsForFingers(page)).toEqual([]);
  }
});
