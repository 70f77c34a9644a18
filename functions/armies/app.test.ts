import { deflateRawSync } from "node:zlib";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { FORMAT_NAMES, FORMATS } from "#core/render/format-names.ts";
import { zip } from "#test/archives.ts";
import { gatewayEvent } from "#test/events.ts";
import { setLimit } from "#test/limits.ts";
import { PICTURE } from "#test/pictures.ts";
import { startReceiver } from "#test/receiver.ts";
import { codesOf, costs, takeUnit, twa, unit } from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";
import { PUBLIC_URL, startStacks } from "#test/stack.ts";
import { lambdaHandler } from "../http/lambda.ts";
import { Catalogue } from "../stores/catalogue.ts";
import { Rulesets } from "../stores/rulesets.ts";
import { signedTable } from "../stores/signed-stores.ts";
import { createRenderApp } from "./app.ts";

const stacks = await startStacks(signedTable);
afterAll(stacks.stop);

const edition = (revision) => ({
  revision,
  units: unit("spears", `${costs(revision)}<thumbnail>a.png</thumbnail>`),
  validator: 'if twArmy.name == "Checked" then twNotice("ran") end',
  display: 'twPrint("<p>Own sheet</p>")',
  files: { "media/a.png": PICTURE },
});
const stack = await stacks.stack();
for (const revision of [1, 3]) await stack.publish(edition(revision));
const { request, call } = stack;
const inUrl = (army) => `twa=${deflateRawSync(army).toString("base64url")}`;

describe("the revision", () => {
  test.each([
    [1, "", 1, ["army.newer-revision"]],
    [3, "", 3, []],
    [2, "", 3, ["army.other-revision"]],
    [1, "?revision=latest", 3, ["army.overridden"]],
    [3, "?revision=1", 1, ["army.overridden", "army.newer-revision"]],
  ])("an army of revision %i, with %j, is checked against %i", async (revision, query, used, codes) => {
    const report = await call("POST", `/v1/armies/validate${query}`, { body: twa({ revision }) });
    expect([report.army.ruleset.revision, report.army.points, codesOf(report)]).toEqual([used, used, codes]);
  });
});

test.each([
  ["breaks rules", "", twa({ size: 0 }), 200],
  ["cannot be read", "", "<army>", 422],
  ["has no hosted ruleset", "", twa({ uid: "other" }), 422],
  ["is pinned to a revision that is not hosted", "?revision=2", twa(), 422],
  ["names no known validator", "?validator=none", twa(), 422],
  ["is too large", "", twa().padEnd(2 ** 20 + 1), 413],
])("an army that %s carries its findings", async (_, query, body, status) => {
  const response = await request("POST", `/v1/armies/validate${query}`, { body });
  expect([response.status, (await response.json()).findings[0].severity]).toEqual([status, "error"]);
});

test.each([
  "format=doc",
  "size=lots",
  "revision=0",
  "paper=a9",
  "points=no",
  "format=json&points=false",
  "src=https://example.test/",
])("%s is a 400", async (query) => {
  expect((await request("GET", `/v1/armies/render?${inUrl(twa())}&${query}`)).status).toBe(400);
});

test("a link's preview is its picture, and switches go with it to the other formats", async () => {
  const { url } = await call("POST", "/v1/armies", { body: twa() });
  const page = await (await request("GET", `${url}?points=false`)).text();
  expect(page).toContain(`<meta property="og:image" content="${url}?format=png&amp;points=false">`);
  expect(page).toContain('<meta name="twitter:card" content="summary_large_image">');
  expect(page).toContain(`href="${url}?format=cards&amp;points=false"`);
  expect(page).not.toMatch(/\d (pts?|points)\b/);
  expect((await request("GET", `${url}?format=png`)).headers.get("content-type")).toBe("image/png");
});

