// What a player's screens say is what happened, on a phone.

import { expect, onTestFinished, test } from "vitest";
import { encodeArmy } from "#core/index.ts";
import { expectUsable, openPage } from "#test/browser.ts";
import { addUnits, expectStanding, press } from "#test/builder.ts";
import { costs, group, option, take, takeGroup, takeUnit, twa, UNITS, unit } from "#test/rulesets.ts";
import { isOnScreen, PHONE, startSite } from "#test/site.ts";

const site = await startSite();
const { client } = site.server;
await site.publish();

async function phone(path, prepare?) {
  const context = await site.browser.newContext({ viewport: PHONE, hasTouch: true });
  onTestFinished(() => context.close());
  return openPage(context, site.server.url, path, prepare);
}
async function cupOf(ruleset = "game") {
  const terms = { name: "Cup", ruleset, size: 100, closesAt: "2099-01-01T00:00:00Z" };
  const { id } = await client.call("POST", "/v1/tournaments", terms);
  const path = `/v1/tournaments/${id}`;
  const enter = async (player) => {
    const reply = await fetch(`${site.server.url}${path}/entries?player=${player}`, {
      method: "POST",
      body: twa({ uid: ruleset }),
    });
    const entered = await reply.json();
    return { ...entered, link: entered.url.replace(site.server.url, "") };
  };
  return { id, path, enter, close: () => client.call("PATCH", path, { closesAt: "2020-01-01T00:00:00Z" }) };
}
const asOrganiser = ({ id }) =>
  phone(`/t/${id}`, (blank) =>
    blank.addInitScript(
      (key) => sessionStorage.setItem("publisher-key", JSON.stringify(key)),
      site.server.key,
    ),
  );
/** The taps carry their own times, in seconds, so that a slow machine does not part them. */
async function tapperAt(page, { x, y }) {
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  return async (after) => {
    for (const [type, touchPoints] of [
      ["touchStart", [{ x: x + 9, y: y + 9 }]],
      ["touchEnd", []],
    ])
      await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + after });
  };
}
const copyOf = (settings) => `/build/${settings.uid ?? "game"}#twa=${encodeArmy(Buffer.from(twa(settings)))}`;
const savedArmies = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("muster.army.")).length);
const chooseList = (page) =>
  page.setInputFiles("[type=file]", {
    name: "a.twa",
    mimeType: "text/xml",
    buffer: Buffer.from(twa({ name: "Later" })),
  });

test("a list that is replaced just after the deadline is refused in words that stay in sight", async () => {
  const cup = await cupOf();
  const page = await phone((await cup.enter("Ann")).link);
  await chooseList(page);
  await cup.close();
  await press(page, "Replace the list of Ann");
  await page.getByText("Closed", { exact: true }).waitFor();
  expect(await isOnScreen(page.getByText(/Not replaced.*The deadline has passed/))).toBe(true);
  await expectUsable(page);
});

test("a hand-in that hangs ends in words, and a second try with another list is the one that counts", async () => {
  const cup = await cupOf();
  const page = await phone(`/t/${cup.id}`, (blank) => blank.clock.install());
  const arrived = new Promise((resolve) =>
    page.route(/player=/, (route) => route.fetch().then(resolve), { times: 1 }),
  );
  await chooseList(page);
  await page.getByLabel(/Your name/).fill("Ann");
  await press(page, "Hand in");
  await arrived;
  await page.clock.fastForward(40_000);
  await page.getByText(/no answer in time.*may have arrived/).waitFor();
  await page.setInputFiles("[type=file]", {
    name: "b.twa",
    mimeType: "text/xml",
    buffer: Buffer.from(twa({ name: "Last" })),
  });
  await press(page, "Hand in");
  await page.getByText("Done: the list is handed in.").waitFor();
  expect(await client.list(`${cup.path}/entries`)).toMatchObject([{ army: { name: "Last" } }]);
});

test("an entry has one working copy, which is saved at its first edit", async () => {
  const cup = await cupOf();
  const page = await phone((await cup.enter("Ann")).link);
  const edit = () => press(page, "Edit it in the builder").then(() => page.locator(".app").waitFor());
  const back = () =>
    page
      .goto(`${site.server.url}/t/${cup.id}`)
      .then(() => page.getByText("The list of Ann").first().waitFor());
  await edit();
  await back();
  expect([await savedArmies(page), await page.getByText("not handed in").count()]).toEqual([0, 0]);
  await edit();
  await addUnits(page, "SPEARS");
  await back();
  await page.getByRole("link", { name: "Go on with it" }).click();
  await expectStanding(page, 40, "Valid");
  await press(page, "Hand in");
  await press(page, "Replace the list of Ann");
  await page.getByText("40 of 100 points").waitFor();
  await edit();
  await expectStanding(page, 40, "Valid");
  await back();
  expect([await savedArmies(page), await page.getByText("not handed in").count()]).toEqual([1, 0]);
});

