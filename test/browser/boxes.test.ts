import { afterAll, expect, test } from "vitest";
import { anchorOf } from "#functions/pages/box-anchors.ts";
import { zip } from "#test/archives.ts";
import { boxFiles, checkBox } from "#test/boxes.ts";
import { expectUsable, launchBrowser, openPage } from "#test/browser.ts";
import { serve } from "#test/command.ts";
import { scratchFolder } from "#test/scratch.ts";

const scratch = scratchFolder();
const server = await serve(scratch.path, ["--examples"]);
const browser = await launchBrowser();
const open = (path) => openPage(browser, server.url, path);

afterAll(async () => {
  await browser.close();
  await server.stop();
  scratch.remove();
});

async function upload(edit) {
  const page = await open("/");
  await page.getByLabel("Your publisher key").fill(server.key);
  await page.setInputFiles("#upload-file", {
    name: "box.zip",
    mimeType: "application/zip",
    buffer: zip(boxFiles(edit)),
  });
  await page.locator(".verdict", { hasText: /Published|Rejected/ }).waitFor();
  return page;
}

test("unlimited pieces are not counted as none", async () => {
  const page = await upload((box) => {
    for (const token of box.tray[1].token) token.dups = 0;
  });
  expect(await page.locator(".facts").innerText()).toContain("4 tiles plus 1 unlimited kind");
  await page.getByRole("link", { name: "Open the box" }).click();
  expect(await page.locator(".facts").innerText()).toMatch(
    /Tiles\s+4 plus 1 unlimited kind\s+Board tokens\s+unlimited supply/,
  );
});

test("at 360 px, the map is zoomed and scrolled by keyboard, and its grid can still be hidden", async () => {
  const page = await open("/boxes/18Marsh");
  await page.setViewportSize({ width: 360, height: 800 });
  const widthOf = async (id) => (await page.locator(`${id} .viewport > svg`).boundingBox()).width;
  const fitted = await widthOf("#board");
  await page.getByLabel("Show the map's grid").focus();
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  expect([await widthOf("#board"), await widthOf("#market")]).toEqual([fitted * 4, fitted]);
  await expect
    .poll(() => page.locator("#board .viewport").evaluate((view) => view.scrollLeft))
    .toBeGreaterThan(0);
  const grid = page.locator("#board path");
  expect(await grid.isVisible()).toBe(true);
  await page.getByLabel("Show the map's grid").uncheck();
  expect(await grid.isVisible()).toBe(false);
  await expectUsable(page);
});

test("each finding's anchor is the part of the report that shows its fault", async () => {
  const faulty = (box) => {
    box.market.xStart = 900;
    box.tray[0].yStep = 260;
    box.tray[2].token.push({ flip: false });
    box.tray.push({ ...box.tray[2], type: "token" });
    box.author = "O'Test";
  };
  const anchors = (await checkBox(faulty)).report.findings.map(anchorOf);
  expect(anchors).toEqual([undefined, undefined, "tray-0", "tray-2-piece-2", "market"]);
  const page = await upload(faulty);
  const marked = [];
  for (const link of await page.getByRole("link", { name: "Show it" }).all()) {
    await link.click();
    marked.push([await page.locator(":target").count(), await page.locator(":target .faulty").count()]);
  }
  expect(marked).toEqual([
    [1, 1],
    [1, 1],
    [1, 0],
  ]);
});
