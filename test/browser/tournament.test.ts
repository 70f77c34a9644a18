import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { expectUsable, openPage } from "#test/browser.ts";
import { addUnits, expectStanding, press } from "#test/builder.ts";
import { pdfPages } from "#test/pdf.ts";
import { ATTACK, exampleArmy, PHONE, startSite } from "#test/site.ts";

const site = await startSite();

async function visitor(path, options) {
  const context = await site.browser.newContext({ locale: "en-GB", ...options });
  onTestFinished(() => context.close());
  return openPage(context, site.server.url, path);
}
async function tournamentOf(size) {
  const terms = { name: "Cup", ruleset: "saltmarsh-skirmish", size, closesAt: "2099-01-01T00:00:00Z" };
  return (await site.server.client.call("POST", "/v1/tournaments", terms)).id;
}
const usable = (page) => expectUsable(page).then(() => page.setViewportSize(PHONE));
const ownStatus = (page, text) =>
  page.locator("[role=status] > .tag").getByText(text, { exact: true }).waitFor();

test("a tournament runs from making to reveal, with two players on phones, one of whom mends a list", async () => {
  const organiser = await visitor("/", { timezoneId: "Europe/Warsaw" });
  await organiser.getByRole("link", { name: "Run a tournament" }).click();
  await organiser.getByLabel("Your publisher key").fill(site.server.key);
  await press(organiser, "Sign in");
  await organiser.getByLabel("Ruleset", { exact: true }).selectOption("saltmarsh-skirmish");
  await organiser.getByLabel("Name", { exact: true }).fill("Spring Muster");
  await organiser.getByLabel("Points limit").fill("1.000");
  await organiser.getByLabel(/Deadline.*Warsaw/).fill("2099-05-01T18:00");
  await press(organiser, "Make the tournament");
  await organiser.getByText("could be 1000 or 1.").waitFor();
  await organiser.getByLabel("Points limit").fill("500");
  await organiser.getByLabel(/Players that you expect/).fill("Ann\nCy");
  await usable(organiser);
  await press(organiser, "Make the tournament");
  const invitation = new URL(await organiser.getByLabel(/^The invitation/).inputValue()).pathname;

  const ann = await visitor(invitation, { viewport: PHONE, timezoneId: "America/New_York" });
  await ann.getByText(/12:00 Eastern Daylight Time/).waitFor();
  await usable(ann);
  await ann.getByRole("link", { name: "Build an army" }).click();
  await ann.getByLabel("Army name").fill("Mudlarks");
  await addUnits(ann, "Reed Spears");
  await expectStanding(ann, 48, "Not valid");
  await press(ann, "Hand in");
  await ann.getByLabel(/Your name/).fill("Ann");
  await ann.getByRole("button", { name: "Hand in" }).dblclick();
  await ownStatus(ann, "Not valid");
  await ann.getByText("A warband needs a leader.").waitFor();
  await usable(ann);
  expect(new URL(ann.url()).hash).toBe("");

  const bob = await visitor(invitation, { viewport: PHONE });
  await bob.setInputFiles("[type=file]", {
    name: "a.twa",
    mimeType: "text/xml",
    buffer: exampleArmy("valid.twa"),
  });
  await bob.getByLabel(/Your name/).fill("ann");
  await press(bob, "Hand in");
  await bob.getByText('There is already an entry for "Ann"').waitFor();
  await bob.getByLabel(/Your name/).fill(ATTACK);
  await press(bob, "Hand in");
  await ownStatus(bob, "Valid");
  expect(await bob.content()).not.toMatch(/Mudlarks|needs a leader/);

  await organiser.reload();
  await organiser.getByText("A warband needs a leader.").waitFor();
  await organiser.getByText("Nothing yet under these names: Cy.").waitFor();
  await press(organiser, "New link: Ann");
  await press(organiser, "Issue a new link");
  const fresh = await organiser.getByLabel(/^Send this to Ann/).inputValue();
  await ann.reload();
  await ann.getByText("no longer works").waitFor();
  await usable(organiser);
  await ann.goto(fresh);
  await press(ann, "Edit it in the builder");
  await addUnits(ann, "Tide Warden");
  await press(ann, "Hand in");
  await press(ann, "Replace the list of Ann");
  await ownStatus(ann, "Valid");

  const own = await bob.getByLabel(/^Your private link/).inputValue();
  await bob.goto(fresh);
  await bob.getByText(/This is the entry of Ann, but this browser remembers another/).waitFor();
  await bob.reload();
  await bob.getByRole("heading", { name: "The list of Ann" }).waitFor();
  await press(bob, "Open that one");
  await bob.getByRole("heading", { name: `The list of ${ATTACK}` }).waitFor();
  await bob.reload();
  await bob.getByRole("heading", { name: `The list of ${ATTACK}` }).waitFor();
  expect(await bob.getByLabel(/^Your private link/).inputValue()).toBe(own);

  await press(organiser, `Replace: ${ATTACK}`);
  await organiser.setInputFiles("[type=file]", {
    name: "a.twa",
    mimeType: "text/xml",
    buffer: Buffer.concat([exampleArmy("valid.twa"), Buffer.from("\n")]),
  });
  await press(organiser, `Replace the list of ${ATTACK}`);
  await organiser.getByText(/handed in by the organiser/).waitFor();

  await press(organiser, "Reveal now");
  await press(organiser, "Reveal the lists");
  await organiser.getByText("The lists are revealed.").waitFor();
  await bob.reload();
  const [download] = await Promise.all([bob.waitForEvent("download"), press(bob, "PDF, A4")]);
  const pages = await pdfPages(readFileSync(await download.path()));
  expect(pages.at(-1)).toMatch(/^Ann.*Valid.*Mudlarks.*Ann · Spring Muster/s);
  expect(pages.slice(0, -1).map((page) => /<img[^·]*· Spring Muster/.test(page))).toEqual([true]);
  await bob.getByRole("link", { name: "Read all the lists" }).click();
  await bob.getByText(/Mudlarks · 108/).waitFor();
  await usable(bob);
});

