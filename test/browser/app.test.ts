// The builder as an app: with no network, on a bad one, and across a release.

import { appendFileSync, cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { thumbnailsByName } from "#core/browser.ts";
import { encodeArmy } from "#core/index.ts";
import { expectUsable, launchProfile } from "#test/browser.ts";
import { addUnits, expectStanding, press, showPane, unitLabels } from "#test/builder.ts";
import { ROOT, serve } from "#test/command.ts";
import { startFront } from "#test/front.ts";
import { costs, unit } from "#test/rulesets.ts";
import { exampleArmy, PHONE, startSite } from "#test/site.ts";
import { inHours } from "#test/tournaments.ts";
import { untilTestEnds } from "#test/until-end.ts";

const site = await startSite();
const SALTMARSH = "/build/saltmarsh-skirmish";
const READY = "Ready to open with no network.";
let profiles = 0;

/** A phone with a profile of its own, on a network of its own. */
async function startPhone(target = site.server.url) {
  const [front, folder] = [await startFront(target), join(site.scratch.path, `profile-${profiles++}`)];
  const mishaps = [];
  const phone = {
    front,
    page: undefined,
    async restart() {
      await phone.page?.context().close();
      const context = await launchProfile(folder, { viewport: PHONE, baseURL: front.url });
      phone.page = await context.newPage();
      phone.page.on("pageerror", ({ message }) => mishaps.push(message));
      // So that nothing opens by the grace of the browser's own cache.
      await (await context.newCDPSession(phone.page)).send("Network.clearBrowserCache");
      return phone.page;
    },
  };
  onTestFinished(async () => {
    await phone.page.context().close();
    front.stop();
    expect(mishaps).toEqual([]);
  });
  await phone.restart();
  return phone;
}

const keptPaths = (page) =>
  page.evaluate(async () =>
    (await (await caches.open("muster-answers")).keys()).map(({ url }) => url).join(),
  );
const controlled = (page) =>
  expect.poll(() => page.evaluate("!!navigator.serviceWorker.controller")).toBe(true);
async function playRound(page) {
  await press(page, "Play");
  await page
    .getByRole("button", { name: /^Destroy: / })
    .first()
    .click();
  await press(page, "Round: one more");
  await page.reload();
  await expect.poll(() => page.textContent("#round")).toBe("2");
  expect(await page.textContent("#destroyed")).toContain("60 of 108");
}
const path = (page) => page.url().replace(/^http:..[^/]+/, "");

/** Builds an army in another browser, and gives its address and what that browser stored. */
async function builtElsewhere(address, ...units) {
  const page = await site.open(address);
  await addUnits(page, ...units);
  return {
    address: path(page),
    total: await page.textContent("#total"),
    stored: await page.evaluate("({ ...localStorage })"),
  };
}

async function receive(page, ...armies) {
  await page.evaluate(
    (all) => void Object.assign(localStorage, ...all),
    armies.map(({ stored }) => stored),
  );
  for (const { address } of armies)
    await expect.poll(() => keptPaths(page)).toContain(`${/[^/#]+(?=#)/.exec(address)}/`);
  await page.getByText(READY).waitFor();
}

test("after one visit, an army opens with no server, is changed, judged by its Lua and played", async () => {
  const phone = await startPhone();
  await phone.page.goto(SALTMARSH);
  await addUnits(phone.page, "Reed Spears");
  await controlled(phone.page);
  const game = await site.server.client.call("GET", "/v1/rulesets/saltmarsh-skirmish/1/units");
  const pictures = game.units.flatMap(({ thumbnail }) => thumbnailsByName(game).get(thumbnail)?.path ?? []);
  expect(pictures.length).toBeGreaterThan(7);
  for (const picture of pictures) await expect.poll(() => keptPaths(phone.page)).toContain(picture);
  const session = await phone.page.context().newCDPSession(phone.page);
  expect(await session.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  phone.front.stop();

  const page = await phone.restart();
  await page.goto("/t/0123");
  await page.getByText("handed in no list").waitFor();
  await expectUsable(page);
  await page.getByRole("link", { name: "Open My armies" }).click();
  await page.getByText(READY).waitFor();
  await expectUsable(page);
  await page.getByRole("link", { name: "Saltmarsh Skirmish", exact: true }).waitFor();
  await page.locator('a[href*="#army="]').first().click();
  await expectStanding(page, 48, "Not valid");
  await addUnits(page, "Tide Warden");
  await expectStanding(page, 108, "Valid");
  await expect
    .poll(() =>
      page
        .locator("img.picture")
        .last()
        .evaluate((image) => image.naturalWidth),
    )
    .toBeGreaterThan(0);
  await page.getByText("Offline.").waitFor();
  await press(page, "Share");
  await press(page, "Make a short link");
  await page.getByText("could not be reached").waitFor();
  await playRound(page);

  await page.goto(`${SALTMARSH}/1#twa=${encodeArmy(exampleArmy("valid.twa"))}`);
  await expect.poll(() => page.textContent("#verdict")).toMatch(/^Valid/);
});

test("an opponent's code of another faction opens with no server, without their charm", async () => {
  const theirs = await site.open("/build/ember-road-wars#faction=dune-reavers");
  await addUnits(theirs, "Reaver Chief");
  await press(theirs, "Edit Reaver Chief");
  await theirs.getByRole("checkbox", { name: /^Salt ring/ }).check();
  await press(theirs, "Share");
  await theirs.getByRole("img", { name: /QR code of the list/ }).waitFor();
  const { pathname, hash } = new URL(
    await theirs.getByText("this army on their play screen").getAttribute("href"),
  );

  const phone = await startPhone();
  await phone.page.goto("/build");
  await receive(phone.page, await builtElsewhere("/build/ember-road-wars#faction=caravan-guild", "Drovers"));
  await controlled(phone.page);
  phone.front.stop();
  const page = await phone.restart();
  await page.goto(pathname + hash);
  await page.getByText("secret options are left out").waitFor();
  expect(await page.textContent(".fighting")).toMatch(/^(?!.*Salt ring).*Reaver Chief/s);
});

test("armies that arrive later open too: of a faction, a tournament and a game too large to load", async () => {
  const text = `<description>${"Long. ".repeat(1500)}</description>`;
  await site.publish({
    uid: "vast",
    units: Array.from({ length: 1000 }, (_, at) => unit(`u${at}`, costs(7) + text)).join(""),
  });
  const terms = { name: "Cup", ruleset: "saltmarsh-skirmish", size: 321, closesAt: inHours(1) };
  const { id } = await site.server.client.call("POST", "/v1/tournaments", terms);
  const armies = [
    await builtElsewhere("/build/ember-road-wars#faction=ash-pilgrims", "Drovers"),
    await builtElsewhere("/build/vast", "U0", "U1"),
    await builtElsewhere(`${SALTMARSH}#tournament=${id}`, "Reed Spears"),
  ];
  const phone = await startPhone();
  await phone.page.goto("/build");
  await receive(phone.page, ...armies);
  expect(await keptPaths(phone.page)).not.toContain("vast/1/units");
  phone.front.stop();

  const page = await phone.restart();
  for (const { address, total } of armies) {
    await page.goto(address);
    await expectStanding(page, total, "(Valid|Not valid)");
  }
  await page.getByText("/ 321 points").waitFor();
  await page.getByText("terms are as they were").waitFor();
  await press(page, "Hand in");
  await page.getByText("This army was not handed in.").waitFor();

  await page.goto(armies[0].address);
  await press(page, "Play");
  await press(page, "Glossary");
  const { glossary } = await site.server.client.call("GET", "/v1/rulesets/ember-road-wars/1/glossary");
  for (const { term } of glossary) await expect.poll(() => page.textContent("#builder")).toContain(term);
});

test("a bad network's answers are never kept, and the server's word that a revision is gone is", async () => {
  await site.publish({ uid: "fleeting", units: unit("a", costs(10)) });
  const army = await builtElsewhere("/build/fleeting", "A");
  const { page, front } = await startPhone();
  await page.goto("/build");
  await receive(page, army);
  const reopen = async (total) => {
    await page.goto("about:blank");
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    await page.goto(army.address);
    await expectStanding(page, total, "Valid");
  };
  for (front.answer of [
    (response) => response.writeHead(200, { "content-type": "text/html" }).end("Sign in"),
    (response) => response.writeHead(500, { "muster-version": "1" }).end(),
    () => {},
  ]) {
    await reopen(10);
    await page.getByText("Offline.").waitFor();
  }
  front.answer = undefined;
  front.stop();
  await page.goto("/rulesets#kept");
  await front.listen();
  await press(page, "Try again");
  await page.getByRole("link", { name: "Saltmarsh Skirmish" }).waitFor();
  expect(path(page)).toBe("/rulesets#kept");

  await site.publish({ uid: "fleeting", revision: 2, units: unit("a", costs(20)) });
  await site.server.client.call("DELETE", "/v1/rulesets/fleeting/1");
  await expect
    .poll(async () => (await fetch(`${front.url}/v1/rulesets/fleeting/1/outline`)).status)
    .toBe(404);
  await reopen(20);
  await page.getByText("is no longer hosted").waitFor();
  expect(await keptPaths(page)).not.toContain("fleeting/1/units");
  front.stop();
  await reopen(20);
});

test("a release is offered to an open page, which keeps its own code until then, and the rules outlast it", async () => {
  const next = join(site.scratch.path, "next");
  cpSync(join(ROOT, "dist"), join(next, "dist"), { recursive: true });
  for (const name of ["node_modules", "examples", "package.json"])
    symlinkSync(join(ROOT, name), join(next, name));
  for (const name of ["build", "army-reader", "lua-worker"])
    appendFileSync(join(next, `dist/web/${name}.js`), `(globalThis.next ??= []).push("${name}");`);
  const server = await untilTestEnds(
    serve(join(next, "data"), ["--examples"], { command: join(next, "dist/muster.js") }),
  );

  const army = await builtElsewhere(SALTMARSH, "Reed Spears");
  const phone = await startPhone();
  let { page } = phone;
  await page.goto("/build");
  await receive(page, army);
  const script = await page.locator("script[type=module]").getAttribute("src");
  expect((await fetch(site.server.url + script)).headers.get("cache-control")).toContain("immutable");
  expect((await fetch(server.url + script)).status).toBe(404);
  await page.evaluate("window.isSame = true");

  phone.front.target = server.url;
  await page.evaluate('dispatchEvent(new Event("visibilitychange"))');
  await page.getByText("There is a new version").waitFor();
  await expectUsable(page);
  phone.front.stop();
  const reader = "import(document.querySelector('meta[name=\"army-reader.js\"]').dataset.path)";
  expect(await page.evaluate(`${reader}.then(() => [window.isSame, window.next])`)).toEqual([
    true,
    undefined,
  ]);
  await press(page, "Update");
  await expect.poll(() => page.evaluate("window.next").catch(() => {})).toEqual(["build"]);

  page = await phone.restart();
  await page.goto(army.address);
  await addUnits(page, "Tide Warden");
  await expectStanding(page, 108, "Valid");
  await showPane(page, "Army");
  expect(await unitLabels(page)).toHaveLength(2);
  expect(await page.evaluate("window.next")).toEqual(["build"]);
  expect(await page.getByText("There is a new version").count()).toBe(0);
  await playRound(page);
});

test("what is kept is bounded, and what no army needs goes first", async () => {
  const { page } = await startPhone();
  await page.goto("/build");
  await page.evaluate(async () => {
    const cache = await caches.open("muster-answers");
    for (const name of ["older", "newer"])
      await cache.put(`/media/${name}`, new Response("", { headers: { "content-length": 60 * 2 ** 20 } }));
  });
  await receive(page, await builtElsewhere(SALTMARSH, "Reed Spears"));
  expect((await keptPaths(page)).match(/older|newer|1\/units/g)).toEqual(["newer", "1/units"]);
});

test("a browser that is too old is told so, and no other is", async () => {
  const old = await site.open("/build", (page) => page.addInitScript("delete String.prototype.isWellFormed"));
  await old.getByText("This browser is too old").waitFor();
  expect(await (await site.open("/build")).getByText("too old").count()).toBe(0);
});
