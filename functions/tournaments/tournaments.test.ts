import { afterAll, describe, expect, test } from "vitest";
import { setLimit } from "#test/limits.ts";
import { pdfPages } from "#test/pdf.ts";
import { firstOf } from "#test/quick.ts";
import { costs, twa, unit } from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { ANY_RECORD, inHours, listOf, tournamentOn } from "#test/tournaments.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { RecordType } from "../stores/format.ts";
import { bodyOf } from "../webhooks/chat.ts";
import { deliveryIdOf } from "../webhooks/job.ts";

const stacks = await startStacks();
afterAll(stacks.stop);
const admin = { key: ADMIN_KEY };

async function started(settings = {}, terms = {}) {
  const stack = await stacks.stack();
  await stack.publish(settings);
  const cup = await tournamentOn(stack, terms);
  const statuses = async () => (await cup.entries()).map(({ status }) => status);
  const status = async (method, path, options?) =>
    (await stack.request(method, cup.path + path, options)).status;
  return { ...stack, ...cup, statuses, status };
}

test("a list is judged under the tournament's terms, whatever it claims, and can be mended", async () => {
  const cup = await started(
    {
      validator: "return",
      listed: "<validators><file><name>Strict</name><path>s.lua</path></file></validators>",
      files: { "s.lua": 'twWarning("Strictly")' },
    },
    { validator: "strict" },
  );
  const { id, token } = await cup.enter("Ann", listOf(20));
  expect(await cup.statuses()).toEqual(["pending"]);
  await cup.settle();
  const own = () => cup.call("GET", `${cup.path}/entries/${id}`, { key: token });
  expect(SCHEMAS.Entry.parse(await own())).toMatchObject({
    status: "invalid",
    points: 205,
    army: { size: 100, validator: "Strict" },
    findings: [{ code: "army.over-size" }, { message: "Strictly" }, { code: "army.overridden" }],
  });
  expect(await cup.call("PUT", `${cup.path}/entries/${id}`, { key: token, body: listOf(9) })).toMatchObject({
    status: "pending",
  });
  await cup.settle();
  expect(await own()).toMatchObject({ status: "valid", points: 95 });
  expect(JSON.stringify([await cup.services.entries.all(cup.id), cup.logs])).not.toContain(token);
});

test("a name that is taken is refused with advice, and a double tap makes one entry", async () => {
  const cup = await started();
  const tap = () => cup.enter("Ann Lee", listOf(2), { headers: { "idempotency-key": "a-long-random-key" } });
  const [first, second] = await Promise.all([tap(), tap()]);
  expect([second, first.token]).toEqual([first, expect.any(String)]);
  expect(await cup.enter(" ann\u200b  LEE")).toMatchObject({
    status: 409,
    detail: expect.stringContaining("ask the organiser"),
  });
  expect([
    (await cup.enter("\u200b")).status,
    (await cup.enter("Bob", "junk")).status,
    (await cup.enter("Bob", twa({ uid: "other" }))).status,
  ]).toEqual([400, 422, 422]);
  expect(await cup.statuses()).toHaveLength(1);
});

test("of racing entries under one name one wins, and only its list is kept", async () => {
  const cup = await started();
  const replies = await Promise.all(
    Array.from({ length: 12 }, (_, index) => cup.enter("Ann", listOf(1, `List ${index}`))),
  );
  expect(replies.filter(({ token }) => token)).toHaveLength(1);
  await cup.settle();
  expect(await cup.entries()).toMatchObject([
    { status: "valid", army: { name: `List ${replies.findIndex(({ token }) => token)}` } },
  ]);
  expect(await cup.table.all(ANY_RECORD, `lists#${cup.id}`)).toHaveLength(1);
});

