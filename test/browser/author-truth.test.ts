// What an author's screens say is what happened.

import { expect, test } from "vitest";
import { ApiClient } from "#cli/client/api.ts";
import { tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { expectUsable } from "#test/browser.ts";
import { press } from "#test/builder.ts";
import { rulesetFiles } from "#test/rulesets.ts";
import { choose, drop, startSite } from "#test/site.ts";

const { server, scratch, open, publish } = await startSite();
const sheet = (name) => `Name,${name}\nUnit,Points\n${name} guard,5\n`;
const rows = (page) => page.locator(".uploads li").allInnerTexts();

async function withKey() {
  const page = await open("/");
  await page.getByLabel("Your publisher key").fill(server.key);
  return page;
}

test("a box's zip beside a CSV is an upload of its own, and what is not sent is named", async () => {
  const page = await withKey();
  await choose(page, "upload", { "board18-18T-A1.zip": zip(boxFiles()), "reed.csv": sheet("Reed") });
  await expect.poll(() => rows(page)).toEqual(["board18-18T-A1.zip published", "reed.csv published"]);
  await drop(page, "upload", scratch.writeAll("fen", { "fen.csv": sheet("Fen"), "old.twr": "" }));
  await expect.poll(async () => (await rows(page))[2]).toMatch(/published\s+Not sent: old.twr/);
});

test("two CSVs are asked about, and two names never make one game", async () => {
  const page = await withKey();
  const files = { "east.csv": sheet("East"), "west.csv": sheet("West") };
  await choose(page, "upload", files);
  await expectUsable(page);
  await press(page, "A game each");
  await expect.poll(() => rows(page)).toEqual(["east.csv published", "west.csv published"]);
  await choose(page, "upload", files);
  await press(page, "One game");
  await page.getByText(/Name is "West" here, but "East"/).waitFor();
  expect(await page.locator(".verdict").innerText()).toBe("Rejected");
});

test("Back and a reload keep the tick of a dry run, whose pictures only its publisher sees", async () => {
  const page = await withKey();
  await page.getByLabel("Dry run").check();
  await choose(page, "upload", { "box.zip": zip(boxFiles((box) => (box.version = "B1"))) });
  await page.locator("image[href^='blob:']").first().waitFor();
  expect(await page.getByLabel("Dry run").isChecked()).toBe(true);
  const stranger = await open(new URL(page.url()).pathname);
  await stranger.getByLabel("The publisher's key").waitFor();
  expect(await stranger.locator("image[href]").count()).toBe(0);
  await expectUsable(stranger);
  for (const step of ["goBack", "reload"]) {
    await page[step]();
    await expect.poll(() => page.getByLabel("Dry run").isChecked()).toBe(true);
  }
});

test("a mistyped revision is unpublished on its page", async () => {
  for (const revision of [20, 3]) await publish({ uid: "slip", revision });
  const page = await open("/rulesets/slip");
  await page.getByText("Unpublish", { exact: true }).click();
  await page.getByLabel("The publisher's key").fill("wrong");
  await press(page, "Unpublish revision 20");
  await page.getByText("The key is not known.").waitFor();
  await expectUsable(page);
  await page.getByLabel("The publisher's key").fill(server.key);
  await press(page, "Unpublish revision 20");
  await page.getByText("Revision 20 is unpublished.").waitFor();
  expect(await server.client.list("/v1/rulesets/slip")).toMatchObject([{ revision: 3 }]);
});

test("two publishers' games of one name are told apart", async () => {
  const { key } = await server.client.call("POST", "/v1/publishers", { name: "ann" });
  const ann = new ApiClient({ api: server.url, key });
  await ann.verdict(await ann.upload("a.twr", await tarGz(rulesetFiles({ uid: "hers", name: "Twin" }))));
  await publish({ uid: "ours", name: "Twin" });
  const page = await open("/build");
  await expect
    .poll(() => page.getByRole("link", { name: "Twin" }).allInnerTexts())
    .toEqual(["Twin (by ann)", "Twin (by admin)"]);
});
