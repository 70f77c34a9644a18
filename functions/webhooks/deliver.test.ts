import { Webhook } from "standardwebhooks";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { VERSION } from "#core/version.ts";
import { sqsEvent } from "#test/events.ts";
import { startReceiver } from "#test/receiver.ts";
import { unit } from "#test/rulesets.ts";
import { ADMIN_KEY, PUBLIC_URL, startStacks } from "#test/stack.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { createDeliverHandler } from "./deliver.ts";

const stacks = await startStacks();
afterAll(stacks.stop);

const replying =
  (status, headers = {}, body = "") =>
  (_request, response) =>
    response.writeHead(status, headers).end(body);

/** A stack with one webhook, and a queue whose delays move a clock and take no time. */
async function setUp(answer?, subscription = {}) {
  const [stack, receiver] = [await stacks.stack(), await startReceiver(answer)];
  onTestFinished(receiver.stop);
  const webhook = await stack.addWebhook({ url: receiver.url, ...subscription });
  let skipped = 0;
  const handler = createDeliverHandler({ ...stack.services, clock: () => Date.now() + skipped });
  const { messages } = stack.services.webhookQueue;
  return {
    ...stack,
    receiver,
    webhook,
    handler,
    messages,
    admin: (method, path) => stack.call(method, `/v1/webhooks/${webhook.id}${path}`, { key: ADMIN_KEY }),
    async drain() {
      for (let message = messages.shift(); message; message = messages.shift()) {
        expect(message.delaySeconds).toBeLessThanOrEqual(900);
        skipped += message.delaySeconds * 1000;
        expect(await handler(sqsEvent(message.body))).toEqual({ batchItemFailures: [] });
      }
    },
  };
}

const waitsOf = ({ requests }) =>
  requests
    .slice(1)
    .map(({ headers }, index) => headers["webhook-timestamp"] - requests[index].headers["webhook-timestamp"]);

test("the body carries the verdict, and Standard Webhooks' own library verifies it", async () => {
  const { publish, drain, receiver, webhook, logs } = await setUp();
  const { id } = await publish({ units: unit("a") + unit("a") });
  await drain();
  const [{ body, headers }] = receiver.requests;
  const event = new Webhook(webhook.secret).verify(body, headers);
  expect(SCHEMAS.UploadEvent.parse(event)).toEqual(event);
  expect(event).toMatchObject({
    type: "ruleset.rejected",
    data: {
      uploadId: id,
      valid: false,
      summary: { errors: 1 },
      counts: { units: 2 },
      findings: [{ code: "ruleset.duplicate-uid" }],
      reportUrl: `${PUBLIC_URL}/uploads/${id}`,
    },
  });
  expect(JSON.stringify(logs)).toContain(id);
  for (const secret of [webhook.secret, ADMIN_KEY, receiver.url])
    expect(JSON.stringify(logs)).not.toContain(secret);
});

test("publishers hear their own uploads, the admin hears all, and each only the types asked for", async () => {
  const stack = await stacks.stack();
  const [ann, bob] = [await stack.addPublisher("ann"), await stack.addPublisher("bob")];
  const hearing = [
    await stack.addWebhook({}, ann),
    await stack.addWebhook({ events: ["ruleset.published"] }),
  ];
  await stack.addWebhook({}, bob);
  await stack.addWebhook({ events: ["box.published"] }, ann);
  await stack.publish({}, ann);
  expect(stack.queuedJobs().map(({ endpoint }) => endpoint.id)).toEqual(hearing.map(({ id }) => id));
});

