import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";

function launchOptions(flags = []) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.MUSTER_CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath)
    throw new Error("The browser suite needs Chromium: put it on PATH, or name it in MUSTER_CHROMIUM.");
  return {
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      ...flags,
    ],
  };
}

/** Its pages get no service worker unless they ask, since what one fetches goes past `page.route`. */
export async function launchBrowser(flags = []) {
  const browser = await chromium.launch(launchOptions(flags));
  const newContext = browser.newContext.bind(browser);
  browser.newContext = (options) => newContext({ serviceWorkers: "block", ...options });
  const newPage = browser.newPage.bind(browser);
  browser.newPage = (options) => newPage({ serviceWorkers: "block", ...options });
  return browser;
}

/** A browser that keeps its storage, caches and service worker in a folder, from one start to the next. */
export const launchProfile = (folder, options) =>
  chromium.launchPersistentContext(folder, { ...launchOptions(), ...options });

/** A page on which any dialog, script error or request to another site fails the test. */
export async function openPage(browser, origin, path, prepare?) {
  const page = await browser.newPage();
  await prepare?.(page);
  const mishaps = [];
  page.on("dialog", (dialog) => mishaps.push(dialog.message()) && dialog.dismiss());
  page.on("pageerror", (error) => mishaps.push(error.message));
  await page.route(
    (url) => url.origin !== origin,
    (route) => mishaps.push(route.request().url()) && route.abort(),
  );
  onTestFinished(async () => {
    await page.close();
    expect(mishaps).toEqual([]);
  });
  await page.goto(origin + path);
  return page;
}

/** On a desktop in the light and on a phone in the dark: no serious violation, and no scrolling sideways. */
export async function expectUsable(page) {
  await page.evaluate(axe.source);
  for (const [width, colorScheme] of [
    [1200, "light"],
    [360, "dark"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate("axe.run()");
    expect(
      violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
  }
}
