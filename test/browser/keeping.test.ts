// Armies that last: Undo across a reload, backups, private links, and what My armies knows.

import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { expectUsable, openPage } from "#test/browser.ts";
import { addUnits, expectStanding, press, unitLabels } from "#test/builder.ts";
import { muster } from "#test/command.ts";
import { ATTACK, choose, PHONE, startSite } from "#test/site.ts";

const site = await startSite();
await site.publish();

async function device(path, prepare?) {
  const context = await site.browser.newContext({ viewport: PHONE });
  onTestFinished(() => context.close());
  return openPage(context, site.server.url, path, prepare);
}
async function built(name, path = "/build/game", prepare?) {
  const page = await device(path, prepare);
  await page.getByLabel("Army name").fill(name);
  await addUnits(page, "SPEARS");
  return page;
}
async function linkOf(page) {
  await press(page, "Share");
  await press(page, "Make a private link");
  await page.getByRole("img", { name: "QR code of the private link" }).waitFor();
  return (await page.getByLabel(/^Your private link/).inputValue()).replace(site.server.url, "");
}
async function backupOf(page) {
  await toMyArmies(page);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Back up all armies")]);
  return readFileSync(await download.path(), "utf8");
}
async function restore(page, text, said) {
  await choose(page, "backup", { "backup.json": text });
  await page.getByText(said).waitFor();
}
async function handedIn(player, id?) {
  const terms = { name: "Cup", ruleset: "game", size: 100, closesAt: "2099-01-01T00:00:00Z" };
  const cup = id ?? (await site.server.client.call("POST", "/v1/tournaments", terms)).id;
  const page = await built(`Army of ${player}`, `/build/game#tournament=${cup}`);
  const address = page.url();
  await press(page, "Hand in");
  await page.getByLabel(/Your name/).fill(player);
  await press(page, "Hand in");
  await page.getByRole("heading", { name: `The list of ${player}` }).waitFor();
  await page.goto(address);
  return { page, cup };
}
async function expectEntryOf(page, cup, player) {
  await page.goto(`${site.server.url}/t/${cup}`);
  await page.getByRole("heading", { name: `The list of ${player}` }).waitFor();
}
const toMyArmies = (page) => page.goto(`${site.server.url}/build`);
const rows = (page) => page.locator(".shelf .opener").allTextContents();
const names = async (page) => (await page.locator(".shelf .what b").allTextContents()).sort();
const keysOf = (page) =>
  page.evaluate(() =>
    Object.keys(localStorage)
      .map((key) => key.split(".")[1])
      .sort(),
  );
const comeBack = (page) => page.evaluate("dispatchEvent(new Event('online'))");
const reached = async (page) => {
  await press(page, "Share");
  await page.getByText("This version has reached the server.").waitFor();
};
const usable = (page) => expectUsable(page).then(() => page.setViewportSize(PHONE));

test("the first save asks for persistent storage, and Undo and Redo outlive a reload", async () => {
  const page = await built("Host", "/build/game", (blank) =>
    blank.addInitScript("navigator.storage.persist = async () => (window.wasAsked = true)"),
  );
  await page.waitForFunction(() => window.wasAsked);
  await addUnits(page, "SPEARS", "SPEARS");
  await press(page, "Undo");
  await page.reload();
  await press(page, "Redo");
  await expectStanding(page, 45, "Valid");
  await page.reload();
  for (const total of [30, 15, 0]) {
    await press(page, "Undo");
    await expectStanding(page, total, "");
  }
});

test("a backup brings armies and tokens to another browser, and a restore overwrites nothing", async () => {
  const { page: old, cup } = await handedIn("Ann");
  const backup = await backupOf(old);
  const fresh = await device("/build");
  await restore(
    fresh,
    backup.slice(0, -9),
    "That backup is damaged, or was cut short. Nothing was restored.",
  );
  await restore(fresh, backup, "Restored 1 army and 1 tournament token.");
  await restore(fresh, backup, "Already here: 1 army.");
  await fresh.getByRole("link", { name: /^Army of Ann/ }).click();
  await addUnits(fresh, "SPEARS");
  await toMyArmies(fresh);
  const file = JSON.parse(backup);
  file.armies[0].saved.army.name = ATTACK;
  const withDamage = JSON.stringify({ ...file, armies: [{ id: "x", saved: {} }, ...file.armies] });
  await restore(fresh, withDamage, /Kept beside another version that was here: 1 army. Left out.*1 item/);
  await expect.poll(() => names(fresh)).toEqual([ATTACK, "Army of Ann"]);
  await usable(fresh);
  await expectEntryOf(fresh, cup, "Ann");

  const { page: bob } = await handedIn("Bob", cup);
  await toMyArmies(bob);
  await restore(bob, backup, "Open the backup's entry");
  await expectEntryOf(bob, cup, "Bob");
});

