import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { expectUsable } from "#test/browser.ts";
import { addUnits, expectStanding, press, showPane, unitLabels } from "#test/builder.ts";
import { pdfPages } from "#test/pdf.ts";
import { costs, group, option, unit } from "#test/rulesets.ts";
import { ATTACK, exampleArmy, isOnScreen, PHONE, startSite } from "#test/site.ts";

const site = await startSite();
const onPhone = (page) => page.setViewportSize(PHONE);

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

describe.each([
  ["phone", PHONE],
  ["desktop", { width: 1280, height: 800 }],
])("on a %s", (_device, size) => {
  test("an army is built, saved, reloaded, shared and edited as a copy", async () => {
    const page = await site.open("/", (blank) => blank.setViewportSize(size));
    const expectScreenUsable = () => expectUsable(page).then(() => page.setViewportSize(size));
    await page.getByRole("link", { name: "Build an army" }).click();
    await page.getByRole("link", { name: "Saltmarsh Skirmish" }).click();
    await page.getByLabel("Army name").fill("Ford Watch");
    await expectScreenUsable();
    await showPane(page, "Add units");
    await page.getByLabel("Search").fill("reed");
    await expect.poll(() => page.locator(".adding article").count()).toBe(1);
    await press(page, "Add Reed Spears");
    await expectStanding(page, 48, "Not valid");
    await page.getByLabel("Search").fill("");
    await page.getByLabel("Category", { exact: true }).selectOption("Leaders");
    await press(page, "Add Tide Warden");
    await expectScreenUsable();
    await press(page, "Edit it");
    await page.getByLabel(/Trident/).check();
    await page.getByLabel("Nickname").fill("Old Salt");
    await page.getByLabel("Notes").fill("Holds the ford");
    await expectStanding(page, 118, "Valid");
    expect(await isOnScreen(page.locator("#verdict"))).toBe(true);
    await expectScreenUsable();

    await page.reload();
    expect(await page.getByLabel("Nickname").inputValue()).toBe("Old Salt");
    await expectStanding(page, 118, "Valid");
    await press(page, "Share");
    expect((await downloaded(page, "Download .twa")).toString()).toContain("<nickname>Old Salt</nickname>");
    expect((await pdfPages(await downloaded(page, "PDF, A4")))[0]).toContain("Holds the ford");
    expect((await pdfPages(await page.pdf()))[0]).toContain("Holds the ford");
    await press(page, "Copy as BBCode");
    expect(await page.getByLabel("The text to copy").inputValue()).toMatch(/\[b\].*Old Salt/s);
    await press(page, "Make a short link");
    const link = page.locator('.side a[href*="/a/"]');
    await link.waitFor();
    await expectScreenUsable();

    await page.goto(await link.getAttribute("href"));
    await page.getByText("Holds the ford").waitFor();
    await expectScreenUsable();
    await page.getByRole("link", { name: "Edit a copy" }).click();
    await expectStanding(page, 118, "Valid");
    await press(page, "Duplicate 8 × Reed Spears");
    await expectStanding(page, 166, "Valid");
    await page.getByRole("link", { name: "My armies" }).click();
    await expect
      .poll(() => page.locator(".shelf li").allTextContents())
      .toEqual([expect.stringContaining("166 / 500"), expect.stringContaining("118 / 500")]);
    await expectScreenUsable();
  });
});

test("units are duplicated, moved and removed, and each step is undone and redone", async () => {
  const page = await site.open("/build/saltmarsh-skirmish");
  await addUnits(page, "Tide Warden", "Lantern Witch");
  await press(page, "Move up: Lantern Witch");
  await press(page, "Duplicate Lantern Witch");
  await press(page, "Remove Tide Warden");
  expect(await unitLabels(page)).toEqual(["Lantern Witch", "Lantern Witch"]);
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  expect(await unitLabels(page)).toEqual(["Tide Warden", "Lantern Witch"]);
  await press(page, "Redo");
  expect(await unitLabels(page)).toEqual(["Lantern Witch", "Tide Warden"]);
});

