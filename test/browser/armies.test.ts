// The home page's check of one army, and of a batch.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { zip } from "#test/archives.ts";
import { expectUsable } from "#test/browser.ts";
import { ROOT } from "#test/command.ts";
import { twa } from "#test/rulesets.ts";
import { ATTACK, choose, drop, exampleArmy, isOnScreen, PHONE, startSite } from "#test/site.ts";

const { server, open, publish } = await startSite();
for (const revision of [1, 2]) await publish({ revision });

const said = (page, text) => page.locator("#army-outcome").getByText(text).first().waitFor();
const press = (page, name) => page.getByRole("button", { name }).click();
const cells = (page, label) => page.locator(`td[data-label="${label}"]`).allInnerTexts();

async function check(files) {
  const page = await open("/");
  await choose(page, "army", files);
  return page;
}

test("drop an army, read the hints, make a short link by keyboard, and open it", async () => {
  const page = await open("/");
  await drop(page, "army", join(ROOT, "examples/armies/invalid.twa"));
  const inUrl = await page.getByRole("link", { name: "Open the list" }).getAttribute("href");
  expect(await page.locator("#army-outcome").innerText()).toMatch(
    /Not valid · 546 \/ 500 points.*Change the count/s,
  );
  expect((await fetch(server.url + inUrl)).status).toBe(200);
  await expectUsable(page);

  await page.getByRole("button", { name: "Make a short link" }).press("Enter");
  await page.locator('a[href*="/a/"]:focus').waitFor();
  await page.keyboard.press("Enter");
  await page.waitForURL(/\/a\//);
  expect(await page.locator("h1").innerText()).toBe("The Spring Tide Rabble");
  expect(
    await page.locator(".unit img").evaluateAll((images) => images.map((image) => image.naturalWidth)),
  ).toEqual(Array(5).fill(256));
  await expectUsable(page);
  await page.emulateMedia({ media: "print" });
  expect([await page.locator(".qr").isVisible(), await page.locator(".chips:visible").count()]).toEqual([
    true,
    0,
  ]);
});

test("terms changed after a drop are applied, and Back finds them with their result", async () => {
  const page = await check({ "a.twa": exampleArmy("valid.twa") });
  await said(page, "497.5 / 500");
  await page.getByLabel("Validator").selectOption("Tournament");
  await said(page, 'by the validator "Tournament"');
  await page.getByLabel("Points limit").fill("50");
  await said(page, "497.5 / 50 points");
  await page.getByRole("link", { name: "Open the list" }).click();
  expect(await page.locator(".total").innerText()).toBe("497.5 / 50 points");
  await page.route("**/v1/armies/validate*", (route) => route.abort());
  await page.goBack();
  await said(page, "497.5 / 50 points");
  expect([await page.inputValue("#size"), await page.inputValue("#validator")]).toEqual(["50", "Tournament"]);
});

test("an old revision has a button for the newest, and a ruleset that was chosen can be let go", async () => {
  const page = await check({ "a.twa": twa() });
  await press(page, "Check against revision 2");
  await said(page, "Game, revision 2");
  expect(await page.inputValue("#revision")).toBe("2");
  await choose(page, "army", { "b.twa": twa({ uid: "saltmarsh-skirmish", units: "" }) });
  await press(page, "Check against the ruleset that it names");
  await said(page, "Saltmarsh Skirmish, revision 1");
});

test("on a phone, an army whose ruleset is not hosted is told what to do, on screen", async () => {
  const page = await open("/");
  await page.setViewportSize(PHONE);
  await choose(page, "army", { "a.twa": twa({ uid: "absent" }) });
  expect(await isOnScreen(page.getByRole("link", { name: "See the hosted rulesets" }))).toBe(true);
  expect(await isOnScreen(page.getByText("is not hosted here"))).toBe(true);
  expect(await page.locator("#army-outcome").innerText()).not.toContain("--ruleset");
});

test("a slow first drop does not overwrite a later one", async () => {
  const page = await open("/");
  // Holds the first answer back, and is deaf to its signal, as an answer already on its way is.
  await page.evaluate(`{
    const plain = fetch;
    window.fetch = async (path, init) => {
      if (!init?.body || window.release) return plain(path, init);
      const response = await plain(path, { ...init, signal: null });
      await new Promise((resolve) => { window.release = resolve; });
      setTimeout(() => document.body.classList.add("late"), 500);
      return response;
    };
  }`);
  await choose(page, "army", { "a.twa": twa({ name: "First", revision: 2 }) });
  await expect.poll(() => page.evaluate("!!window.release"), { timeout: 20_000 }).toBe(true);
  await choose(page, "army", { "b.twa": twa({ name: "Second", revision: 2 }) });
  await said(page, "Second");
  await page.evaluate("release()");
  await page.locator("body.late").waitFor();
  expect(await page.locator("#army-outcome h2").innerText()).toBe("Second");
});

test("with the network gone, the page says so in words, and tries again", async () => {
  const page = await open("/");
  await page.context().setOffline(true);
  await choose(page, "army", { "a.twa": twa() });
  await said(page, "could not be reached");
  await page.context().setOffline(false);
  await press(page, "Try again");
  await said(page, "Game, revision 1");
  await page.context().setOffline(true);
  await press(page, "Make a short link");
  await said(page, "could not be reached");
  await page.context().setOffline(false);
  await press(page, "Make a short link");
  await said(page, "/a/");
});

test("drop a zip of armies, open one, come back, and download the verdicts", async () => {
  const page = await check({
    "event.zip": zip({
      "a.twa": exampleArmy("valid.twa"),
      "round 1/Zoë.twa": exampleArmy("invalid.twa"),
      [ATTACK.replace("/", "")]: "junk",
    }),
  });
  await said(page, "1 of 3 valid");
  await expectUsable(page);
  await page.getByRole("link", { name: "Zoë.twa" }).click();
  expect(await page.locator("h1").innerText()).toBe("The Spring Tide Rabble");
  await page.goBack();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download as CSV")]);
  expect(readFileSync(await download.path(), "utf8")).toContain("a.twa,true,The Sea Wall Watch,497.5");
});

test("several files are a batch, in which another game or an old revision does not simply pass", async () => {
  const page = await check({
    "a.twa": twa({ revision: 2 }),
    "b.twa": twa({ revision: 1 }),
    "c.twa": exampleArmy("valid.twa"),
  });
  await said(page, "1 of 3 valid");
  expect(await page.locator("#army-outcome").innerText()).toMatch(
    /2 different games.*different revisions \(1, 2\)/s,
  );
  expect(await cells(page, "Verdict")).toEqual([
    "Valid",
    "Valid, but by an older revision",
    "Valid, but for another game",
  ]);
  expect(await cells(page, "Ruleset")).toEqual(["Game", "Game", "Saltmarsh Skirmish"]);
  await expectUsable(page);
  await press(page, "Check all against Game");
  await press(page, "Check against revision 2");
  await said(page, "2 of 3 valid");
  expect(await cells(page, "Revision")).toEqual(["2", "2", ""]);
});

test("of two games with as many armies each, neither is taken for the batch's", async () => {
  const page = await check({ "a.twa": twa({ revision: 2 }), "b.twa": exampleArmy("valid.twa") });
  await said(page, "0 of 2 valid");
  await page.getByLabel("Ruleset", { exact: true }).selectOption({ label: "Saltmarsh Skirmish" });
  await said(page, "1 of 2 valid");
});

test("a folder of armies is a batch, dropped or chosen", async () => {
  const folder = join(ROOT, "examples/armies");
  for (const give of [
    (page) => drop(page, "army", folder),
    (page) => page.setInputFiles("#army-folder", folder),
  ]) {
    const page = await open("/");
    await give(page);
    await said(page, "1 of 2 valid");
    expect((await cells(page, "File")).sort()).toEqual(["armies/invalid.twa", "armies/valid.twa"]);
  }
});

test("an army that passes only by a higher points limit of its own is not counted", async () => {
  const page = await check({ "a.twa": twa({ size: 20, units: "" }), "b.twa": twa({ size: 2000 }) });
  await said(page, "different points limits, from 20 to 2000");
  expect(await cells(page, "Verdict")).toEqual([
    "Valid",
    "Valid, but over the 20 points that another army names",
  ]);
});

test("only the army's own lines are cited, and a changed limit takes the old result away at once", async () => {
  const page = await check({ "a.twa": exampleArmy("invalid.twa") });
  await said(page, "needs a leader");
  const item = (hasText) => page.locator("#army-outcome li", { hasText }).innerText();
  expect(await item("the maximum is 6")).toContain("(line 25)");
  expect(await item("needs a leader")).not.toContain("(line");
  await page.getByLabel("Points limit").fill("1,000");
  expect(await page.getByRole("link", { name: "Open the list" }).count()).toBe(0);
  await said(page, "could be 1000 or 1");
});
