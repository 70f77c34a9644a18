import { afterAll, expect, test } from "vitest";
import { startStacks } from "#test/stack.ts";

const stacks = await startStacks();
afterAll(stacks.stop);
const { request, call } = await stacks.stack();
const textOf = async (path) => (await request("GET", path)).text();
const cachingOf = async (path) => (await request("GET", path)).headers.get("cache-control");
const assetsIn = (text) => text.match(/\/assets\/[\w.-]+\.(js|wasm|png)/g);
const release = JSON.parse(/^const RELEASE = (.*);/.exec(await textOf("/sw.js"))[1]);

test("the worker keeps all that the builder's page and its scripts can load, and no page differs in release", async () => {
  const page = await textOf("/build");
  const scripts = await Promise.all(release.assets.filter((path) => path.endsWith(".js")).map(textOf));
  const imported = [...scripts.join().matchAll(/"\.\/([\w-]+\.js)"/g)].map(([, name]) => `/assets/${name}`);
  const { icons } = await call("GET", "/manifest.webmanifest");
  expect(new Set(release.assets)).toEqual(
    new Set([...assetsIn(page + release.pages.other), ...imported, ...icons.map(({ src }) => src)]),
  );
  expect(assetsIn(release.pages.builder)).toEqual(assetsIn(page));
  expect(page).toContain(`data-release="${release.id}"`);
});

// CloudFront and proxies do as these headers say.
test("only a name with its hash is cached, and another release's is not answered with this one's file", async () => {
  for (const path of [...release.assets, ...assetsIn(await textOf("/"))])
    expect(await cachingOf(path), path).toBe("public, max-age=31536000, immutable");
  for (const path of ["/sw.js", "/assets/army.js"]) expect(await cachingOf(path)).toBe("public, max-age=0");
  const { status, headers } = await request("GET", "/assets/build-000000000000.js");
  expect([status, headers.get("cache-control") ?? "no-store"]).toEqual([404, "no-store"]);
});