test("each choice has its control and its price; an illegal one is marked, and the summary leads to it", async () => {
  const once = (uid, points) => option(uid, costs(points), 'maxCount="1"');
  const inner =
    group(
      "arms",
      once("club", 0) + option("pike", costs(0, 2), 'maxCount="1"'),
      'minCount="1" maxCount="1"',
    ) +
    group("relics", `<maxCost>10</maxCost>${once("bell", 6)}${once("book", 7)}`) +
    option("drum", costs(1), 'maxCount="3"');
  await site.publish({
    uid: "controls",
    units: unit("band", inner, 'minCount="5"'),
    validator: `for _, unit in twArmy:units() do for _, option in unit:bonuses() do
      if option.uid == "drum" then twErrorAt(option, "No drums at night.") end end end`,
  });
  const page = await site.open("/build/controls", onPhone);
  await addUnits(page, "BAND");
  await press(page, "Edit 5 × BAND");
  expect(await page.getByRole("radio", { name: /CLUB/ }).isChecked()).toBe(true);
  await press(page, "More: Models");
  await page.getByRole("radio", { name: "PIKE +12 pts" }).check();
  await page.getByRole("checkbox", { name: /BELL/ }).check();
  await page.getByText("4 of 10 pts left").waitFor();
  await page.getByRole("checkbox", { name: /BOOK.*Would exceed the \d+ points of/ }).check();
  await page.getByText("3 pts too much").waitFor();
  await page.getByRole("checkbox", { name: /BOOK/ }).uncheck();
  await press(page, "More: DRUM");
  await expectStanding(page, 19, "Not valid");
  await page.click("#verdict");
  await expectUsable(page);
  await press(page, "Go to 6 × BAND");
  expect(await page.locator(":focus").textContent()).toMatch(/DRUM.*No drums at night/);
});

test.each([
  ["fails", "error('boom')", /boom/],
  ["runs away", "while true do end", /time limit/],
])("a validator that %s gives its finding, and the page goes on, offline too", async (name, fault, said) => {
  const uid = name.replace(" ", "-");
  await site.publish({ uid, validator: `if twArmy.cost == 30 then ${fault} end` });
  const page = await site.open(`/build/${uid}`);
  await expectStanding(page, 0, "Valid");
  await page.context().setOffline(true);
  await addUnits(page, "SPEARS", "SPEARS");
  await page.locator(".side").getByText(said).waitFor();
  await expectStanding(page, 30, "Not valid");
  await addUnits(page, "SPEARS");
  await expectStanding(page, 45, "Valid");
  await press(page, "Share");
  await press(page, "Make a short link");
  await page.getByText("The server could not be reached").waitFor();
});

test("a size with two readings is refused, with both", async () => {
  await site.publish({ uid: "sized" });
  const page = await site.open("/build/sized");
  await page.getByLabel("Size in points").fill("1.500");
  await page.getByText("could be 1500 or 1.5. Write 1500, or else 1.5. It is still 1000.").waitFor();
  await page.getByLabel("Size in points").fill("1 500");
  await page.getByText("/ 1500 points").waitFor();
});

test("without Lua the army is not called valid, until Lua can be loaded", async () => {
  await site.publish({ uid: "no-lua", validator: "return" });
  const page = await site.open("/build/no-lua", (blank) =>
    blank.route("**/lua-*.wasm", (route) => route.abort()),
  );
  await expectStanding(page, 0, "Not checked");
  await press(page, "Share");
  await press(page, "Copy as Text");
  expect(await page.getByLabel("The text to copy").inputValue()).toContain(
    "Not valid (the validator did not run)",
  );
  await page.locator("#verdict").click();
  await page.unroute("**/lua-*.wasm");
  // As a network's sign-in page would.
  await page.route(
    "**/lua-*.wasm",
    (route) => route.fulfill({ contentType: "text/html", body: "<p>Sign in" }),
    { times: 1 },
  );
  await Promise.all([
    page.waitForEvent("console", (said) => said.text().includes("did not come from Muster")),
    press(page, "Try again"),
  ]);
  await expectStanding(page, 0, "Not checked");
  await press(page, "Try again");
  await expectStanding(page, 0, "Valid");
});

test("a newer revision is shown before it is taken, and a unit that it lacks stays", async () => {
  await site.publish({ uid: "moving", units: unit("a", costs(10)) + unit("b", costs(20)) });
  const page = await site.open("/build/moving", onPhone);
  await addUnits(page, "A", "B");
  await site.publish({ uid: "moving", revision: 2, units: unit("a", costs(12)) });
  await page.reload();
  await press(page, "See what it would change");
  await page.getByText("A goes from 10 pts to 12 pts.").waitFor();
  await page.getByText("B is not in that revision.").waitFor();
  await expectStanding(page, 30, "Valid");
  await expectUsable(page);
  await press(page, "Move to revision 2");
  await expectStanding(page, 12, "Not valid");
  await page.reload();
  await expect.poll(() => unitLabels(page)).toEqual(["A", "B"]);
  await press(page, "Remove B");
  await expectStanding(page, 12, "Valid");
});

