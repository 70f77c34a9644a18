import { EventEmitter, once } from "node:events";
import { beforeAll, expect, test } from "vitest";
import { press } from "#test/builder.ts";
import { startSite } from "#test/site.ts";

const site = await startSite();
const GAMES = { "Slow Game": 750, "Quick Game": 1250 };
beforeAll(async () => {
  for (const [name, size] of Object.entries(GAMES))
    await site.publish({
      uid: name.split(" ")[0].toLowerCase(),
      name,
      info: `<defaultArmySize>${size}</defaultArmySize>`,
    });
});

/** A new tournament's form, filled in but for its game. `answer` decides the fate of each request for Slow Game. */
async function form(answer) {
  const page = await site.open("/tournaments");
  await page.getByLabel("Your publisher key").fill(site.server.key);
  await press(page, "Sign in");
  await page.getByLabel("Name", { exact: true }).fill("Cup");
  await page.getByLabel(/^Deadline/).fill("2099-05-01T18:00");
  await page.route("**/v1/rulesets/slow/1", answer);
  return { page, game: page.getByLabel("Ruleset", { exact: true }), size: page.getByLabel("Points limit") };
}

async function made(page) {
  await press(page, "Make the tournament");
  await page.waitForURL(/\/t\/\w+$/);
  return site.server.client.call("GET", `/v1/tournaments/${page.url().split("/").at(-1)}`);
}

function heldBack() {
  const gate = new EventEmitter();
  const released = once(gate, "open");
  return { release: () => gate.emit("open"), answer: (route) => released.then(() => route.continue()) };
}

test("while a game loads, no field of the game before can be typed in or saved", async () => {
  const { release, answer } = heldBack();
  const { page, game, size } = await form(answer);
  await game.selectOption("slow");
  await size.waitFor({ state: "detached" });
  await page.getByLabel("Name", { exact: true }).press("Enter");
  expect(await page.getByRole("button", { name: "Make the tournament" }).count()).toBe(0);
  expect(await game.inputValue()).toBe("slow");

  release();
  expect(await size.inputValue()).toBe("750");
  expect(await page.getByRole("alert").count()).toBe(0);
  await size.fill("600");
  expect(await made(page)).toMatchObject({ name: "Cup", ruleset: "slow", size: 600 });
});

test("a late answer for a game that is no longer chosen changes nothing", async () => {
  const { release, answer } = heldBack();
  const { page, game, size } = await form(answer);
  await Promise.all([page.waitForRequest("**/v1/rulesets/slow/1"), game.selectOption("slow")]);
  await game.selectOption("quick");
  await expect.poll(() => size.inputValue(), { timeout: 20_000 }).toBe("1250");
  await size.fill("900");
  const late = page.waitForEvent("requestfinished", (request) => request.url().endsWith("/slow/1"));
  release();
  await late;
  expect(await made(page)).toMatchObject({ ruleset: "quick", size: 900 });
});

test("a game that could not be loaded stays chosen, and it is that one which is tried again", async () => {
  let isDown = true;
  const { page, game, size } = await form((route) => (isDown ? route.abort() : route.continue()));
  await game.selectOption("slow");
  await page.getByRole("button", { name: "Try again" }).waitFor();
  expect(await game.inputValue()).toBe("slow");
  isDown = false;
  await press(page, "Try again");
  expect(await size.inputValue()).toBe("750");
  expect(await made(page)).toMatchObject({ ruleset: "slow", size: 750 });
});

/** The next such request arrives, and its answer does not. */
function loseAnswer(page, path, method) {
  let isLost = false;
  return page.route(path, (route) => {
    if (isLost || route.request().method() !== method) return route.fallback();
    isLost = true;
    return route.fetch().then(() => route.abort());
  });
}

test("after a lost answer, a second try finds the tournament that was made, and makes no other", async () => {
  const { page } = await form((route) => route.continue());
  await page.getByLabel("Name", { exact: true }).fill("Lost Cup");
  await loseAnswer(page, "**/v1/tournaments", "POST");
  await press(page, "Make the tournament");
  await page.getByText("It may have been saved all the same.").waitFor();
  await press(page, "Make the tournament");
  await page.getByRole("link", { name: "Open it" }).click();
  await page.getByRole("heading", { name: "Lost Cup" }).waitFor();
  const all = await site.server.client.list("/v1/tournaments");
  expect(all.filter(({ name }) => name === "Lost Cup")).toHaveLength(1);
});

test("terms that are typed back after a lost answer are saved as the form shows them", async () => {
  const { page, size } = await form((route) => route.continue());
  const players = page.getByLabel(/^Players that you expect/);
  await size.fill("200");
  await players.fill("Ann\nBo");
  const { id } = await made(page);
  await press(page, "Change the terms");
  await size.fill("900");
  await players.fill("Ann\nCy");
  await loseAnswer(page, `**/v1/tournaments/${id}`, "PATCH");
  await press(page, "Save the changes");
  await page.getByText("It may have been saved all the same.").waitFor();

  await size.fill("200");
  await players.fill("Ann\nBo");
  await press(page, "Save the changes");
  await page.getByText(/^Changed elsewhere since/).waitFor();
  await page
    .getByRole("alert")
    .getByText(/changed elsewhere meanwhile/)
    .waitFor();
  await press(page, "Save the changes");
  await page.getByText(/^Saved\./).waitFor();
  expect(await site.server.client.call("GET", `/v1/tournaments/${id}`)).toMatchObject({
    size: 200,
    players: ["Ann", "Bo"],
  });
});