describe("by URL", () => {
  test.each(FORMAT_NAMES)("%s is the same by POST and by GET, and can be cached", async (format) => {
    const army = twa({ name: 'Żółw "1"\r\nSet-Cookie: a' });
    const got = await request("GET", `/v1/armies/render?${inUrl(army)}&format=${format}`);
    const { url } = /(?<url>https:\S+twa=[\w-]+)/.exec(
      await (await request("POST", "/v1/armies/render?format=text", { body: army })).text(),
    ).groups;
    const [posted, linked] = [
      await request("POST", `/v1/armies/render?format=${format}`, { body: army }),
      await request("GET", `${url}&format=${format}`),
    ];
    const bytes = async (response) => Buffer.from(await response.arrayBuffer()).toString("latin1");
    expect([posted.status, await bytes(posted)]).toEqual([200, await bytes(linked)]);
    expect(Object.fromEntries(got.headers)).toMatchObject({
      "content-type": FORMATS[format].mediaType,
      "cache-control": "public, max-age=300",
    });
    const again = await request("GET", `/v1/armies/render?${inUrl(army)}&format=${format}`, {
      headers: { "if-none-match": `W/${got.headers.get("etag")}` },
    });
    expect(again.status).toBe(304);
  });

  test("a display script's page is sandboxed", async () => {
    const response = await request("GET", `/v1/armies/render?${inUrl(twa())}&display=Sheet`);
    expect(response.headers.get("content-security-policy")).toMatch(
      /^default-src 'none';.*; sandbox (?!.*allow-(scripts|same-origin))/,
    );
    expect(await response.text()).toContain("Own sheet");
  });

  test("a link that was cut short is explained in a page", async () => {
    const response = await request("GET", `/v1/armies/render?${inUrl(twa()).slice(0, 60)}`, {
      headers: { accept: "text/html,*/*" },
    });
    expect([response.status, await response.text()]).toEqual([422, expect.stringContaining("cut short")]);
  });

  test("src goes through the guard", async () => {
    const host = await startReceiver(({ url }, response) =>
      url === "/moved"
        ? response.writeHead(301, { location: "/" }).end()
        : response.end(twa({ name: "Fetched" })),
    );
    onTestFinished(host.stop);
    expect((await call("GET", `/v1/armies/render?format=json&src=${host.url}/`)).army.name).toBe("Fetched");
    expect(await call("GET", `/v1/armies/render?src=${host.url}/moved`)).toMatchObject({
      status: 422,
      detail: expect.stringContaining("redirects"),
    });
    const guarded = createRenderApp({ ...stack.services, outbound: { allowLoopback: false } });
    expect((await guarded.request(`/v1/armies/render?src=https://127.0.0.1:${host.port}/`)).status).toBe(422);
    expect(host.requests).toHaveLength(2);
  });
});

test("a short link is addressed by content, and pinned to its revision and terms", async () => {
  const own = await stacks.stack();
  await own.publish(edition(1));
  const shorten = (query = "") => own.call("POST", `/v1/armies${query}`, { body: twa({ revision: "" }) });
  const [link, same, sized] = [await shorten(), await shorten(), await shorten("?size=0")];
  expect([link.url, same.id === link.id, sized.id === link.id]).toEqual([
    `${PUBLIC_URL}/a/${link.id}`,
    true,
    false,
  ]);
  await own.publish(edition(2));
  expect(await own.call("GET", `${link.url}?format=json`)).toMatchObject({
    valid: true,
    army: { points: 1, ruleset: { revision: 1 } },
  });
  expect((await own.call("GET", `${sized.url}?format=json`)).valid).toBe(false);
  expect(await (await own.request("GET", link.url)).text()).toContain(`href="${link.url}?format=pdf"`);
  expect((await shorten()).id).not.toBe(link.id);
});

test.each([
  ["costs more than can be counted", takeUnit("spears", 1e9), 422],
  ["is too large for its page", takeUnit("wordy").repeat(2000), 413],
])("no link is issued for an army that %s", async (_, units, status) => {
  const own = await stacks.stack();
  await own.publish({
    units: unit("spears", costs(0, 1e9)) + unit("wordy", `<description>${"x".repeat(3000)}</description>`),
  });
  expect(await own.call("POST", "/v1/armies", { body: twa({ units }) })).toMatchObject({
    status,
    detail: expect.stringContaining("limit"),
  });
});

slowTest.each([
  ["while true do end", "no-store"],
  ["error('always')", "public, max-age=300"],
])("the page of the display script %j has %s", async (display, caching) => {
  setLimit("scriptMilliseconds", 300);
  const own = await stacks.stack();
  await own.publish({ display });
  const response = await own.request("GET", `/v1/armies/render?${inUrl(twa())}&display=Sheet`);
  expect([response.status, response.headers.get("cache-control")]).toEqual([200, caching]);
});

test.each([
  ["1 500", 1500],
  ["497,5", 497.5],
  ["1.500,25", 1500.25],
  ["1.1250", 1.125],
  ["1.500", 'size is "1.500", which could be 1500 or 1.5. Write 1500, or else 1.5.'],
  ["1,000", 'size is "1,000", which could be 1000 or 1. Write 1000, or else 1.'],
])("the size %s in a query is read as a price is", async (size, expected) => {
  const { army, detail } = await call("POST", `/v1/armies/validate?${new URLSearchParams({ size })}`, {
    body: twa(),
  });
  expect(army?.size ?? detail).toBe(expected);
});