test("racing entries cannot pass the limit, and a withdrawal frees a place", async () => {
  const cup = await started();
  const ids = new Set(Array.from({ length: 510 }, (_, index) => `taken ${index}`));
  await cup.table.put(new RecordType("seats"), { pk: `tournament#${cup.id}`, sk: "seats" }, { ids });
  const replies = await Promise.all([..."ABCDE"].map((name) => cup.enter(name)));
  expect(replies.filter(({ detail }) => detail?.includes("limit of 512"))).toHaveLength(3);
  const { id, token } = replies.find((reply) => reply.token);
  expect(await cup.status("DELETE", `/entries/${id}`, { key: token })).toBe(204);
  expect((await cup.enter("F")).token).toBeDefined();
});

test("after the deadline only the organiser changes anything, and after the reveal the times are fixed", async () => {
  const cup = await started();
  const { id, token } = await cup.enter("Ann");
  const asPlayer = async () => [
    await cup.status("PUT", `/entries/${id}`, { key: token, body: listOf(3) }),
    await cup.status("POST", "/entries?player=Bob", { body: listOf(3) }),
  ];
  await cup.change({ closesAt: inHours(-1) });
  expect([...(await asPlayer()), await cup.status("DELETE", `/entries/${id}`, { key: token })]).toEqual([
    409, 409, 409,
  ]);
  expect(await cup.call("PUT", `${cup.path}/entries/${id}`, { ...admin, body: listOf(4) })).toMatchObject({
    byOrganiser: true,
  });
  expect((await cup.change({ closesAt: inHours(3), revealAt: inHours(2) })).status).toBe(400);
  await cup.change({ closesAt: inHours(2) });
  expect(await asPlayer()).toEqual([200, 201]);
  expect(await cup.call("POST", `${cup.path}/reveal`, admin)).toMatchObject({ state: "revealed" });
  expect([
    await cup.status("PUT", `/entries/${id}`, { key: token, body: listOf(5) }),
    (await cup.change({ revealAt: null })).status,
  ]).toEqual([409, 409]);
});

