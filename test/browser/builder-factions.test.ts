// Choosing, keeping and changing a faction, and what is loaded for it.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { encodeArmy } from "#core/index.ts";
import { tarGz } from "#test/archives.ts";
import { expectUsable } from "#test/browser.ts";
import { addUnits, expectStanding, press, showPane, unitLabels } from "#test/builder.ts";
import { realGame } from "#test/real-game.ts";
import { PHONE, startSite } from "#test/site.ts";

const site = await startSite();
const EMBER = "/build/ember-road-wars";
const onPhone = (page) => page.setViewportSize(PHONE);
const pick = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}`) }).click();
const copyOf = (army) => `#twa=${encodeArmy(Buffer.from(JSON.stringify(army)))}`;
const factionShown = (page) => page.textContent(".allegiance b");
const choices = async (page) => {
  await page.locator(".factions").waitFor();
  return page.locator(".factions button b").allTextContents();
};

async function publish(uid, revision, units) {
  const files = {
    "Game.csv": `Setting,Value\nName,${uid}\nId,${uid}\nRevision,${revision}\n`,
    "Units.csv": units,
  };
  expect((await site.server.upload("a.tgz", await tarGz(files))).status).toBe("published");
}

test("a faction is chosen once, and is kept in storage, in the file, in a link and in its copy", async () => {
  const page = await site.open(EMBER, onPhone);
  await page.getByText("Choose a faction").waitFor();
  expect(await page.locator(".factions li").first().locator("b").allTextContents()).toEqual([
    "Caravan Guild",
    "Ash Pilgrims",
  ]);
  await expectUsable(page);
  await pick(page, "Ash Pilgrims");
  await addUnits(page, "Drovers");
  await page.reload();
  expect(await factionShown(page)).toBe("Ash Pilgrims");
  await press(page, "Share");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download .twa")]);
  expect(readFileSync(await download.path(), "utf8")).toContain("<faction>ash-pilgrims</faction>");
  await press(page, "Make a short link");
  await page.goto(await page.locator('.side a[href*="/a/"]').getAttribute("href"));
  await page.getByRole("link", { name: "Edit a copy" }).click();
  expect(await factionShown(page)).toBe("Ash Pilgrims");
  await page.getByRole("link", { name: "My armies" }).click();
  await page.locator(".shelf li", { hasText: "Ash Pilgrims · Ember Road" }).waitFor();
});

