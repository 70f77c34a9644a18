// The builder's main path in the browsers that are not Chromium.

import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { encodeArmy } from "#core/index.ts";
import { serve } from "#test/command.ts";
import { startFront } from "#test/front.ts";
import { scratchFolder } from "#test/scratch.ts";
import { exampleArmy } from "#test/site.ts";
import { drive } from "#test/webdriver.ts";

const scratch = scratchFolder();
const server = await serve(join(scratch.path, "data"), ["--examples"]);
afterAll(async () => {
  await server.stop();
  scratch.remove();
});

test.each(["Firefox", "WebKit"])(
  "in %s, an army is built, judged and shared, and opens with no server",
  async (engine) => {
    const [page, front] = [await drive(engine, scratch.path), await startFront(server.url)];
    onTestFinished(front.stop);
    const shows = (selector, text) =>
      expect.poll(() => page.evaluate(`document.querySelector("${selector}")?.textContent`)).toMatch(text);
    const add = async (name) => {
      await page.press("Add units");
      await page.press(`Add ${name}`);
      await page.press("Army");
    };
    await page.goto(`${front.url}/build`);
    await shows("#device", "Ready to open with no network.");
    expect(await page.evaluate("document.body.textContent")).not.toContain("too old");
    await page.press("Saltmarsh Skirmish");
    await add("Reed Spears");
    await shows("#total", /^48$/);
    await shows("#verdict", /^Not valid/);
    await page.evaluate('document.querySelector("#verdict").click()');
    await shows(".side", "A warband needs a leader.");
    const army = await page.evaluate("location.href");
    await page.press("Share");
    await page.press("Make a short link");
    await shows(".side", "/a/");

    front.stop();
    await page.goto(`${front.url}/rulesets`);
    await page.press("Open My armies");
    await shows("#device", "Offline.");
    await page.goto(army);
    await add("Tide Warden");
    await shows("#total", /^108$/);
    await shows("#verdict", /^Valid/);
    await page.goto(`${front.url}/build/saltmarsh-skirmish/1#twa=${encodeArmy(exampleArmy("valid.twa"))}`);
    await shows("#verdict", /^Valid/);
  },
);
