import { join } from "node:path";
import { expect, test } from "vitest";
import { zip } from "#test/archives.ts";
import { expectUsable } from "#test/browser.ts";
import { press } from "#test/builder.ts";
import { muster, serve } from "#test/command.ts";
import { warsArmy, warsFiles } from "#test/sheets.ts";
import { choose, startSite } from "#test/site.ts";

const { server, open, scratch } = await startSite();
await server.upload("wars.zip", zip(warsFiles()));
const run = ({ url, key }, ...words) => muster([...words, "--api", url, "--key", key]);
const tournaments = async (at, ...words) => JSON.parse((await run(at, "tournaments", ...words)).stdout);

test("an organiser limits the factions by form and by command, and an export keeps them", async () => {
  const page = await open("/tournaments");
  await page.getByLabel("Your publisher key").fill(server.key);
  await press(page, "Sign in");
  await page.getByLabel("Ruleset", { exact: true }).selectOption("ember-road-wars");
  await page.getByLabel("Allow only some factions").waitFor();
  await page.getByLabel("Ruleset", { exact: true }).selectOption("saltmarsh-skirmish");
  await page.getByLabel("Allow only some factions").waitFor({ state: "detached" });
  await page.getByLabel("Ruleset", { exact: true }).selectOption("ember-road-wars");
  await page.getByLabel("Name", { exact: true }).fill("Cup");
  await page.getByLabel("Points limit").fill("300");
  await page.getByLabel("Deadline").fill("2099-01-01T12:00");
  await page.getByLabel("Allow only some factions").check();
  await press(page, "Make the tournament");
  await page.getByText("Tick at least one faction").waitFor();
  await press(page, "Tick all");
  await page.getByLabel("Dune Reavers").uncheck();
  await expectUsable(page);
  await press(page, "Make the tournament");
  await page.getByText("Caravan Guild · Ash Pilgrims").waitFor();

  const id = page.url().split("/").at(-1);
  await server.client.request(
    "POST",
    `/v1/tournaments/${id}/entries?player=Ann`,
    Buffer.from(warsArmy("ash-pilgrims")),
  );
  await expect
    .poll(() => tournaments(server, "entries", id), { timeout: 30_000 })
    .toMatchObject([{ status: "valid", faction: "ash-pilgrims" }]);
  await tournaments(server, "reveal", id);
  await page.reload();
  await page.getByText(/^Ash Pilgrims · \d+ points/).waitFor();
  await press(page, "Change the terms");
  await page.getByLabel("Ash Pilgrims").uncheck();
  await press(page, "Save the changes");
  await page.getByText("Of a faction that is not allowed: 1 list.").waitFor();

  const elsewhere = await run(
    server,
    "tournaments",
    "change",
    id,
    "--factions",
    "ash-pilgrims, dune-reavers",
  );
  expect(elsewhere.stderr).toMatch(/Handing in has ended/);
  await press(page, "Change the terms anyway");
  await page.getByText("Changed elsewhere since you opened this form: the factions.").waitFor();
  await press(page, "Or clear that, and start again");
  await expect.poll(() => page.getByLabel("Dune Reavers").isChecked()).toBe(true);

  await expect
    .poll(() => tournaments(server, "entries", id), { timeout: 30_000 })
    .toMatchObject([{ status: "valid" }]);
  const [file, other] = [join(scratch.path, "all.tar"), await serve(join(scratch.path, "other"))];
  try {
    await run(server, "export", file);
    await run(other, "import", file);
    expect((await tournaments(other, "show", id)).factionNames).toEqual(["Ash Pilgrims", "Dune Reavers"]);
    expect(await tournaments(other, "entries", id)).toMatchObject([{ factionName: "Ash Pilgrims" }]);
    expect(await tournaments(other, "change", id, "--factions", "")).not.toHaveProperty("factions");
  } finally {
    await other.stop();
  }
});

test("the home page and the command show the faction of each army that they check", async () => {
  const armies = { "a.json": warsArmy("ash-pilgrims"), "b.json": warsArmy("dune-reavers") };
  const page = await open("/");
  await choose(page, "army", armies);
  await page.getByText("2 of 2 valid").waitFor();
  expect(await page.locator("[data-label=Faction]").allInnerTexts()).toEqual([
    "Ash Pilgrims",
    "Dune Reavers",
  ]);
  await expectUsable(page);
  const { stdout } = await muster([
    "check",
    scratch.write("armies.zip", zip(armies)),
    "--ruleset",
    "examples/sheets",
  ]);
  expect(stdout).toMatch(/points, Ash Pilgrims, .*points, Dune Reavers, /s);
});