test("an organiser is warned of a limit lowered after the deadline, and of stale terms; the player gets a next step", async () => {
  const cup = await cupOf();
  const { link } = await cup.enter("Ann");
  await cup.close();
  const organiser = await asOrganiser(cup);
  await organiser.getByText("25 points").waitFor();
  await press(organiser, "Change the terms");
  const lower = async () => {
    await organiser.getByLabel("Points limit").fill("20");
    await press(organiser, "Save the changes");
    await organiser.getByText(/no player can mend/).waitFor();
    await press(organiser, "Change the terms anyway");
  };
  await client.call("PATCH", cup.path, { size: 90 });
  await lower();
  await organiser.getByText("so nothing was changed").waitFor();
  await organiser.getByText("Saving changes only what you typed here.").waitFor();
  expect((await client.call("GET", cup.path)).size).toBe(90);
  await lower();
  await organiser.getByText("Saved.").waitFor();
  await (await phone(link)).getByText(/Mend it in the builder and send them its .twa/).waitFor();
});

test("an organiser's question comes into sight, and a double tap leaves it open", async () => {
  const cup = await cupOf();
  const page = await asOrganiser(cup);
  await page.getByRole("button", { name: "Reveal now" }).evaluate(async (button) => {
    button.scrollIntoView({ block: "end" });
    button.click();
    await Promise.resolve();
    button.click();
  });
  const answer = page.getByRole("button", { name: "Reveal the lists" });
  await expect.poll(() => isOnScreen(answer)).toBe(true);
  expect((await client.call("GET", cup.path)).state).toBe("open");
});

test("two forms that each add a player keep both, and a new revision is asked about", async () => {
  await site.publish({ uid: "twice" });
  const cup = await cupOf("twice");
  await cup.enter("Ann");
  await site.publish({ uid: "twice", revision: 2 });
  await client.call("PATCH", cup.path, { players: ["Ann", "Bob"] });
  const page = await asOrganiser(cup);
  await page.getByText("25 points").waitFor();
  await press(page, "Change the terms");
  await page.getByLabel(/^Players/).fill("Ann\nEve");
  await client.call("PATCH", cup.path, { players: ["Ann", "Bob", "Dee"], size: 120 });
  await press(page, "Save the changes");
  await page.getByText(/Changed elsewhere.*the points limit, the players/).waitFor();
  await page.getByLabel("Revision").selectOption("2");
  await press(page, "Save the changes");
  await page.getByText(/what revision 2 has moved or removed/).waitFor();
  await press(page, "Change the terms anyway");
  await page.getByText("Saved.").waitFor();
  expect(await client.call("GET", cup.path)).toMatchObject({
    players: ["Ann", "Eve", "Dee"],
    size: 120,
    revision: 2,
  });
});

test("a slow second tap on Delete, after the page has scrolled, deletes nothing", async () => {
  const cup = await cupOf();
  const page = await asOrganiser(cup);
  const button = page.getByRole("button", { name: "Delete", exact: true });
  await button.evaluate((own) => own.scrollIntoView({ block: "end" }));
  const tap = await tapperAt(page, await button.boundingBox());
  await tap(0);
  const answer = page.getByRole("button", { name: "Delete the tournament" });
  await expect.poll(() => isOnScreen(answer)).toBe(true);
  // Wherever the layout has put it, it is now under the finger.
  await answer.evaluate((own) =>
    Object.assign(own.style, { position: "fixed", inset: 0, width: "100%", height: "100%" }),
  );
  await tap(0.7);
  await page.evaluate("new Promise((shown) => setTimeout(shown, 300))");
  expect((await client.call("GET", cup.path)).state).toBe("open");
  await tap(3);
  await page.getByText("The tournament and its lists are deleted.").waitFor();
});

test("from the builder, the last step of a hand-in is in sight, and so is a refusal; new terms leave nothing unsent", async () => {
  const cup = await cupOf();
  const page = await phone(`/build/game#tournament=${cup.id}`);
  await addUnits(page, "SPEARS");
  await client.call("PATCH", cup.path, { size: 120 });
  await page.reload();
  await press(page, "Hand in");
  await page.getByLabel(/^Your name/).waitFor();
  await expect.poll(() => isOnScreen(page.getByRole("button", { name: "Hand in" }))).toBe(true);
  await page.getByLabel(/^Your name/).fill("Ann");
  await press(page, "Hand in");
  await page.locator("#own-entry").waitFor();
  expect(await page.getByText("which is not handed in").count()).toBe(0);

  await press(page, "Edit it in the builder");
  await page.getByText("Changes here count").waitFor();
  await page.setViewportSize({ width: 360, height: 400 });
  await cup.close();
  await press(page, "Hand in");
  const [refusal, dock] = [page.getByText(/was not handed in/), await page.locator(".dock").boundingBox()];
  await expect
    .poll(async () => ((box) => box.y + box.height)(await refusal.boundingBox()))
    .toBeLessThan(dock.y);
});