test("a ruleset's text and a player's stay text", async () => {
  const text = `<![CDATA[${ATTACK}]]>`;
  const described = `<name>${text}</name><description>${text}</description>`;
  await site.publish({
    uid: "hostile",
    name: text,
    units: `<unit><uid>u</uid>${described}<categories><category>${text}</category></categories><bonus><uid>o</uid>${described}</bonus></unit>`,
    validator: `twWarning([[${ATTACK}]])`,
  });
  const page = await site.open("/build/hostile");
  await addUnits(page, ATTACK);
  await press(page, "Edit it");
  await page.getByLabel("Nickname").fill(ATTACK);
  await expectStanding(page, 0, "Valid");
  await page.evaluate("dispatchEvent(new Event('beforeprint'))");
  expect(await page.textContent(".sheet")).toContain(ATTACK);
  expect(await page.locator("#builder img, #builder script").count()).toBe(0);
});

test("a chosen or pasted army opens as a copy, and a bad one says why", async () => {
  const page = await site.open("/build", onPhone);
  const paste = async (text) => {
    await page.getByLabel(/Or paste/).fill(text);
    await press(page, "Open a copy");
  };
  await paste("<army><ruleset><uid>absent</uid></ruleset></army>");
  await page.getByText("“absent” is not hosted here").waitFor();
  await paste(exampleArmy("valid.twa").toString());
  await expectStanding(page, 497.5, "Valid");
  await page.goto(`${site.server.url}/build`);
  await page.setInputFiles("#import-file", {
    name: "a.twa",
    mimeType: "text/xml",
    buffer: exampleArmy("invalid.twa"),
  });
  await page.getByText("Not valid", { exact: false }).first().waitFor();
});

test("a ruleset too large to load whole is searched on the server", async () => {
  const words = `<description>${"Long words. ".repeat(400)}</description>${costs(3)}`;
  await site.publish({
    uid: "vast",
    units: Array.from({ length: 2000 }, (_, n) => unit(`u${n}`, words)).join(""),
  });
  const asked = [];
  const page = await site.open("/build/vast", (blank) =>
    blank.on("request", (request) => asked.push(request.url())),
  );
  await page.getByLabel("Search").fill("u1999");
  await addUnits(page, "U1999");
  await page.reload();
  await expectStanding(page, 3, "Valid");
  expect(asked.filter((url) => url.endsWith("/units"))).toEqual([]);
});

test("a number that turns out to be none leaves the old one, and a double click removes one unit", async () => {
  const page = await site.open("/build/saltmarsh-skirmish", onPhone);
  const retype = async (label, text) => {
    await page.getByLabel(label).fill("");
    await page.getByLabel(label).pressSequentially(text);
    await page.keyboard.press("Tab");
  };
  await retype("Size in points", "2,000");
  await page.getByText("It is still 500.").waitFor();
  await addUnits(page, "Tide Warden", "Lantern Witch", "Reed Spears");
  await page.getByRole("button", { name: "Remove Tide Warden" }).dblclick();
  expect(await unitLabels(page)).toEqual(["Lantern Witch", "8 × Reed Spears"]);
  await press(page, "Edit 8 × Reed Spears");
  await retype("Number: Models", "12.5");
  expect(await page.getByLabel("Number: Models").inputValue()).toBe("8");
});

test("an army whose revision is unpublished while it is open is led to the newest", async () => {
  const relic = option("relic", costs(5), 'maxCount="1"');
  await site.publish({ uid: "spent", units: unit("a", costs(10) + relic) });
  const page = await site.open("/build/spent");
  await addUnits(page, "A");
  await press(page, "Edit it");
  await page.getByLabel(/RELIC/).check();
  await site.publish({ uid: "spent", revision: 2, units: unit("a", costs(15)) });
  await site.server.client.call("DELETE", "/v1/rulesets/spent/1");
  await page
    .context()
    .newCDPSession(page)
    .then((session) => session.send("Network.clearBrowserCache"));
  await press(page, "Share");
  await press(page, "Make a short link");
  await press(page, "See it under revision 2");
  await page.getByText("Without options, A goes from 10 pts to 15 pts.").waitFor();
  await page.getByText("Revision 2 has no RELIC for A.").waitFor();
});
