// Uploading from the home page, and the report that follows.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { encodeArmy } from "#core/index.ts";
import { tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { expectUsable } from "#test/browser.ts";
import { ROOT } from "#test/command.ts";
import { costs, rulesetFiles, twa, UNITS, unit } from "#test/rulesets.ts";
import { ATTACK, choose, drop, exampleArmy, isOnScreen, PHONE, startSite } from "#test/site.ts";

const { server, scratch, open } = await startSite();

const asCdata = `<![CDATA[${ATTACK}]]>`;
const ruleset = (uid, settings = {}) => tarGz(rulesetFiles({ uid, ...settings }));
const verdict = (page, hasText) => page.locator(".verdict", { hasText }).waitFor();
const codes = (page) => page.locator(".findings li > a code").allInnerTexts();

async function withKey(key = server.key) {
  const page = await open("/");
  await page.getByLabel("Your publisher key").fill(key);
  return page;
}

async function upload(name, bytes) {
  const page = await withKey();
  await choose(page, "upload", { [name]: bytes });
  await verdict(page, /Published|Rejected/);
  return page;
}

test("upload a faulty box, and see the marked cells", async () => {
  const faulty = (box) => {
    box.tray[0].tile[1].rots = 2;
    box.tray[2].token.push({ flip: false });
    box.tray[1].tName = ATTACK;
  };
  const page = await upload("faulty.zip", zip(boxFiles(faulty)));
  expect(await page.locator(".verdict").innerText()).toBe("Rejected");
  expect(
    await page
      .locator(".cell.faulty")
      .evaluateAll((cells) => cells.map((cell) => `${cell.firstChild.ariaLabel}: ${cell.textContent}`)),
  ).toEqual(["Tile 1, rotation 1: blank", "Token 2, front: off sheet"]);
  await expectUsable(page);
  await page.getByRole("link", { name: "box.cell-blank" }).click();
  expect(await page.locator(":target").innerText()).toContain("one flat colour");
});

test("upload a ruleset, and browse it; markup in its names and its display script does not run", async () => {
  const display = `twPrint([[<h2>Sheet</h2>${ATTACK}<a href="javascript:alert(3)">link</a><svg onload="alert(4)">]], twArmy.name)`;
  const page = await upload(
    `${ATTACK}.twr`,
    await tarGz(rulesetFiles({ name: asCdata, units: UNITS.replace("SPEARS", asCdata), display })),
  );
  await page.getByRole("link", { name: "Open the ruleset" }).click();
  expect(await page.locator("h1").innerText()).toBe(ATTACK);
  await page.locator(".roll a").first().click();
  await page.locator(".choices").waitFor();
  expect(await page.locator("h1").innerText()).toBe(ATTACK);
  expect(await page.locator(".choices").innerText()).toMatch(/SHIELDS\s+1 pt for each model/);

  const army = `/v1/armies/render?twa=${encodeArmy(Buffer.from(twa({ name: asCdata })))}`;
  expect(await (await open(army)).locator("h1").innerText()).toBe(ATTACK);
  const displayed = await open(`${army}&display=Sheet`);
  await displayed.getByText("link", { exact: true }).click();
  expect([
    await displayed.locator(".display h2").innerText(),
    await displayed.locator("script, [onerror], [onload]").count(),
  ]).toEqual(["Sheet", 0]);
});

test("a pending report updates itself", async () => {
  const { id, url, fields } = await server.client.call("POST", "/v1/uploads", { filename: "late.twr" });
  const page = await open(`/uploads/${id}`);
  expect(await page.locator(".verdict").innerText()).toBe("Pending");
  await expectUsable(page);
  await page.request.post(url, {
    multipart: { ...fields, file: { name: "late", mimeType: "text/plain", buffer: Buffer.from("junk") } },
  });
  await page.getByText("archive.not-an-archive").waitFor();
});

test("a rejected report has its errors first, and the rest in line order, and takes the mended file with the same key", async () => {
  const units = unit("a", "<colour>red</colour>") + unit("b", costs("many")) + unit("c", "<shade>1</shade>");
  const page = await upload("mend.twr", await ruleset("mend", { units }));
  const lines = (await page.locator(".findings li > .soft").allInnerTexts()).flatMap(
    (text) => /^line (\d+)/.exec(text)?.[1] ?? [],
  );
  expect(lines).toEqual(["10", "6", "14"]);
  await page.getByRole("link", { name: "Upload again" }).click();
  await choose(page, "upload", { "mend.twr": await ruleset("mend") });
  await verdict(page, "Published");
  const report = page.url();
  await page.getByRole("link", { name: "Open the ruleset" }).click();
  await page.getByRole("link", { name: "Report", exact: true }).click();
  await verdict(page, "Published");
  expect(page.url()).toMatch(/\/rulesets\/mend\/1\/report$/);
  expect(await page.content()).not.toContain(report.split("/").at(-1));
});

test("publishing works where storage is forbidden", async () => {
  const page = await open("/");
  await page.addInitScript(`
    const refuse = () => { throw new DOMException("Denied", "SecurityError"); };
    Object.defineProperty(window, "sessionStorage", { get: refuse });
    history.replaceState = refuse;`);
  await page.reload();
  await page.getByLabel("Your publisher key").fill(server.key);
  await choose(page, "upload", { "a.twr": await ruleset("unstored") });
  await verdict(page, "Published");
});

test("each of several files is uploaded, and Back finds the list", async () => {
  const page = await withKey();
  await choose(page, "upload", { "a.twr": await ruleset("first"), "b.twr": "junk" });
  const expectRows = () =>
    expect
      .poll(() => page.locator(".uploads li").allInnerTexts(), { timeout: 30_000 })
      .toEqual(["a.twr published", "b.twr rejected"]);
  await expectRows();
  await expectUsable(page);
  await page.getByRole("link", { name: "b.twr" }).click();
  await verdict(page, "Rejected");
  await page.goBack();
  await expectRows();
});

test("a slow upload does not leave the page while a later one waits", async () => {
  const page = await withKey();
  const held = new Promise((resolve) => page.route("**/v1/uploads", resolve, { times: 1 }));
  await choose(page, "upload", { "slow.twr": await ruleset("slow") });
  const route = await held;
  await choose(page, "upload", { "later.twr": await ruleset("later") });
  await page.getByLabel("Sending later.twr").waitFor();
  await route.continue();
  await page.locator(".uploads .good").nth(1).waitFor();
});

test.each(["ruleset", "box"])("the example %s's folder is published, dropped or chosen", async (kind) => {
  const folder = join(ROOT, "examples", kind);
  for (const give of [
    (page) => drop(page, "upload", folder),
    (page) => page.setInputFiles("#upload-folder", folder),
  ]) {
    const page = await withKey();
    await give(page);
    await verdict(page, "Published");
    expect(await codes(page)).toEqual(["upload.duplicate"]);
  }
});

test("a working folder is published without its tools' files", async () => {
  const files = rulesetFiles({ uid: "working" });
  for (const [path, text] of Object.entries({
    ...files,
    ".env": "x",
    "node_modules/a/b": "x",
    "old.twr": "x",
  }))
    scratch.write(`working/${path}`, text);
  await upload("working.twr", await tarGz(files));
  const page = await withKey();
  await drop(page, "upload", join(scratch.path, "working"));
  await page.getByText("Not sent: old.twr.").waitFor();
  await page.getByRole("link", { name: "working.twr" }).click();
  await verdict(page, /Published|Rejected/);
  expect(await codes(page)).toEqual(["upload.duplicate"]);
});

test("a file in the wrong zone is offered to the right one", async () => {
  const page = await withKey();
  await choose(page, "upload", { "a.twa": exampleArmy("valid.twa") });
  await page.getByRole("button", { name: "Check it" }).click();
  await page.getByRole("heading", { name: "The Sea Wall Watch" }).waitFor();
  await choose(page, "army", { "box.zip": zip(boxFiles()) });
  await page.getByRole("button", { name: "Publish it" }).click();
  await verdict(page, "Published");
});

test.each([
  ["", "Enter your publisher key"],
  ["wrong", "The key is not known"],
  ["“quoted”", "a character that no key has"],
])("the key %j is refused in words, on screen, and the file need not be given again", async (key, words) => {
  const page = await withKey(key);
  await page.setViewportSize(PHONE);
  await choose(page, "upload", { "a.twr": await ruleset("keyed") });
  expect(await page.getByRole("alert").innerText()).toContain(words);
  expect(await isOnScreen(page.getByRole("alert"))).toBe(true);
  await page.getByLabel("Your publisher key").fill(server.key);
  await (key ? page.getByRole("button", { name: "Try again" }).click() : page.keyboard.press("Enter"));
  await verdict(page, "Published");
});

test("the template is downloaded, tried in a dry run, published, and built for", async () => {
  const page = await open("/");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "the template workbook" }).click(),
  ]);
  const files = { [download.suggestedFilename()]: readFileSync(await download.path()) };
  await page.fill("#key", server.key);
  await page.getByLabel(/Dry run/).check();
  await choose(page, "upload", files);
  await page.getByText("Would be published").waitFor();
  await expectUsable(page);
  await expect.poll(() => page.inputValue("#key")).toBe(server.key);
  await page.getByLabel(/Dry run/).uncheck();
  await choose(page, "upload", files);
  await page.getByRole("link", { name: "Build an army" }).click();
  await page.getByRole("link", { name: "Ember Road, revision 1" }).waitFor();
});