describe("retries", () => {
  test("go from about five seconds to more than a day under one id, and can then be sent again", async () => {
    let status = 500;
    const { publish, drain, receiver, admin, logs } = await setUp((_request, response) =>
      response.writeHead(status).end(),
    );
    await publish();
    await drain();
    const waits = waitsOf(receiver);
    expect(waits[0]).toBeGreaterThanOrEqual(5);
    expect(waits[0]).toBeLessThan(15);
    expect(waits.reduce((a, b) => a + b)).toBeGreaterThan(86_400);
    expect(logs).toContainEqual(["WebhookGaveUp"]);
    const [delivery] = (await admin("GET", "/deliveries")).items;
    expect(delivery).toMatchObject({
      status: "failed",
      attempts: 11,
      responseStatus: 500,
      type: "ruleset.published",
    });

    status = 200;
    await admin("POST", `/deliveries/${delivery.id}/resend`);
    await drain();
    expect((await admin("GET", "/deliveries")).items).toMatchObject([{ status: "delivered", attempts: 12 }]);
    expect(new Set(receiver.requests.map(({ headers, body }) => headers["webhook-id"] + body))).toEqual(
      new Set([delivery.id + receiver.requests[0].body]),
    );
  });

  test.each([
    ["Retry-After in seconds", () => replying(429, { "retry-after": "2000" })],
    [
      "Retry-After as a date",
      () => replying(503, { "retry-after": new Date(Date.now() + 2_010_000).toUTCString() }),
    ],
    ["Discord's retry_after", () => replying(429, {}, '{"retry_after": 2000.5}')],
  ])("honour %s", async (_, answer) => {
    const { publish, drain, receiver } = await setUp(answer());
    await publish();
    await drain();
    expect(waitsOf(receiver)[0]).toBeGreaterThanOrEqual(1999);
  });

  test("stop at a 410, which disables the webhook until it is enabled", async () => {
    const { publish, drain, receiver, admin, messages, call } = await setUp(replying(410));
    await publish();
    await drain();
    await publish({ revision: 2 });
    expect([receiver.requests.length, messages.length]).toEqual([1, 0]);
    expect((await call("GET", "/v1/webhooks", { key: ADMIN_KEY })).items).toMatchObject([{ enabled: false }]);
    await admin("POST", "/enable");
    await publish({ revision: 3 });
    expect(messages).toHaveLength(1);
  });

  test.each([
    ["slack", 404, 1, false],
    ["slack", 403, 1, false],
    ["slack", 410, 1, false],
    ["slack", 400, 1, true],
    ["slack", 429, 11, true],
    ["slack", 500, 11, true],
    ["discord", 404, 1, false],
    ["discord", 401, 1, false],
    ["discord", 400, 1, true],
    ["json", 404, 11, true],
    ["json", 400, 11, true],
  ])(
    "in the %s format, a %i gets %i attempts, and leaves enabled %s",
    async (format, status, attempts, enabled) => {
      const { publish, drain, receiver, admin, call, logs } = await setUp(replying(status), { format });
      await publish();
      await drain();
      expect(receiver.requests).toHaveLength(attempts);
      expect((await admin("GET", "/deliveries")).items).toMatchObject([
        { status: "failed", responseStatus: status },
      ]);
      expect((await call("GET", "/v1/webhooks", { key: ADMIN_KEY })).items).toMatchObject([{ enabled }]);
      expect(logs.some(([name]) => name === "WebhookGaveUp")).toBe(enabled);
    },
  );

  test("are not made for a repeated message, nor for a 200 whose body is cut short", async () => {
    const { publish, drain, receiver, messages } = await setUp((_request, response) =>
      response.writeHead(200, { "content-length": 10 }).write("ok", () => response.destroy()),
    );
    await publish();
    messages.push(messages[0]);
    await drain();
    expect(receiver.requests).toHaveLength(1);
  });
});

test("one slow receiver holds up no other", async () => {
  const held = [];
  const hold = (_request, response) => held.push(response);
  const { publish, addWebhook, handler, messages } = await setUp(hold);
  const other = await startReceiver(hold);
  onTestFinished(other.stop);
  await addWebhook({ url: other.url });
  await publish();
  const delivering = handler(sqsEvent(...messages.map(({ body }) => body)));
  await vi.waitFor(() => expect(held).toHaveLength(2), 10_000);
  for (const response of held) response.end();
  await delivering;
});

test("after a rotation both secrets verify a test event", async () => {
  const { drain, receiver, webhook, admin } = await setUp();
  const { secret } = await admin("POST", "/rotate");
  await admin("POST", "/test");
  await drain();
  const [{ body, headers }] = receiver.requests;
  expect(secret).not.toBe(webhook.secret);
  for (const key of [secret, webhook.secret])
    expect(SCHEMAS.TestEvent.parse(new Webhook(key).verify(body, headers)).data.webhookId).toBe(webhook.id);
});

describe("chat", () => {
  const loud = {
    name: `@everyone <!channel> <@1> **${"&".repeat(3000)}`.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
    units: unit(`${"*_".repeat(200)}`).repeat(40),
  };
  const posted = async (format) => {
    const { publish, drain, receiver } = await setUp(undefined, { format });
    await publish(loud);
    await drain();
    const [{ url, headers, body }] = receiver.requests;
    return { url, agent: headers["user-agent"], ...JSON.parse(body) };
  };

  test.each([
    ["discord", `DiscordBot (${PUBLIC_URL}, ${VERSION})`],
    ["slack", `Muster/${VERSION}`],
  ])("to %s the User-Agent is %s", async (format, agent) => {
    expect((await posted(format)).agent).toBe(agent);
  });

  test("Discord's message fits, and pings nobody", async () => {
    const { url, content, allowed_mentions } = await posted("discord");
    expect([url, allowed_mentions]).toEqual(["/?wait=true", { parse: [] }]);
    expect(content.length).toBeLessThanOrEqual(2000);
    expect(content).toMatch(/^Rejected: @\u200beveryone \\<!channel\\>[\s\S]*39 errors[\s\S]*\/uploads\//);
  });

  test("so does Slack's", async () => {
    const { text, blocks } = await posted("slack");
    expect(text).toMatch(/^Rejected: @\u200beveryone &lt;!channel&gt; &lt;@/);
    expect(blocks.map((block) => block.text.text.length < 3000)).toEqual([true, true]);
  });
});