test("another faction is shown before it is taken, and can be undone", async () => {
  const page = await site.open(`${EMBER}#faction=ash-pilgrims`, onPhone);
  await addUnits(page, "Cinder Walkers", "Outriders");
  await press(page, "Change faction");
  await page.getByRole("button", { name: /^Caravan Guild.*Lacks 1 of this army's 2 units/ }).waitFor();
  await expectUsable(page);
  await pick(page, "Caravan Guild");
  await page.getByText("5 × Cinder Walkers is no longer offered.").waitFor();
  await page.getByText("3 × Outriders moves from Core to Scouts.").waitFor();
  await expectUsable(page);
  await press(page, "Change to Caravan Guild");
  await page.getByText("is not offered to Caravan Guild").waitFor();
  await press(page, "Undo");
  await expect.poll(() => factionShown(page)).toBe("Ash Pilgrims");
  await press(page, "Redo");
  await page.reload();
  await press(page, "Edit 5 × Cinder Walkers");
  await press(page, "Fervour");
  await page.getByText("Rolls one more die").waitFor();
  await page.getByRole("rowheader", { name: "Brand" }).waitFor();
});

test("an army with no faction takes the only one that fits, or else its player is asked", async () => {
  const fitting = await site.open(EMBER + copyOf({ units: [{ uid: "cinder-walkers" }] }));
  expect(await factionShown(fitting)).toBe("Ash Pilgrims");
  const page = await site.open(EMBER + copyOf({ units: [{ uid: "drovers" }] }));
  await page.getByText("does not say which faction it is").waitFor();
  await pick(page, "Caravan Guild");
  await expect.poll(() => unitLabels(page)).toEqual(["5 × Drovers"]);
});

test("a saved army follows revisions that bring in a faction and remove it, and its option follows its namesake", async () => {
  const head = "Unit,Group,Option,Faction,Points\n";
  await publish("shifting", 1, `${head}Levy,,,,10\n,,Bow,,1\n`);
  const page = await site.open("/build/shifting", onPhone);
  await addUnits(page, "Levy");
  await press(page, "Edit Levy");
  await page.getByLabel(/Bow/).check();
  await press(page, "Done");
  const levy = (one) => `${head}Levy,,,,10\n,Near,Bow,${one},2\n,Far,Bow,South,3\n,,Flag,${one},5\n`;
  await publish("shifting", 2, `${levy("North")}Jarl,,,North,9\nEmir,,,South,9\n`);
  await page.reload();
  await press(page, "See what it would change");
  await pick(page, "North");
  await press(page, "Move to revision 2");
  await expectStanding(page, 12, "Valid");
  await press(page, "Edit Levy");
  await page.getByLabel(/Flag/).check();
  await press(page, "Done");
  await publish("shifting", 3, `${levy("East")}Khan,,,East,9\nEmir,,,South,9\n`);
  await page.reload();
  await press(page, "See what it would change");
  await page.getByText("Revision 3 has no faction “North”.").waitFor();
  await pick(page, "South");
  await page.getByText("Levy can no longer take Flag.").waitFor();
  await press(page, "Move to revision 3");
  await expectStanding(page, 18, "Not valid");
  await press(page, "Edit Levy");
  await page.getByLabel(/Flag/).click();
  await expectStanding(page, 13, "Valid");
  expect(await page.getByLabel(/Flag/).count()).toBe(0);
});

test("a game with one faction does not ask", async () => {
  await publish("lone", 1, "Unit,Faction,Points\nLevy,North,10\n");
  expect(await factionShown(await site.open("/build/lone"))).toBe("North");
});

test("a tournament's factions are the only ones offered, and any other is not valid", async () => {
  const json = {
    name: "Cup",
    ruleset: "ember-road-wars",
    size: 500,
    closesAt: new Date(Date.now() + 3e6).toISOString(),
  };
  const made = await site.server.client.call("POST", "/v1/tournaments", json);
  const terms = { ...made, factions: ["ash-pilgrims", "dune-reavers"] };
  const limited = (blank) =>
    blank.route(`**/v1/tournaments/${made.id}`, (route) =>
      route.fulfill({ json: terms, headers: { "muster-version": "1" } }),
    );
  const page = await site.open(`${EMBER}#tournament=${made.id}&faction=caravan-guild`, limited);
  expect(await choices(page)).toEqual(["Ash Pilgrims", "Dune Reavers"]);
  const barred = await site.open(
    `${EMBER}${copyOf({ faction: "caravan-guild", units: [] })}&tournament=${made.id}`,
    limited,
  );
  await barred.getByText("Caravan Guild is not allowed here").waitFor();
});

test("the catalogue has what the faction offers, after changes, with allies last and no tags", async () => {
  const headings = async (page) => {
    await page.locator(".adding article").first().waitFor();
    return page.locator(".adding h3").allTextContents();
  };
  const guild = await site.open(`${EMBER}#faction=caravan-guild`);
  expect(await headings(guild)).toEqual(["Leaders", "Core", "Scouts", "Wagons", "Allies: Dune Reavers"]);
  expect(await guild.textContent(".adding")).not.toMatch(/Cinder Walkers|Beasts/);
  expect(await guild.getByLabel("Category", { exact: true }).textContent()).not.toContain("Firearms");
  const pilgrims = await site.open(`${EMBER}#faction=ash-pilgrims`);
  await pilgrims.getByLabel("Category", { exact: true }).selectOption("Core");
  const card = pilgrims.locator(".adding article", { hasText: "Outriders" });
  expect(await card.textContent()).toMatch(/Core\*.*Ash camel.*Vanguard.*\* Counts as Core \(Ash Pilgrims\)/);
  await expectUsable(pilgrims);
});

test("of a game of a real size, a phone searches the factions and loads one, compressed", async () => {
  const { factions } = (await site.server.upload("a.tgz", await tarGz(realGame()))).report.manifest;
  const { id, name } = factions.at(-1);
  const replies = [];
  const page = await site.open("/build/long-war", (blank) => {
    blank.on("response", (reply) => reply.url().includes("/units") && replies.push(reply));
    return onPhone(blank);
  });
  await page.getByLabel("Search the factions").fill(name);
  await expect.poll(() => choices(page)).toEqual([name]);
  await pick(page, name);
  await showPane(page, "Add units");
  await page.locator(".adding article").first().waitFor();
  await expectUsable(page);
  await page.waitForTimeout(2000);
  expect(replies.map((reply) => [new URL(reply.url()).search, reply.headers()["content-encoding"]])).toEqual([
    [`?faction=${id}`, "gzip"],
  ]);
  expect((await replies[0].request().sizes()).responseBodySize).toBeLessThan(200_000);
});
