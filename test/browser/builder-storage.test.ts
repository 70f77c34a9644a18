import { expect, onTestFinished, test } from "vitest";
import { openPage } from "#test/browser.ts";
import { addUnits, expectStanding, press, unitLabels } from "#test/builder.ts";
import { takeUnit, twa } from "#test/rulesets.ts";
import { PHONE, startSite } from "#test/site.ts";
import { RECORDINGS, serveRecording } from "../released/recordings.ts";

const site = await startSite();
await site.publish();

async function tabsOfOneBrowser() {
  const context = await site.browser.newContext();
  onTestFinished(() => context.close());
  return (path) => openPage(context, site.server.url, path);
}

test("Back leads from a unit to the list, and from another page to the army as it was", async () => {
  const page = await site.open("/build/game", (blank) => blank.setViewportSize(PHONE));
  await addUnits(page, "SPEARS");
  await press(page, "Edit SPEARS");
  await page.getByLabel(/SHIELDS/).check();
  await page.goBack();
  await page.getByRole("link", { name: "Game, revision 1" }).click();
  await page.waitForURL("**/rulesets/**");
  await page.goBack();
  await expectStanding(page, 16, "Valid");
});

test("a second tab follows the first, and says so; a deleted army is not lost from an open one", async () => {
  const open = await tabsOfOneBrowser();
  const first = await open("/build/game");
  await addUnits(first, "SPEARS");
  const second = await open(first.url().replace(site.server.url, ""));
  await addUnits(second, "SPEARS");
  await first.getByText("changed in another tab").waitFor();
  await expectStanding(first, 30, "Valid");
  await second.goto(`${site.server.url}/build`);
  await press(second, "Delete Army");
  await press(first, "Save it again");
  await second.getByText("30 / 1000 points").waitFor();
});

test("My armies copies and deletes, and a deletion can be taken back", async () => {
  const page = await site.open("/build/game");
  await addUnits(page, "SPEARS");
  await page.getByRole("link", { name: "My armies" }).click();
  await press(page, "Copy Army");
  await press(page, "Delete Army");
  const names = () => page.locator(".shelf .what b").allTextContents();
  expect(await names()).toEqual(["Army (copy)"]);
  await page.reload();
  await press(page, "Put it back");
  expect(await names()).toEqual(["Army (copy)", "Army"]);
});

test.each([
  ["full", "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"],
  [
    "forbidden",
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })",
  ],
])("with storage %s, the army is said to be unsaved, and outlives a reload", async (_state, script) => {
  const context = await site.browser.newContext();
  onTestFinished(() => context.close());
  await context.addInitScript(script);
  const page = await context.newPage();
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.goto(`${site.server.url}/build/game`);
  await addUnits(page, "SPEARS");
  await page.getByText("Not saved.").waitFor();
  await page.reload();
  await page.getByText("Not saved.").waitFor();
  expect([asked, await unitLabels(page)]).toEqual([["beforeunload"], ["SPEARS"]]);
});

test("an army stored in format 1 opens, and one that cannot be read is kept", async () => {
  const item = { uid: "spears", name: "SPEARS", count: 2, nickname: "Mudlarks", options: [] };
  const ruleset = { uid: "game", revision: 1, name: "Game" };
  const army = { name: "Old", size: 99, validator: "", ruleset, units: [{ key: 1, item }] };
  const page = await site.open("/build");
  await page.evaluate((stored) => Object.assign(localStorage, stored), {
    "muster.army.a": JSON.stringify({ version: 1, savedAt: 0, army }),
    "muster.army.b": "{",
  });
  await page.reload();
  await page.getByRole("button", { name: "Download An army that cannot be read" }).waitFor();
  await page.getByRole("link", { name: /^Old/ }).click();
  await expectStanding(page, 25, "Valid");
});

test("a tab that is slow to load takes up what another saved meanwhile", async () => {
  const first = await (await tabsOfOneBrowser())("/build/game");
  await addUnits(first, "SPEARS");
  const second = await first.context().newPage();
  const held = new Promise((resolve) => second.route("**/v1/rulesets/game/1/*", resolve, { times: 1 }));
  await second.goto(first.url());
  const route = await held;
  await addUnits(first, "SPEARS");
  await route.continue();
  await expectStanding(second, 30, "Valid");
});

test("a saved army's own address, or a text that holds its short link, is opened as a copy", async () => {
  const page = await site.open("/build/game");
  await addUnits(page, "SPEARS");
  const { url } = await (
    await fetch(`${site.server.url}/v1/armies`, {
      method: "POST",
      body: twa({ units: takeUnit("spears", 1) }),
    })
  ).json();
  const texts = await Promise.all(
    ["text", "discord", "markdown", "bbcode"].map(async (format) =>
      (await fetch(`${url}?format=${format}`)).text(),
    ),
  );
  for (const text of [page.url(), ...texts]) {
    await page.goto(`${site.server.url}/build`);
    await page.getByLabel(/^Or paste/).fill(text);
    await press(page, "Open a copy");
    await expectStanding(page, 15, "Valid");
    expect(
      await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".army.")).length),
    ).toBe(1);
  }
});

test("the army and the entry that the builder of 95da490 kept open as they were", async () => {
  const { localStorage: kept, tournament } = RECORDINGS["format-1-tournaments"];
  const released = await serveRecording("format-1-tournaments");
  onTestFinished(released.stop);
  const page = await openPage(site.browser, released.url, "/build");
  await page.evaluate((stored) => Object.assign(localStorage, stored), kept);
  await page.reload();
  await page.getByRole("link", { name: /^Żuraw & co.*Valid$/ }).click();
  await expectStanding(page, 55, "Valid");
  expect(await unitLabels(page)).toEqual(["Reeve", "5 × Militia"]);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(kept);
  await page.goto(`${released.url}/t/${tournament.id}`);
  await page.getByRole("heading", { name: "The list of Cy" }).waitFor();
});