test("a second player of the same name, handed in from the same tab, does not replace the first", async () => {
  const id = await tournamentOf(500);
  const page = await visitor(`/t/${id}`);
  const handIn = async (file) => {
    await page.setInputFiles("[type=file]", { name: file, mimeType: "text/xml", buffer: exampleArmy(file) });
    await page.getByLabel(/Your name/).fill("Sam");
    await press(page, "Hand in");
  };
  await handIn("valid.twa");
  await ownStatus(page, "Valid");
  await press(page, "Forget it on this device");
  await press(page, "Forget it here");
  await handIn("invalid.twa");
  await page.getByText('There is already an entry for "Sam"').waitFor();
  expect(await site.server.client.list(`/v1/tournaments/${id}/entries`)).toMatchObject([
    { player: "Sam", status: "valid" },
  ]);
});

test("a file that is opened in a tournament's builder takes its terms, and a new validator is told at handing in", async () => {
  const id = await tournamentOf(400);
  const page = await visitor(`/build/saltmarsh-skirmish#tournament=${id}`);
  await page.setInputFiles("#import-file", {
    name: "a.twa",
    mimeType: "text/xml",
    buffer: exampleArmy("valid.twa"),
  });
  await expectStanding(page, 497.5, "Not valid");
  await site.server.client.call("PATCH", `/v1/tournaments/${id}`, { validator: "Tournament" });
  await press(page, "Hand in");
  await page.getByText("400 points, the validator “Tournament”").waitFor();
});

test("what another tab adds to the chosen army is handed in too", async () => {
  const page = await visitor(`/build/saltmarsh-skirmish#tournament=${await tournamentOf(500)}`);
  await addUnits(page, "Reed Spears");
  await expectStanding(page, 48, "Not valid");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await press(page, "Hand in");
  const list = page.getByLabel("Or one of My armies");
  await list.waitFor();
  await addUnits(other, "Tide Warden");
  await list.locator("option:checked", { hasText: "108 points" }).waitFor({ state: "attached" });
  await page.getByLabel(/Your name/).fill("Ann");
  await press(page, "Hand in");
  await page.getByText("108 of 500 points").waitFor();

  await list.selectOption({ index: 1 });
  await addUnits(other, "Reed Spears");
  await list.locator("option:checked", { hasText: "156 points" }).waitFor({ state: "attached" });
  await other.evaluate(() => {
    for (const key of Object.keys(localStorage))
      if (key.startsWith("muster.army.")) localStorage.removeItem(key);
  });
  await page.getByText("which is not in My armies").waitFor();
  await press(page, "Replace the list of Ann");
  await page.getByText("156 of 500 points").waitFor();
});

test("after a lost answer, another name is warned of the entry that arrived", async () => {
  const id = await tournamentOf(500);
  const page = await visitor(`/t/${id}`);
  await page.route(/entries\?player/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  for (const [name, answer] of [
    ["Cara", "may have arrived"],
    ["Cara B", "may be your first try"],
    ["Cara", "The list of Cara"],
  ]) {
    await page.reload();
    await page.setInputFiles("[type=file]", {
      name: "a.twa",
      mimeType: "text/xml",
      buffer: exampleArmy("valid.twa"),
    });
    await page.getByLabel(/Your name/).fill(name);
    await press(page, "Hand in");
    await page.getByText(answer).first().waitFor();
  }
  expect(await site.server.client.list(`/v1/tournaments/${id}/entries`)).toHaveLength(1);
  await press(page, "Withdraw");
  await press(page, "Withdraw my entry");
  await page.getByText("The entry of Cara is withdrawn.").waitFor();
});