test("the organiser sees who is missing, accepts a list with a note, and replaces a lost link", async () => {
  const cup = await started({}, { players: ["ann", "=Bob"] });
  const { id, token } = await cup.enter("Ann", listOf(20));
  await cup.settle();
  expect((await cup.call("GET", cup.path, admin)).missing).toEqual(["=Bob"]);
  await cup.call("PUT", `${cup.path}/entries/${id}/acceptance`, { ...admin, json: { note: "As agreed" } });
  const csv = await (await cup.request("GET", `${cup.path}/entries?format=csv`, admin)).text();
  expect(csv).toMatch(/Ann,invalid,true,As agreed,.*205,20 × SPEARS.*\r\n'=Bob,missing/);
  const fresh = await cup.call("POST", `${cup.path}/entries/${id}/token`, admin);
  const put = (key) => cup.status("PUT", `/entries/${id}`, { key, body: listOf(21) });
  expect([await put(token), await put(fresh.token), (await cup.entries())[0].accepted]).toEqual([
    403,
    200,
    undefined,
  ]);
});

test("a new revision has everything judged again, and no old verdict shows meanwhile", async () => {
  const cup = await started();
  await Promise.all([cup.enter("Ann", listOf(1)), cup.enter("Bob", listOf(9))]);
  await cup.settle();
  await cup.publish({ revision: 2, units: unit("spears", costs(0, 20)) });
  expect(await cup.statuses()).toEqual(["valid", "valid"]);
  await cup.change({ revision: 2 });
  expect(await cup.statuses()).toEqual(["pending", "pending"]);
  await cup.settle();
  expect(await cup.statuses()).toEqual(["valid", "invalid"]);
});

test("an older judgement never overwrites a newer list's, or a newer round's", async () => {
  const cup = await started();
  const { id, token } = await cup.enter("Ann", listOf(20));
  await cup.settle();
  const { entries } = cup.services;
  const old = await entries.get(cup.id, id);
  await cup.request("PUT", `${cup.path}/entries/${id}`, { key: token, body: listOf(1) });
  expect(await entries.judge(old, old.verdict)).toBeUndefined();
  await cup.change({ size: 99 });
  await cup.settle();
  expect(await entries.judge(await entries.get(cup.id, id), old.verdict)).toBeUndefined();
  expect(await cup.statuses()).toEqual(["valid"]);
});

slowTest("a validator that runs out of time gives undetermined, and is tried again", async () => {
  const cup = await started({ validator: 'while twArmy.name == "Slow" do end' });
  setLimit("scriptMilliseconds", 200);
  await cup.enter("Ann", listOf(20, "Slow"));
  await cup.settle(cup.services, ({ delaySeconds }) => delaySeconds <= 5);
  const [{ verdict }] = await cup.services.entries.all(cup.id);
  expect([
    verdict.status,
    verdict.try,
    cup.services.judgeQueue.messages.map(({ delaySeconds }) => delaySeconds),
  ]).toEqual(["undetermined", 2, [30, 40]]);
});

test("webhooks that name them hear of entries once each, in every format; others hear nothing", async () => {
  const cup = await started();
  await cup.addWebhook();
  const { id } = await cup.addWebhook({ events: ["entry.received", "entry.judged"] });
  await cup.enter("@everyone <b>", listOf(20));
  await cup.settle();
  const jobs = [...new Map(cup.queuedJobs().map((job) => [deliveryIdOf(job), job])).values()];
  expect(
    jobs.map(({ endpoint, event }) => [endpoint.id, SCHEMAS.EntryEvent.parse(event).type, event.data.status]),
  ).toEqual([
    [id, "entry.received", "pending"],
    [id, "entry.judged", "invalid"],
  ]);
  for (const format of ["discord", "slack"])
    expect(bodyOf(jobs[1].event, format)).toMatch(
      /Cup: the list of @\u200beveryone (\\\\<|&lt;)b.* is not valid/,
    );
});

test("deleting a tournament leaves nothing of it in the table", async () => {
  const cup = await started();
  await cup.enter("Ann");
  const partitions = [`tournament#${cup.id}`, `entries#${cup.id}`, `lists#${cup.id}`, "tournaments#admin"];
  const filled = () =>
    Promise.all(partitions.map(async (pk) => (await cup.table.all(ANY_RECORD, pk)).length > 0));
  expect(await filled()).toEqual([true, true, true, true]);
  expect([await cup.status("DELETE", "", admin), await cup.status("GET", "/entries")]).toEqual([204, 404]);
  await cup.settle();
  expect(await filled()).toEqual([false, false, false, false]);
});

describe("a sealed list", async () => {
  const SECRETS = /Mudlarks|SECRETBAND|secretband|7777|Whisper/;
  const stack = await stacks.stack();
  const [author, organiser] = [await stack.addPublisher("author"), await stack.addPublisher("organiser")];
  const settings = {
    units: unit("spears") + unit("secretband", costs(0, 7777)),
    validator: "twNotice(twArmy.name)",
  };
  await stack.publish(settings, author);
  await stack.addWebhook({ events: ["entry.received", "entry.judged", "ruleset.published"] });
  const cup = await tournamentOn(stack, { players: ["Whisper"] }, organiser);
  const body = JSON.stringify({ name: "Mudlarks", ruleset: { uid: "game" }, units: [{ uid: "secretband" }] });
  const [own, other] = [await cup.enter("Ann", body), await cup.enter("Bob")];
  await cup.settle();
  await stack.call("PUT", `${cup.path}/entries/${own.id}/acceptance`, {
    key: organiser,
    json: { note: "Mudlarks may play" },
  });
  const bodyOfReply = async (response) => {
    const bytes = Buffer.from(await response.arrayBuffer());
    return response.headers.get("content-type") === "application/pdf"
      ? (await pdfPages(bytes)).join()
      : bytes.toString();
  };

  test.each(
    firstOf(1, [
      ["a stranger", undefined],
      ["another player", other.token],
      ["another publisher", author],
    ]),
  )("is on no route for %s, who can change nothing of it", async (_who, key) => {
    const before = await cup.entries();
    let walked = 0;
    for (const [path, methods] of Object.entries((await stack.call("GET", "/openapi.json")).paths)) {
      // The ruleset's own pages name its units, and files take no id.
      if (!path.includes("{id}") && !/^\/(v1\/)?tournaments|^\/v1\/(links|store)/.test(path)) continue;
      for (const method of Object.keys(methods))
        for (const query of [
          "",
          ...["csv", "pdf", "cards", "twa", "html"].map((format) => `?format=${format}`),
          "?publisher=organiser",
          "?player=Ann",
        ]) {
          const target = path.replace("{id}", cup.id).replace(/\{\w+\}/g, own.id) + query;
          const sent = method === "get" ? undefined : path.endsWith("acceptance") ? '{"note":"x"}' : body;
          const response = await stack.request(method.toUpperCase(), target, { key, body: sent });
          expect(await bodyOfReply(response), `${method} ${target}`).not.toMatch(SECRETS);
          if (path.includes("{id}")) expect(response.headers.get("cache-control"), target).toBe("no-store");
          walked++;
        }
    }
    expect([await cup.entries(), walked > 100]).toEqual([before, true]);
  });

  test("is printed and pictured for its player alone, under the tournament's verdict", async () => {
    const ask = (format, key) =>
      stack.request("GET", `${cup.path}/entries/${own.id}?format=${format}`, { key });
    for (const format of ["pdf", "cards"])
      expect(await bodyOfReply(await ask(format, own.token))).toMatch(
        /Ann: Mudlarks.*Not valid.*Mudlarks may play.*SECRETBAND/s,
      );
    expect([(await ask("png", own.token)).status, (await ask("png", other.token)).status]).toEqual([
      200, 403,
    ]);
  });

  test("is in no webhook, short link, log or author's report", async () => {
    const { report } = await stack.publish({ ...settings, revision: 2, name: "Again" }, author);
    expect(report.impact).toMatchObject({ total: 0 });
    expect(stack.queuedJobs().length).toBeGreaterThan(2);
    expect(JSON.stringify([stack.queuedJobs(), stack.logs, report.impact])).not.toMatch(SECRETS);
  });

  test("is shown to its player and the organiser, and after the reveal to all, each list on its own page", async () => {
    const shown = async (path, key?) => bodyOfReply(await stack.request("GET", path, { key }));
    for (const key of [own.token, organiser])
      expect(await shown(`${cup.path}/entries`, key)).toMatch(SECRETS);
    await stack.call("POST", `${cup.path}/reveal`, { key: organiser });
    for (const path of [`/t/${cup.id}/lists`, `${cup.path}/entries`, `${cup.path}/entries?format=csv`])
      expect(await shown(path)).toMatch(/SECRETBAND/);
    const pages = await pdfPages(
      Buffer.from(await (await stack.request("GET", `${cup.path}/entries?format=pdf`)).arrayBuffer()),
    );
    expect(pages).toEqual([
      expect.stringMatching(/^Ann.*Not valid.*Mudlarks may play.*SECRETBAND/s),
      expect.stringMatching(/^Bob.*Valid.*SPEARS/s),
    ]);
  });
});

test("an acceptance outlasts judging again, but not a change of the rules, even one that is taken back", async () => {
  const cup = await started();
  const { id } = await cup.enter("Ann", listOf(20));
  await cup.call("PUT", `${cup.path}/entries/${id}/acceptance`, { ...admin, json: { note: "As agreed" } });
  const notes = [];
  for (const change of [
    { rejudge: true },
    { name: "Plate" },
    { rejudge: true },
    { size: 90 },
    { size: 100 },
  ]) {
    await cup.change(change);
    notes.push((await cup.entries())[0].note);
  }
  expect(notes).toEqual(["As agreed", "As agreed", "As agreed", undefined, undefined]);
});

test("a request that was on time can be repeated after the deadline, but not with another list", async () => {
  const cup = await started();
  const send = (list) => cup.enter("Ann", list, { headers: { "idempotency-key": "a-long-random-key" } });
  const first = await send(listOf(2));
  await cup.call("POST", `${cup.path}/reveal`, admin);
  expect([await send(listOf(2)), (await send(listOf(3))).status]).toEqual([first, 409]);
});