test("a removed entry does not stand in the way of a new link", async () => {
  const cup = await cupOf();
  const first = await cup.enter("Ann");
  const page = await phone(first.link);
  await page.getByText("The list of Ann").first().waitFor();
  await page.goto(`${site.server.url}/build`);
  await client.call("DELETE", `${cup.path}/entries/${first.id}`);
  await page.goto((await cup.enter("Ann B")).url);
  await page.getByRole("button", { name: "Edit it in the builder" }).waitFor();
  expect(await page.getByText("remembers another").count()).toBe(0);
});

test("a tournament's builder opens though its game is unpublished, and offers no hand-in after the reveal", async () => {
  await site.publish({ uid: "withdrawn" });
  const cup = await cupOf("withdrawn");
  await client.call("DELETE", "/v1/rulesets/withdrawn/1");
  const page = await phone(`/t/${cup.id}`);
  await page.getByRole("link", { name: "Build an army" }).click();
  await addUnits(page, "SPEARS");
  await expectStanding(page, 15, "Valid");
  await client.call("POST", `${cup.path}/reveal`);
  await press(page, "Hand in");
  await page.getByText("This army was not handed in").waitFor();
  await page.reload();
  await page.getByText("Its lists have been revealed").waitFor();
  expect(await page.getByRole("button", { name: "Hand in" }).count()).toBe(0);
});

test("the second half of a double tap on Edit ticks nothing", async () => {
  const options = Array.from({ length: 20 }, (_, at) => option(`o${at}`, costs(1), 'maxCount="1"')).join("");
  await site.publish({ uid: "ticks", units: unit("spears", costs(5) + options) });
  const page = await phone(copyOf({ uid: "ticks" }));
  const tap = await tapperAt(page, await page.getByRole("button", { name: /^Edit 2/ }).boundingBox());
  await tap(0);
  await page.getByLabel("O0").waitFor();
  await tap(0.2);
  await page.evaluate("new Promise(requestAnimationFrame)");
  expect(await page.locator(".side :checked").count()).toBe(0);
  await tap(1);
  await expect.poll(() => page.locator(".side :checked").count()).toBe(1);
});

test("an option follows its move, a rename is told, and the prices on the screen add up", async () => {
  const fanatic = (inner) => option("fanatic", costs(25) + inner);
  const chain = option("chain", costs(4), 'maxCount="1"');
  const bow = option("bow", costs(2), 'maxCount="1"');
  const mob = (inner) => unit("mob", costs(7) + inner);
  const horn = option("horn", costs(3), 'maxCount="1"');
  await site.publish({
    uid: "moves",
    units: mob(group("arms", bow) + horn + option("flag", costs(1)) + fanatic(chain)),
  });
  await site.publish({
    uid: "moves",
    revision: 2,
    units: mob(group("weapons", bow.replace("BOW", "Longbow")) + fanatic(chain + horn)),
  });
  const units = takeUnit(
    "mob",
    1,
    takeGroup("arms", take("bow", 1)) +
      take("horn", 1) +
      take("flag", 1) +
      take("fanatic", 3, take("chain", 1)),
  );
  const page = await phone(copyOf({ uid: "moves", units }));
  await press(page, "Edit MOB");
  expect(await page.locator(".side .points").allInnerTexts()).toEqual([
    "100 pts",
    "7 pts",
    "+2 pts",
    "+3 pts",
    "+1 pt each",
    "+25 pts each",
    "+12 pts",
  ]);
  await press(page, "Done");
  await press(page, "See what it would change");
  await page.getByText("In MOB, BOW is renamed Longbow.").waitFor();
  expect(await page.getByText("can no longer take").allInnerTexts()).toEqual([
    "MOB can no longer take FLAG.",
  ]);
  await press(page, "Move to revision 2");
  await expectStanding(page, 105, "Not valid");
  await page.locator(".listing-units").getByText("Edit the unit, and drop that option.").waitFor();
});

test("an unpublished revision's link opens a copy, and an army outlives its game", async () => {
  for (const revision of [1, 2]) await site.publish({ uid: "fading", revision, units: UNITS });
  const { url } = await (
    await client.request("POST", "/v1/armies", Buffer.from(twa({ uid: "fading" })))
  ).json();
  await client.call("DELETE", "/v1/rulesets/fading/1");
  const page = await phone("/build");
  await page.getByLabel(/^Or paste/).fill(url);
  await press(page, "Open a copy");
  await page.getByText("This copy is for revision 2.").waitFor();
  await press(page, "Save it now");
  await client.call("DELETE", "/v1/rulesets/fading/2");
  await page.reload();
  await page.getByText("Game is not published here").waitFor();
  await page.getByText("2 × SPEARS").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download .twa")]);
  expect(download.suggestedFilename()).toBe("Host.twa");
  await expectUsable(page);
});

test("a network's sign-in page is not saved as the PDF", async () => {
  const page = await phone(copyOf({}));
  await page.route(/format=pdf/, (route) => route.fulfill({ contentType: "text/html", body: "Sign in" }));
  await press(page, "Share");
  await press(page, "PDF, A4");
  expect(await isOnScreen(page.getByText("did not come from Muster"))).toBe(true);
});
