import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { checkFile } from "#core/index.ts";
import { zip } from "#test/archives.ts";
import { SOURCE_BOARD, sourceFiles } from "#test/box-sources.ts";
import { expectUsable } from "#test/browser.ts";
import { ROOT } from "#test/command.ts";
import { choose, drop, startSite } from "#test/site.ts";

const { server, scratch, open } = await startSite();

async function home({ isDryRun = false } = {}) {
  const page = await open("/");
  await page.getByLabel("Your publisher key").fill(server.key);
  await page.getByLabel(/Dry run/).setChecked(isDryRun);
  return page;
}

const verdict = (page, hasText) => page.locator(".verdict", { hasText }).waitFor();
const press = (page, name) => page.getByRole("button", { name }).click();

async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the zip")]);
  const [name, bytes] = [download.suggestedFilename(), readFileSync(await download.path())];
  return { name, files: unzipSync(bytes), report: (await checkFile(name, bytes)).report };
}

/** Where a pixel of the map is on the screen. */
async function onMap(page, x, y) {
  const map = page.locator("#board .viewport > svg");
  await map.scrollIntoViewIfNeeded();
  return map.evaluate(
    (svg, at) => {
      const { a, d, e, f } = svg.getScreenCTM();
      return [at[0] * a + e, at[1] * d + f];
    },
    [x, y],
  );
}

test("sources with a wrong start are rejected, mended by the suggestion, tried, downloaded and published", async () => {
  const settings = `Map yStart,${SOURCE_BOARD.yStart + 30}\n`;
  for (const [name, content] of Object.entries(sourceFiles({ settings, files: { "README.txt": "Read me" } })))
    scratch.write(`mine/${name}`, content);
  const page = await home();
  await drop(page, "upload", join(scratch.path, "mine"));
  await verdict(page, "Rejected");
  expect(await page.locator("#tray-0-piece-0 > p").innerText()).toBe("9 (tile 0) · supply 2");

  await press(page, /Take the suggestion: yStart/);
  const rows = await page.getByLabel("Rows for the sheet").inputValue();
  const { xStart, xStep, yStart, yStep } = SOURCE_BOARD;
  expect(rows).toBe(
    `Map size,930x582\nMap xStart,${xStart}\nMap xStep,${xStep}\nMap yStart,${yStart}\nMap yStep,${yStep}`,
  );

  await page.getByLabel("Try a tile").check();
  await press(page, "Turn it");
  await page.mouse.click(...(await onMap(page, xStart + 3 * xStep + 15, yStart + yStep + 60)));
  const laid = () =>
    page
      .locator("#board-grid svg")
      .evaluate((tile) => ["x", "y"].map((key) => Number(tile.getAttribute(key))));
  await expect.poll(laid).toEqual([xStart + 3 * xStep, yStart + yStep]);
  await page.keyboard.press("ArrowDown");
  await expect.poll(laid).toEqual([xStart + 2 * xStep, yStart + 2 * yStep]);
  await expectUsable(page);

  const { name, files, report } = await downloaded(page);
  expect([name, report.findings]).toEqual(["board18-18S-A1.zip", []]);
  expect(Buffer.from(files["board18-18S-A1/README.txt"]).toString()).toBe("Read me");
  const tray = report.manifest.trays[0];
  expect(await page.locator("#board-grid use").getAttribute("y")).toBe(String(-tray.yStart - tray.yStep));

  await press(page, "Publish the box");
  await verdict(page, "Published");
  expect((await (await fetch(`${server.url}/v1/boxes/18S/A1`)).json()).board).toMatchObject(SOURCE_BOARD);
});

test("a published box is dragged and nudged, and needs a new version", async () => {
  const { board } = await (await fetch(`${server.url}/v1/boxes/18Marsh/EX01`)).json();
  const page = await open("/boxes/18Marsh");
  await page.locator("#board").getByLabel("Move the grid").check();
  await page.mouse.move(...(await onMap(page, 300, 300)));
  await page.mouse.down();
  await page.mouse.move(...(await onMap(page, 320, 290)));
  await page.mouse.up();
  for (const key of ["ArrowLeft", "Shift+ArrowDown"]) await page.keyboard.press(key);
  await press(page, "Lower Map xStep");
  const measure = (key) => page.getByRole("spinbutton", { name: `Map ${key}` });
  expect(Number(await measure("yStart").inputValue())).toBe(board.yStart - 10);
  await measure("yStart").clear();
  await measure("yStart").pressSequentially("-7");
  await expect.poll(() => page.evaluate("history.state?.board?.yStart")).toBe(-7);
  await page.reload();
  await page.getByText(/Changed: .*yStart from \d+ to -7/).waitFor();
  await expectUsable(page);

  await press(page, "Download the zip");
  await page.getByRole("alert").getByText("Give the mended box a new version").waitFor();
  await page.getByLabel("New version").fill("EX02");
  const { name, report } = await downloaded(page);
  expect([name, report.manifest.board]).toMatchObject([
    "board18-18Marsh-EX02.zip",
    { xStart: board.xStart + 19, yStart: -7, xStep: board.xStep - 1, yStep: board.yStep + 1 },
  ]);
  expect(new Set(report.findings.map(({ code }) => code))).toEqual(new Set(["box.grid-askew"]));
});

test("loose sources and their zip each make a dry run that shows the box", async () => {
  const loose = join(scratch.path, "loose");
  cpSync(join(ROOT, "examples/box-sources"), loose, { recursive: true });
  scratch.write("loose/box.csv", readFileSync(join(loose, "box.csv"), "utf8").replace("EX01", "EX09"));
  for (const give of [
    (page) => drop(page, "upload", ...readdirSync(loose).map((name) => join(loose, name))),
    (page) =>
      choose(page, "upload", {
        "mine.zip": zip({ ...sourceFiles(), "box.csv": sourceFiles()["box.csv"].replace("A1", "A9") }),
      }),
  ]) {
    const page = await home({ isDryRun: true });
    await give(page);
    await verdict(page, "Would be published");
    await page.locator("#board image[href^='blob:']").waitFor();
    expect((await downloaded(page)).report.valid).toBe(true);
  }
});