test("a private link carries changes both ways, and both versions are kept when two devices differ", async () => {
  const desk = await built("Host");
  const phone = await device(await linkOf(desk));
  await usable(desk);
  await expectStanding(phone, 15, "Valid");
  expect(phone.url()).not.toContain("army_");
  await addUnits(phone, "SPEARS");
  await reached(phone);
  await comeBack(desk);
  await expectStanding(desk, 30, "Valid");

  await phone.context().setOffline(true);
  await addUnits(phone, "SPEARS");
  await phone.getByText("Its private link is not up to date").waitFor();
  await addUnits(desk, "SPEARS", "SPEARS");
  await reached(desk);
  await phone.context().setOffline(false);
  await phone.getByText("Two devices changed this army, and both versions are kept.").waitFor();
  await expectStanding(phone, 60, "Valid");
  await toMyArmies(phone);
  await expect
    .poll(async () => (await rows(phone)).sort())
    .toEqual([
      expect.stringMatching(/^Host \(this device's version\).*45 \/ 1000.*Valid$/),
      expect.stringMatching(/^HostGame.*60 \/ 1000.*has reached the server.Valid$/),
    ]);

  await press(desk, "Stop sharing");
  await press(desk, "Delete it from the server");
  await desk.getByText("The army is deleted from the server").waitFor();
  await phone.reload();
  await phone.getByText("Its private link has ended, and it stays in this browser.").waitFor();
  expect(await names(phone)).toHaveLength(2);
});

test("a change whose answer was lost makes no second version, and a restore brings the link back", async () => {
  const page = await built("Host");
  const [unlinked, address] = [await device("/build"), page.url()];
  await restore(unlinked, await backupOf(page), "Restored 1 army.");
  await page.goto(address);
  await linkOf(page);
  await restore(unlinked, await backupOf(page), "Already here: 1 army.");
  await page.goto(address);
  await page.route("**/v1/kept-army", async (route) => {
    if (route.request().method() !== "PUT") return route.continue();
    await route.fetch();
    await route.abort();
  });
  await addUnits(page, "SPEARS");
  await page.getByText("Its private link is not up to date").waitFor();
  await page.unroute("**/v1/kept-army");
  await addUnits(page, "SPEARS");
  await reached(page);
  for (const each of [page, unlinked]) {
    await toMyArmies(each);
    await expect.poll(() => rows(each)).toEqual([expect.stringContaining("45 / 1000")]);
  }
});

test("a link brings its entry's token, neither takes nor replaces another player's, and can be taken down", async () => {
  const { page: ann, cup } = await handedIn("Ann");
  const { page: bob } = await handedIn("Bob", cup);
  const link = await linkOf(ann);
  await bob.goto(site.server.url + link);
  await addUnits(bob, "SPEARS");
  await reached(bob);
  await expectEntryOf(bob, cup, "Bob");
  const phone = await device("/build");
  await phone.getByLabel(/^Or paste/).fill(site.server.url + link);
  await press(phone, "Open a copy");
  await expect.poll(() => unitLabels(phone), { timeout: 20_000 }).toEqual(["SPEARS", "SPEARS"]);
  await expectEntryOf(phone, cup, "Ann");

  const { url, key } = site.server;
  expect((await muster(["kept", "take-down", url + link, "--api", url, "--key", key])).status).toBe(0);
  await (await device(link)).getByText("This server's admin has taken this army down.").waitFor();
});

test("My armies judges what it lists, tells of a newer revision, and deletes all that is beside an army", async () => {
  await site.publish({ uid: "strict", validator: 'if twArmy.name == "Bad" then twError("No.") end' });
  const page = await device("/build");
  const ruleset = { uid: "strict", revision: 1, name: "Game" };
  for (const [savedAt, name] of ["Bad", "Good"].entries()) {
    const units = [{ key: 1, item: { uid: "spears", name: "SPEARS", count: 1, options: [] } }];
    await page.evaluate((stored) => Object.assign(localStorage, stored), {
      [`muster.army.${name}`]: JSON.stringify({
        version: 1,
        savedAt,
        army: { name, size: 99, validator: "", ruleset, units },
      }),
      [`muster.play.${name}`]: "{}",
    });
  }
  await site.publish({ uid: "strict", revision: 2 });
  await page.reload();
  await expect
    .poll(() => rows(page), { timeout: 20_000 })
    .toEqual([
      expect.stringMatching(/^Good.*15 \/ 99.*Revision 2 is newer.Valid$/),
      expect.stringMatching(/^Bad.*Revision 2 is newer.Not valid$/),
    ]);
  expect(await page.getByRole("link", { name: "Play Good" }).getAttribute("href")).toBe(
    "/build/strict#army=Good&view=play",
  );
  await press(page, "Delete Good");
  await press(page, "Delete Bad");
  expect(await keysOf(page)).toEqual([]);
  await page.locator("#restore-Bad").click();
  expect(await keysOf(page)).toEqual(expect.arrayContaining(["army", "play"]));
});