describe("a batch", () => {
  const armies = zip({
    "a.twa": twa({ name: "Checked", size: 5000 }),
    "b.twa": "<army>",
    "c.twa": twa({ units: takeUnit("spears").repeat(2) }),
    "d.twa": twa({ uid: "other" }),
  });

  test("pins the ruleset, the revision, the validator and the size", async () => {
    const { items } = await call("POST", "/v1/armies/batch?ruleset=game&revision=3&size=5&validator=Rules", {
      body: armies,
    });
    expect(
      items.map((report) => [report.source, report.valid, report.army?.points, report.findings[0].code]),
    ).toEqual([
      ["a.twa", true, 3, "army.overridden"],
      ["b.twa", false, undefined, "xml.malformed"],
      ["c.twa", false, 6, "army.over-size"],
      ["d.twa", false, undefined, "army.wrong-ruleset"],
    ]);
    expect(codesOf(items[0])).toContain("script.notice");
  });

  test("says so if its armies are judged by different revisions, in JSON and in CSV", async () => {
    const body = zip({ "a.twa": twa(), "b.twa": twa({ revision: 3 }) });
    const { items } = await call("POST", "/v1/armies/batch", { body });
    expect(items.map((report) => [report.summary.warnings, report.findings[0].code])).toEqual(
      Array(2).fill([1, "army.mixed-batch"]),
    );
    const csvOf = async (query) =>
      (await request("POST", `/v1/armies/batch?format=csv${query}`, { body })).text();
    expect((await csvOf("")).match(/different games or revisions/g)).toHaveLength(2);
    expect(await csvOf("&revision=3")).not.toContain("different");
  });

  test("comes as CSV, byte order mark and all, through API Gateway", async () => {
    const { body } = await lambdaHandler(stack.render)(
      gatewayEvent("POST", "/v1/armies/batch?format=csv", { body: armies }),
    );
    expect(body).toMatch(/^\uFEFFfile,valid.*\r\na\.twa,true,Checked,1,5000,/);
    expect(body.trim().split("\r\n")).toHaveLength(5);
  });
});

test("a body that the gateway has garbled is refused, not misread", async () => {
  const event = { ...gatewayEvent("POST", "/v1/armies/validate"), body: twa({ name: "\uFFFD" }) };
  expect((await lambdaHandler(stack.render)(event)).statusCode).toBe(415);
});

describe("a warm render", () => {
  test("reads at most one item and no blob, and sees a new revision once its list is stale", async () => {
    const own = await stacks.stack();
    await own.publish(edition(1));
    const {
      table,
      services: { assets },
    } = own;
    const app = createRenderApp({ ...own.services, rulesets: new Rulesets(new Catalogue(table), assets) });
    const revisionFor = async (revision) =>
      (await (await app.request("/v1/armies/validate", { method: "POST", body: twa({ revision }) })).json())
        .army.ruleset.revision;
    await revisionFor(1);
    const reads = [vi.spyOn(table, "page"), vi.spyOn(table, "get"), vi.spyOn(assets, "get")];
    for (const revision of [1, "", 99]) {
      for (const spy of reads) spy.mockClear();
      await revisionFor(revision);
      const [queries, gets, blobs] = reads.map((spy) => spy.mock.calls.length);
      expect([queries + gets <= 1, blobs]).toEqual([true, 0]);
    }
    await own.publish(edition(2));
    const later = performance.now() + 2100;
    const clock = vi.spyOn(performance, "now").mockReturnValue(later);
    onTestFinished(() => clock.mockRestore());
    expect(await revisionFor("")).toBe(2);
  });

  test("keeps compiled rulesets within a budget of bytes", async () => {
    const { catalogue, assets } = stack.services;
    const [newer, older] = await catalogue.revisions("ruleset", "game");
    const rulesets = new Rulesets(catalogue, assets, newer.assets.ruleset.bytes * 1.5);
    const reads = vi.spyOn(assets, "get");
    for (const revision of [newer, newer, older, newer]) await rulesets.load(revision);
    expect(reads).toHaveBeenCalledTimes(3);
    reads.mockRestore();
  });

  test("keeps a ruleset that is larger than the whole budget", async () => {
    const { catalogue, assets } = stack.services;
    const [newest] = await catalogue.revisions("ruleset", "game");
    const rulesets = new Rulesets(catalogue, assets, 10);
    expect(await rulesets.load(newest)).toBe(await rulesets.load(newest));
  });
});

test("a batch whose reports do not fit a response keeps their verdicts, and drops the units", async () => {
  setLimit("responseBytes", 100_000);
  const army = twa({ size: 5000, units: takeUnit("spears").repeat(400) });
  const { items } = await call("POST", "/v1/armies/batch", {
    body: zip({ "a.twa": army, "b.twa": army, "c.twa": army }),
  });
  expect(items).toMatchObject(Array(3).fill({ valid: true, army: { points: 400, units: [] } }));
});
