import { afterAll, expect, test, vi } from "vitest";
import { checkFile, toWorkbook } from "#core/host/files.ts";
import { tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { codesOf, costs, rulesetFiles, twa, unit } from "#test/rulesets.ts";
import { UNITS_CSV } from "#test/sheets.ts";
import { slowTest } from "#test/slow.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { EVENT_TYPES } from "../contract/names.ts";
import { bodyOf } from "../webhooks/chat.ts";

const stacks = await startStacks();
afterAll(stacks.stop);

const sheet = (points, revision = "auto") =>
  Buffer.from(`Name,Game\nRevision,${revision}\n${UNITS_CSV.replace("10", points)}`);
const revisionOf = ({ report }) => report.manifest.revision;
const listed = async ({ call }) =>
  (await call("GET", "/v1/rulesets/game")).items?.map(({ revision }) => revision);
const text = async ({ request }, path) => (await request("GET", path)).text();
const unpublish = ({ request }, revision, query = "") =>
  request("DELETE", `/v1/rulesets/game/${revision}${query}`, { key: ADMIN_KEY });
const download = async ({ request }, revision) =>
  Buffer.from(await (await request("GET", `/v1/rulesets/game/${revision}/download`)).arrayBuffer());
const playtest = async ({ upload }, settings = {}, key = ADMIN_KEY) =>
  upload(await tarGz(rulesetFiles(settings)), key, { playtest: true });

test("auto is 1 without a server, unless a revision is given", async () => {
  const { report } = await checkFile("game.csv", sheet(10, "AUTO"));
  expect([codesOf(report), report.manifest.revision]).toEqual([[], 1]);
  expect(revisionOf(await checkFile("game.csv", sheet(10), { details: { revision: 7 } }))).toBe(7);
});

test("auto takes one above the highest number ever, which its download and its workbook hold", async () => {
  const stack = await stacks.stack();
  expect(revisionOf(await stack.upload(sheet(10, "Auto")))).toBe(1);
  await stack.upload(sheet(11, "9"));
  expect((await stack.upload(sheet(12, "9"))).report.findings[0].hint).toContain("auto");
  for (const revision of [1, 9]) await unpublish(stack, revision);
  const tried = await stack.upload(sheet(11), ADMIN_KEY, { dryRun: true });
  expect([tried.status, revisionOf(tried), await listed(stack)]).toEqual(["checked", 10, undefined]);
  expect(revisionOf(await stack.upload(sheet("ten")))).toBe(10);
  const { report } = await stack.upload(sheet(11));
  const { contents } = await checkFile("game.twr", await download(stack, 10));
  expect([codesOf(report), contents.manifest]).toEqual([[], report.manifest]);
  expect(revisionOf(await checkFile("game.xlsx", (await toWorkbook(contents, "xlsx")).bytes))).toBe(10);
});

test("the newest files again are a duplicate, however numbered, and older ones are a new revision", async () => {
  const stack = await stacks.stack();
  for (const points of [10, 11]) await stack.upload(sheet(points));
  for (const bytes of [sheet(11), sheet(11, "2"), await download(stack, 2)]) {
    const again = await stack.upload(bytes);
    expect([revisionOf(again), codesOf(again.report)]).toEqual([2, ["upload.duplicate"]]);
  }
  expect((await stack.upload(sheet(10))).report.changes).toMatchObject({ from: 2, to: 3 });
});

slowTest("racing uploads each get a number, though each message comes twice", async () => {
  const stack = await stacks.stack();
  const sent = await Promise.all(
    [10, 11, 12, 13].map((points) => stack.send(sheet(points), ADMIN_KEY, { strict: true })),
  );
  await Promise.all([...sent, ...sent].map(({ message }) => stack.ingest(message)));
  const uploads = await Promise.all(sent.map(({ id }) => stack.call("GET", `/v1/uploads/${id}`)));
  expect(uploads.map(({ status }) => status)).toEqual(Array(4).fill("published"));
  expect([uploads.map(revisionOf).sort(), await listed(stack)]).toEqual([
    [1, 2, 3, 4],
    [4, 3, 2, 1],
  ]);
});

test.each([{}, { playtest: true }])("a redelivery after the commit publishes no more: %o", async (terms) => {
  const stack = await stacks.stack();
  const { id, message } = await stack.send(sheet(10), ADMIN_KEY, terms);
  vi.spyOn(stack.services.uploads, "conclude").mockRejectedValueOnce(new Error("A crash."));
  await stack.ingest(message);
  await stack.upload(sheet(11));
  await stack.ingest(message);
  const all = await stack.services.catalogue.everything("ruleset");
  expect(all.filter(({ uploadId }) => uploadId === id).map(({ version }) => Number(version))).toEqual([
    revisionOf(await stack.call("GET", `/v1/uploads/${id}`)),
  ]);
});

test("a new game's playtest serves its page, the builder, links and a tournament, and nothing lists it", async () => {
  const stack = await stacks.stack();
  const { call, request } = stack;
  const upload = await playtest(stack);
  const revision = revisionOf(upload);
  expect(upload).toMatchObject({ status: "published", playtest: true, report: { findings: [] } });
  const link = await call("POST", "/v1/armies", { body: twa({ revision }) });
  const { playtestUrl, reportUrl } = upload;
  for (const url of [playtestUrl, `${playtestUrl}/report`, reportUrl, `/build/game/${revision}`])
    expect(await text(stack, url)).toContain('<meta name="robots" content="noindex">');
  expect((await request("GET", link.url)).headers.get("x-robots-tag")).toBe("noindex");
  for (const url of [playtestUrl, reportUrl, link.url]) {
    const words = (await text(stack, url)).replace(/<[^>]*>/g, "");
    expect([words.includes("playtest"), words.includes(revision)]).toEqual([true, false]);
  }
  const cup = { name: "Cup", ruleset: "game", size: 100, closesAt: "2099-01-01T00:00:00Z" };
  const hold = (json) => call("POST", "/v1/tournaments", { key: ADMIN_KEY, json });
  expect([(await hold({ ...cup, revision })).revision, (await hold(cup)).status]).toEqual([revision, 422]);

  for (const path of ["/v1/rulesets", "/v1/rulesets?q=game"])
    expect((await call("GET", path)).items).toEqual([]);
  for (const path of ["/v1/rulesets/game", "/v1/rulesets/game/latest", "/rulesets/game", "/build/game"])
    expect((await request("GET", path)).status).toBe(404);
  expect((await call("POST", "/v1/armies/validate", { body: twa() })).status).toBe(422);
  const other = await stack.addPublisher("other");
  expect(codesOf((await playtest(stack, {}, other)).report)).toEqual(["upload.not-owner"]);
});

test("a playtest is compared with the newest revision, and leaves no trace in the next", async () => {
  const stack = await stacks.stack();
  await stack.upload(sheet(10));
  const upload = await stack.upload(sheet(11), ADMIN_KEY, { playtest: true });
  const revision = revisionOf(upload);
  expect(upload.report.changes.from).toBe(1);
  const army = (revision) => ({ body: twa({ revision, units: "" }) });
  await stack.call("POST", "/v1/armies", army(revision));
  expect(codesOf(await stack.call("POST", "/v1/armies/validate", army(1)))).not.toContain(
    "army.newer-revision",
  );
  for (const path of ["/", "/rulesets", "/rulesets/game", "/rulesets/game/5", "/v1/rulesets/game/latest"])
    expect(await text(stack, path)).not.toMatch(new RegExp(`${revision}|playtest`));
  expect((await stack.upload(sheet(11))).report).toMatchObject({
    findings: [],
    changes: { from: 1, to: 2 },
    impact: { total: 0 },
  });
  expect(await listed(stack)).toEqual([2, 1]);
});

test("only a webhook of its publisher that asks hears of it, and it can be listed and unpublished", async () => {
  const stack = await stacks.stack();
  await stack.publish();
  const follows = [{ kind: "ruleset", name: "game" }];
  await stack.addWebhook({ follows, events: EVENT_TYPES }, await stack.addPublisher("fan"));
  await stack.addWebhook();
  await stack.addWebhook({ follows, format: "discord" });
  await stack.addWebhook({ events: EVENT_TYPES.filter((type) => type !== "playtest.published") });
  await stack.addWebhook({ events: ["playtest.published"] });
  const upload = await playtest(stack, { units: unit("spears", costs(7)) });
  const { playtestUrl } = upload;
  expect((await unpublish(stack, revisionOf(upload), "?purge=true")).status).toBe(204);
  expect(stack.queuedJobs().map(({ event }) => event)).toMatchObject([
    { type: "playtest.published", data: { playtest: true, playtestUrl } },
  ]);
  expect((await stack.call("GET", "/v1/uploads", { key: ADMIN_KEY })).items[0]).toMatchObject({
    playtestUrl,
    unpublishedAt: expect.any(String),
  });
  expect((await stack.request("GET", playtestUrl)).status).toBe(404);
});

test("a chat channel is told that it is a playtest, and gets its link", async () => {
  const stack = await stacks.stack();
  await stack.addWebhook({ events: ["playtest.published"] });
  const { playtestUrl } = await playtest(stack);
  const [{ event }] = stack.queuedJobs();
  const text = "Published unlisted: Game playtest (upload.bin), with no findings.";
  expect(JSON.parse(bodyOf(event, "discord")).content).toBe(`${text}\n<${playtestUrl}>`);
  expect(JSON.parse(bodyOf(event, "slack")).blocks.map((block) => block.text.text)).toEqual([
    text,
    `<${playtestUrl}|Open the playtest>`,
  ]);
});

test("its download holds its number, whatever the encoding, and is no revision on another server", async () => {
  const stack = await stacks.stack();
  const info = rulesetFiles({ name: "Gäme", revision: "<![CDATA[4]]>" })
    ["info.xml"].replace("utf-8", "utf-16")
    .replace("<uid>", "<!-- <revision>3</revision> -->\r\n<uid>");
  const upload = await playtest(stack, { files: { "info.xml": Buffer.from(`\uFEFF${info}`, "utf16le") } });
  const bytes = await download(stack, revisionOf(upload));
  expect((await checkFile("game.twr", bytes)).report).toMatchObject({
    findings: [],
    manifest: { ...upload.report.manifest, name: "Gäme" },
  });
  expect(codesOf((await (await stacks.stack()).upload(bytes)).report)).toEqual(["upload.revision-reserved"]);
});

test("a revision of 15 digits is no playtest, a dry run has no link, and a box is refused", async () => {
  const stack = await stacks.stack();
  await stack.publish({ revision: 999_999_999_999_999 });
  expect(await listed(stack)).toEqual([999_999_999_999_999]);
  expect((await stack.upload(sheet(10))).status).toBe("rejected");
  const tried = await stack.upload(sheet(10), ADMIN_KEY, { playtest: true, dryRun: true });
  expect([tried.status, tried.playtestUrl]).toEqual(["checked", undefined]);
  expect((await stack.upload(zip(boxFiles()), ADMIN_KEY, { playtest: true })).status).toBe("rejected");
});
