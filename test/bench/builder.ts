// Measures the army builder in Chromium, with its CPU slowed fourfold. docs/performance.md has the method.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { forFaction, playableFactions } from "#core/host/models.ts";
import { checkFile, encodeArmy } from "#core/index.ts";
import { hashedFiles, sharedParts } from "#functions/pages/hashed-files.ts";
import { tarGz } from "#test/archives.ts";
import { launchBrowser } from "#test/browser.ts";
import { ROOT, serve } from "#test/command.ts";
import { realGame } from "#test/real-game.ts";
import { scratchFolder } from "#test/scratch.ts";
import { armyOf, factionArmy, rulesetOf } from "./inputs.ts";
import { quantile } from "./timing.ts";

const scratch = scratchFolder();
const [server, browser] = await Promise.all([serve(scratch.path), launchBrowser()]);

async function slowPage() {
  const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return page;
}

/** From an action in the page until the frame after the one in which an element's text has changed. */
const timeUntilPainted = (page, action, watched) =>
  page.evaluate(`(async () => {
    const text = () => document.querySelector(${JSON.stringify(watched)}).textContent;
    const [before, start] = [text(), performance.now()];
    ${action};
    do await new Promise(requestAnimationFrame); while (text() === before);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  })()`);

/** Taps a control again and again, in a unit that is open or else in the catalogue. */
async function taps(uid, army, opener, control) {
  const page = await slowPage();
  await page.goto(`${server.url}/build/${uid}#twa=${encodeArmy(Buffer.from(army))}`);
  await page.getByRole("button", { name: opener }).first().click();
  await page.locator(control).first().waitFor();
  const times = [];
  for (let tap = 0; tap < 40; tap++) {
    await page.getByText(/^Checking/).waitFor({ state: "detached" });
    await page.waitForTimeout(300);
    times.push(
      await timeUntilPainted(page, `document.querySelector(${JSON.stringify(control)}).click()`, "#total"),
    );
    await page.getByRole("button", { name: "Undo" }).click();
  }
  await page.close();
  return times;
}

async function openAndSearch(uid, faction = "") {
  const page = await slowPage();
  await page.goto(`${server.url}/build/${uid}#view=add&faction=${faction}`);
  const opened = await page.evaluate(`(async () => {
    while (!document.querySelector(".adding article")) await new Promise(requestAnimationFrame);
    return performance.now();
  })()`);
  await page.waitForTimeout(4000);
  const search = `const field = document.querySelector("[type=search]"); field.value = "heron"; field.dispatchEvent(new Event("input"))`;
  const searched = await timeUntilPainted(page, search, ".adding .count");
  const loaded = await page.evaluate(
    'performance.getEntriesByType("resource").filter(({ name }) => name.includes("/v1/")).map((entry) => entry.toJSON())',
  );
  const kibibytes = (key) => loaded.reduce((sum, entry) => sum + entry[key], 0) / 1024;
  await page.close();
  return { opened, searched, sent: kibibytes("encodedBodySize"), unpacked: kibibytes("decodedBodySize") };
}

/** The first faction of the game of a real size, and thirty of its units with a hero first. */
async function realArmy() {
  const bytes = await tarGz(realGame());
  const { uid } = (await server.upload("a.tgz", bytes)).report.manifest;
  const { ruleset } = (await checkFile("a.tgz", bytes)).contents;
  const [faction] = playableFactions(ruleset);
  const offered = forFaction(ruleset, faction).units.length;
  return { uid, faction: faction.id, army: factionArmy(ruleset, 30), offered };
}

try {
  const files = await hashedFiles(pathToFileURL(join(ROOT, "dist/web/")));
  const first = [...files.filter(({ name }) => name === "build.js"), ...sharedParts(files)];
  const script = first.reduce((sum, { bytes }) => sum + gzipSync(bytes).length, 0) / 1024;
  console.log(`The first script: ${script.toFixed(1)} KiB gzipped; the target is 80`);
  const units = {};
  for (const [uid, megabytes] of Object.entries({ small: 0, medium: 3.8, large: 60 }))
    units[uid] = (await server.upload("a.twr", await rulesetOf(uid, megabytes))).report.manifest.counts.units;
  const real = await realArmy();
  console.log("\nFrom a tap to the painted total, with 30 units; the target is 50 ms\n");
  console.log("| Game | Tap | Median of 40 | Slowest |\n| --- | --- | --- | --- |");
  for (const [game, tap, ...how] of [
    ["Small", "An option", "small", armyOf("small", 30), /^Edit .*Reed Spears/, ".side [type=checkbox]"],
    ["Real size", "An option", real.uid, real.army, /^Edit 5 ×/, ".side [type=checkbox]"],
    ["Real size", "One more model", real.uid, real.army, /^Edit 5 ×/, "[aria-label='More: Models']"],
    ["Real size", "A hero's mount", real.uid, real.army, /^Edit .* Lord/, ".side [type=radio]:not(:checked)"],
    ["Real size", "Adding a unit", real.uid, real.army, "Add units", ".adding article .button"],
  ]) {
    const times = await taps(...how);
    console.log(
      `| ${game} | ${tap} | ${Math.round(quantile(times, 0.5))} ms | ${Math.round(Math.max(...times))} ms |`,
    );
  }
  console.log("\nThe targets for the game of a real size are 2,000 ms, and 250 KiB sent\n");
  console.log(
    "| Units in the ruleset | Opens in | Searches in | Data sent | Uncompressed |\n| --- | --- | --- | --- | --- |",
  );
  for (const [label, ...game] of [
    [`Real size: ${real.offered} offered to one faction`, real.uid, real.faction],
    ...Object.entries(units).map(([uid, count]) => [count.toLocaleString("en"), uid]),
  ]) {
    const runs = [];
    for (let round = 0; round < 5; round++) runs.push(await openAndSearch(...game));
    const median = (key) =>
      Math.round(
        quantile(
          runs.map((run) => run[key]),
          0.5,
        ),
      ).toLocaleString("en");
    console.log(
      `| ${label} | ${median("opened")} ms | ${median("searched")} ms | ${median("sent")} KiB | ${median("unpacked")} KiB |`,
    );
  }
} finally {
  await browser.close();
  await server.stop();
  scratch.remove();
}
