// A playtest, from the upload form to an army and a tournament.

import { expect, test } from "vitest";
import { tarGz } from "#test/archives.ts";
import { expectUsable } from "#test/browser.ts";
import { rulesetFiles } from "#test/rulesets.ts";
import { choose, startSite } from "#test/site.ts";

const { server, open } = await startSite();

test("a game with only a playtest has a builder and tournaments, and its armies can move on", async () => {
  const bytes = await tarGz(rulesetFiles({ uid: "draft", name: "Draft" }));
  const page = await open("/");
  await page.getByLabel("Your publisher key").fill(server.key);
  await page.getByLabel("Playtest").check();
  await choose(page, "upload", { "draft.twr": bytes });
  await page.getByRole("link", { name: "Open the playtest" }).click();
  await page.getByText("This is a playtest. It is not listed").waitFor();
  await expectUsable(page);
  const link = page.url();

  await page.getByRole("link", { name: "Build an army" }).click();
  await page.getByLabel(/name/i).first().fill("Vanguard");
  await page.getByText("Saved in this browser").waitFor();
  await page.reload();
  await page.getByRole("link", { name: "Draft, playtest" }).waitFor();
  expect(await page.locator("main").innerText()).not.toMatch(/\d{15}|no longer hosted/);
  const army = page.url();

  await page.goto(link);
  await page.getByRole("link", { name: "Hold a tournament on it" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Cup");
  await page.getByLabel("Points limit").fill("100");
  await page.getByLabel("Deadline").fill("2099-01-01T12:00");
  await page.getByRole("button", { name: "Make the tournament" }).click();
  await page.getByRole("link", { name: "Draft, playtest" }).waitFor();

  await server.upload("draft.twr", bytes);
  await page.goto(army);
  await page.getByRole("button", { name: "See what it would change" }).click();
  await page.getByRole("button", { name: "Move to revision 1" }).click();
  await page.getByRole("link", { name: "Draft, revision 1" }).waitFor();
});
