// Gauges, profiles, closed options, limits per model and joins, on a phone.

import { expect, test } from "vitest";
import { expectUsable } from "#test/browser.ts";
import { addUnits, expectStanding, press, showPane } from "#test/builder.ts";
import { costs, group, option, unit } from "#test/rulesets.ts";
import { PHONE, startSite } from "#test/site.ts";

const site = await startSite();
const onPhone = (page) => page.setViewportSize(PHONE);

async function guildOf(...units) {
  const page = await site.open("/build/ember-road-wars#faction=caravan-guild", onPhone);
  await addUnits(page, ...units);
  return page;
}

test("each category shows what it has against its limits, also while it is empty", async () => {
  const page = await guildOf();
  const gauges = () => page.locator(".gauges li").allTextContents();
  expect(await gauges()).toEqual(["Leaders 0 (max 200), ▼0 units (min 1)", "Core ▼0 (min 125)"]);
  await addUnits(page, "Quartermaster", "Outriders", "Fire Wagon", "Glass Scorpion", "Reaver Chief");
  await expect
    .poll(gauges)
    .toEqual([
      "Leaders 30 (max 200), 1 unit (min 1)",
      "Core ▼0 (min 125)",
      "Scouts 36",
      "Wagons + Beasts 1 unit (max 2)",
      "Wagons 80",
      "Allies ▲150 (max 125)",
    ]);
  expect(await page.locator(".gauges").evaluate((list) => list.scrollHeight - list.clientHeight)).toBe(0);
  await expectUsable(page);
});

test("a unit has its profiles and terms, a changed value says why, and the rules can be read", async () => {
  const page = await guildOf("Caravan Master", "Drovers", "Quartermaster");
  await press(page, "Edit Caravan Master");
  const camel = page.locator(".choice", { hasText: "Ash camel" });
  expect(await camel.textContent()).toMatch(/Fight 5\+.*Sure-footed/);
  await camel.getByRole("button", { name: "Sure-footed" }).click();
  await page.getByText("Dunes and ash do not slow it.").waitFor();
  await expectStanding(page, 110, "Not valid");
  await page.getByLabel(/Ash camel/).check();
  await page.getByRole("cell", { name: "9*" }).waitFor();
  await page.getByText("* Move +4 (Ash camel)").waitFor();
  await expectUsable(page);
  await press(page, "Done");
  await press(page, "Edit 5 × Drovers");
  await page.getByRole("checkbox", { name: /Pikes free\*.*0 points a model \(Quartermaster\)/ }).waitFor();
  await press(page, "Done");
  await press(page, "Rules of Caravan Guild");
  await page.getByText("Fire Wagon: only with Ember Seer in the army.").waitFor();
  await expectUsable(page);
});

test("an option that a rule closes says why, and a broken rule has its figures beside its author's words", async () => {
  const page = await guildOf("Drovers");
  await press(page, "Edit 5 × Drovers");
  await page.getByLabel(/^Pikes/).check();
  await page.getByRole("checkbox", { name: /^Slings.*cannot be in the same unit/ }).waitFor();
  await page.click("#verdict");
  await page.getByText(/An army needs a leader.*0 of Leaders; it needs at least 1/).waitFor();
});

test("a list for the opponent is shared without the secret charm, and the army keeps it", async () => {
  const page = await guildOf("Caravan Master");
  await press(page, "Edit Caravan Master");
  await page.getByRole("checkbox", { name: /^Salt ring/ }).check();
  await press(page, "Share");
  const copied = async () => {
    await press(page, "Copy as Text");
    return page.getByLabel("The text to copy").inputValue();
  };
  await page.getByLabel("For the opponent:").check();
  expect(await copied()).toMatch(/^(?!.*Salt ring).*For the opponent/s);
  await page.getByLabel("For the opponent:").uncheck();
  expect(await copied()).toContain("Salt ring");
});

test("a long group is folded, keeps what is chosen in sight, and can be searched", async () => {
  const relics = Array.from({ length: 30 }, (_, at) => option(`relic${at}`, costs(1), 'maxCount="1"'));
  await site.publish({ uid: "hoard", units: unit("lord", group("relics", relics.join(""))) });
  const page = await site.open("/build/hoard", onPhone);
  await addUnits(page, "LORD");
  await press(page, "Edit LORD");
  const expectShown = (count) => expect.poll(() => page.getByRole("checkbox").count()).toBe(count);
  await page.getByLabel(/^Search/).waitFor();
  await expectShown(0);
  await page.getByLabel(/^Search/).fill("relic17");
  await page.getByLabel(/RELIC17/).check();
  await page.getByLabel(/^Search/).fill("relic29");
  await expectShown(2);
  await expectUsable(page);
  await press(page, "Show all 30");
  await expectShown(30);
  await press(page, "Fold");
  await expectShown(1);
});

test("weapons follow a unit's size, and are swapped with the default", async () => {
  const page = await guildOf("Well Guard");
  await press(page, "Edit 5 × Well Guard");
  const counts = () =>
    Promise.all(
      ["Pike", "Crossbow", "Fire lance"].map((name) => page.getByLabel(`Number: ${name}`).inputValue()),
    );
  const expectArms = (...expected) => expect.poll(counts).toEqual(expected.map(String));
  await expectArms(5, 0, 0);
  await press(page, "More: Models");
  await expectArms(6, 0, 0);
  await press(page, "More: Crossbow");
  await press(page, "More: Crossbow");
  await expectArms(4, 2, 0);
  await page.getByLabel("Number: Models").fill("");
  await page.getByLabel("Number: Models").pressSequentially("12");
  await expectArms(10, 2, 0);
  await press(page, "More: Fire lance");
  await page.getByText(/One more: .*2 of Firearms; at most 1/).waitFor();
  await press(page, "Fewer: Fire lance");
  await expectArms(10, 2, 0);
  await page.getByLabel("Number: Models").fill("5");
  await expectArms(4, 1, 0);
  await expectUsable(page);
});

test("a character joins a unit that it may, and the join outlasts moves, copies and a reload", async () => {
  const page = await guildOf("Quartermaster", "Outriders", "Drovers", "Well Guard");
  const joins = () => page.locator(".listing-units .joining").allTextContents();
  await press(page, "Edit Quartermaster");
  expect(await page.getByLabel("Joins").locator("option").allTextContents()).toEqual([
    "No unit",
    "Drovers",
    "Well Guard",
  ]);
  await page.getByLabel("Joins").selectOption("Drovers");
  await expectUsable(page);
  await showPane(page, "Army");
  await press(page, "Move down: 5 × Drovers");
  await press(page, "Remove 3 × Outriders");
  await page.reload();
  await expect.poll(joins).toEqual(["Joins Drovers", "Joined by Quartermaster"]);
  await press(page, "Duplicate 5 × Drovers");
  await expect.poll(joins).toEqual(["Joins Drovers (1st of 2)", "Joined by Quartermaster"]);
  await page.getByRole("button", { name: "Remove 5 × Drovers" }).first().click();
  await expect.poll(joins).toEqual([]);
});
