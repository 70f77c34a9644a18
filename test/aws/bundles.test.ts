// The functions as SST bundles them, each in its own process, against moto through the real SDK.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  PutBucketNotificationConfigurationCommand,
  PutObjectCommand,
  S3Client,
} from "@aws-sdk/client-s3";
import sharp from "sharp";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { checkPath } from "#cli/input.ts";
import { createTable } from "#cli/local/embedded-table.ts";
import { sha256 } from "#core/hash.ts";
import { encodeArmy, FORMAT_NAMES, pack } from "#core/index.ts";
import { zip } from "#test/archives.ts";
import { bundle, lambdaEnvironment, startFunction } from "#test/bundles.ts";
import { ROOT, run } from "#test/command.ts";
import { corpusFile, corpusPath } from "#test/corpus.ts";
import { gatewayEvent } from "#test/events.ts";
import { pdfPages } from "#test/pdf.ts";
import { startReceiver } from "#test/receiver.ts";
import { scratchFolder } from "#test/scratch.ts";
import { ADMIN_KEY, PUBLIC_URL } from "#test/stack.ts";
import { postForm } from "#test/store-contracts.ts";
import { FUNCTIONS } from "../../infra/functions.config.ts";
import { createBucket, createQueue, startMoto } from "./stand-ins.ts";

const scratch = scratchFolder();
const [moto, receiver] = await Promise.all([startMoto(), startReceiver()]);
const { config } = moto;
const s3 = new S3Client(config);

await Promise.all([createTable(config), createBucket(config, "inbox"), createBucket(config, "assets")]);
const deadLetters = await createQueue(config, "dead-letters");
const [uploads, webhooks] = [
  await createQueue(config, "ingest", deadLetters),
  await createQueue(config, "webhooks"),
];
const judging = await createQueue(config, "judge");
const notification = {
  QueueArn: uploads.arn,
  Events: ["s3:ObjectCreated:*"],
  Filter: { Key: { FilterRules: [{ Name: "prefix", Value: "inbox/" }] } },
};
await s3.send(
  new PutBucketNotificationConfigurationCommand({
    Bucket: "inbox",
    NotificationConfiguration: { QueueConfigurations: [notification] },
  }),
);

const settings = {
  MUSTER_TABLE: "muster",
  MUSTER_INBOX_BUCKET: "inbox",
  MUSTER_ASSETS_BUCKET: "assets",
  MUSTER_INGEST_QUEUE: uploads.url,
  MUSTER_WEBHOOK_QUEUE: webhooks.url,
  MUSTER_JUDGE_QUEUE: judging.url,
  MUSTER_PUBLIC_URL: PUBLIC_URL,
  MUSTER_ADMIN_KEY_SHA256: sha256(ADMIN_KEY),
  MUSTER_ALLOW_PRIVATE_TARGETS: "true",
};
const [bundles, functions] = [{}, {}];
for (const name of Object.keys(FUNCTIONS)) {
  bundles[name] = await bundle(name, scratch.path);
  functions[name] = await startFunction(
    bundles[name].path,
    lambdaEnvironment(name, config.endpoint, settings),
  );
}
afterAll(() => {
  for (const running of [moto, receiver, ...Object.values(functions)]) running.stop();
  scratch.remove();
});

async function api(method, path, json?, key = ADMIN_KEY) {
  const { body } = await functions.api.invoke(
    gatewayEvent(method, path, {
      body: json && JSON.stringify(json),
      headers: { authorization: `Bearer ${key}` },
    }),
  );
  return JSON.parse(body);
}

const { key } = await api("POST", "/v1/publishers", { name: "ann" });
const { secret } = await api("POST", "/v1/webhooks", { url: receiver.url }, key);
const example = async (name) => pack((await checkPath(join(ROOT, "examples", name))).contents);
const army = readFileSync(join(ROOT, "examples/armies/valid.twa"));

const widthOf = async ({ body }) => (await sharp(Buffer.from(body, "base64")).metadata()).width;

/** Feeds the queues to their functions until the publisher hears of a file. */
function hear(filename, type, ingest = functions.ingest.invoke) {
  const poll = async () => {
    await uploads.poll(ingest);
    await deadLetters.poll(functions["dead-letter"].invoke);
    await webhooks.poll(functions.deliver.invoke);
    const events = receiver.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
    return events.find((event) => event.data.filename === filename && event.type === type);
  };
  return vi.waitUntil(poll, { timeout: 90_000, interval: 100 });
}

test("this is the Node that Lambda runs", () => {
  expect(process.version).toMatch(/^v24\./);
});

test("as on Lambda, a function cannot require an ES module", async () => {
  const path = scratch.write("probe.mjs", "export const handler = () => process.features.require_module;");
  const probe = await startFunction(path, {});
  onTestFinished(probe.stop);
  expect(await probe.invoke({})).toBe(false);
});

test("PutObject, notification, SQS, ingest, DynamoDB and webhook; then a render from API Gateway", async () => {
  const filename = "Żółw + salt marsh.twr";
  await s3.send(
    new PutObjectCommand({ Bucket: "inbox", Key: `inbox/ann/${filename}`, Body: await example("ruleset") }),
  );
  const { data } = await hear(filename, "ruleset.published");
  const { status, report } = await api("GET", `/v1/uploads/${data.uploadId}`);
  expect([status, report.manifest.counts.units]).toEqual(["published", 9]);
  expect(
    (await s3.send(new GetObjectCommand({ Bucket: "assets", Key: report.manifest.thumbnails[0].path })))
      .ContentType,
  ).toBe("image/jpeg");

  const render = (query) =>
    functions.render.invoke(gatewayEvent("GET", `/v1/armies/render?twa=${encodeArmy(army)}${query}`));
  expect(await render("")).toMatchObject({ statusCode: 200, body: expect.stringContaining("<b>497.5</b>") });
  for (const query of ["&format=pdf", "&format=cards", "&format=pdf&display=Cards"]) {
    expect((await pdfPages(Buffer.from((await render(query)).body, "base64")))[0]).toContain("Tide Warden");
  }
  const name = "北の守備隊 战锤 수비대";
  const renamed = encodeArmy(Buffer.from(army.toString().replace("The Sea Wall Watch", name)));
  const { body } = await functions.render.invoke(
    gatewayEvent("GET", `/v1/armies/render?format=pdf&twa=${renamed}`),
  );
  expect((await pdfPages(Buffer.from(body, "base64")))[0]).toContain(name);
  const picture = await functions.render.invoke(
    gatewayEvent("GET", `/v1/armies/render?format=png&twa=${renamed}`),
  );
  expect(await widthOf(picture)).toBe(1200);
  const batch = await functions.render.invoke(
    gatewayEvent("POST", "/v1/armies/batch", { body: zip({ "a.twa": army }) }),
  );
  expect(JSON.parse(batch.body).items).toMatchObject([{ valid: true }]);

  expect(functions.ingest.output()).toMatch(
    new RegExp(`"message":"Upload published".*"uploadId":"${data.uploadId}"`),
  );
  expect(functions.ingest.output()).toContain('"UploadPublished":1');
  for (const { output } of Object.values(functions))
    for (const hidden of [key, secret, ADMIN_KEY]) expect(output()).not.toContain(hidden);
});

test("a box goes in through a presigned form, and its page and the pages' script come out", async () => {
  await postForm(await api("POST", "/v1/uploads", { filename: "box.zip" }, key), await example("box"));
  await hear("box.zip", "box.published");
  for (const path of [
    "/boxes/18Marsh/EX01",
    "/v1/boxes/18Marsh/EX01/download",
    "/assets/home.js",
    "/build/saltmarsh-skirmish",
    "/assets/build.js",
    "/assets/lua.wasm",
    "/sw.js",
    "/manifest.webmanifest",
    "/docs/api",
  ]) {
    expect((await functions.api.invoke(gatewayEvent("GET", path))).statusCode, path).toBe(200);
  }
});

test("a tournament's lists are judged by the worker, told of, and printed", async () => {
  await api("POST", "/v1/webhooks", { url: receiver.url, events: ["entry.judged"] });
  const terms = { name: "Cup", ruleset: "saltmarsh-skirmish", size: 500, closesAt: "2099-01-01T00:00:00Z" };
  const path = `/v1/tournaments/${(await api("POST", "/v1/tournaments", terms, key)).id}`;
  const enter = async (player, body) =>
    JSON.parse(
      (await functions.api.invoke(gatewayEvent("POST", `${path}/entries?player=${player}`, { body }))).body,
    );
  const { id, token } = await enter("Ann", army);
  await enter("%E5%8C%97", readFileSync(join(ROOT, "examples/armies/invalid.twa")));
  expect((await enter("ann", army)).status).toBe(409);
  await vi.waitUntil(
    async () => {
      await judging.poll(functions.judge.invoke);
      await webhooks.poll(functions.deliver.invoke);
      return receiver.requests.filter(({ body }) => body.includes("entry.judged")).length >= 2;
    },
    { timeout: 90_000, interval: 100 },
  );
  receiver.requests.length = 0;
  await api("POST", `${path}/reveal`, undefined, key);
  const { body } = await functions.api.invoke(gatewayEvent("GET", `${path}/entries?format=pdf`));
  const pages = (await pdfPages(Buffer.from(body, "base64"))).join("\f");
  expect(pages).toMatch(/^Ann\s+Valid.*Tide Warden.*\f北\s+Not valid/s);
  expect(
    await widthOf(await functions.api.invoke(gatewayEvent("GET", `${path}/entries/${id}?format=png`))),
  ).toBe(1200);
  expect(functions.api.output() + functions.judge.output()).not.toContain(token);
});

describe("with real files", () => {
  const { twa, points } = JSON.parse(corpusFile("armies/example.jsonl").toString().split("\n")[4]);
  const UNIT = "Mage";

  async function publish(filename, bytes, type) {
    await postForm(await api("POST", "/v1/uploads", { filename }, key), bytes);
    const { data } = await hear(filename, type);
    return (await api("GET", `/v1/uploads/${data.uploadId}`)).report.manifest;
  }

  async function publishFolder(filename, folder) {
    const { bytes } = await run("tar", ["czf", "-", "-C", folder, "."]);
    return publish(filename, bytes, "ruleset.published");
  }

  async function render(query) {
    const path = `/v1/armies/render?twa=${encodeArmy(Buffer.from(twa))}&${query}`;
    const { statusCode, body, isBase64Encoded } = await functions.render.invoke(gatewayEvent("GET", path));
    expect(statusCode, body).toBe(200);
    const bytes = Buffer.from(body, isBase64Encoded ? "base64" : "utf8");
    return /format=(pdf|cards)/.test(query) ? (await pdfPages(bytes)).join("\n") : bytes.toString();
  }

  beforeAll(() => publishFolder("real.twr", corpusPath("rulesets/example")));

  test("ArmyCalc's example ruleset and a published box get their thumbnails", async () => {
    const box = await publish(
      "1826.zip",
      corpusFile("boxes/published/board18-1826-REP02.zip"),
      "box.published",
    );
    const ruleset = await api("GET", "/v1/rulesets/ac_example_ruleset/1");
    expect([ruleset.counts.units, ruleset.thumbnails.length]).toEqual([13, 13]);
    expect([box.counts.tiles, box.thumbnails.length]).toEqual([135, 72]);
  });

  test.each(FORMAT_NAMES.filter((name) => name !== "png"))(
    "an army from ArmyCalc's editor comes out as %s",
    async (format) => {
      const output = await render(`format=${format}`);
      expect(output).toContain(format === "twa" ? "<uid>unit_mage</uid>" : UNIT);
      if (format !== "twa") expect(output.replaceAll(",", "")).toContain(String(points));
    },
  );

  test("and as a display script's PDF, once a revision has such a script", async () => {
    const info = corpusFile("rulesets/example/info.xml")
      .toString()
      .replace("<revision>1<", "<revision>2<")
      .replace("<displays>", "<displays><file><name>Roll</name><path>roll.lua</path></file>");
    const { files } = (await checkPath(corpusPath("rulesets/example"))).contents;
    const folder = scratch.writeAll("with-display", {
      ...Object.fromEntries(files),
      "info.xml": info,
      "roll.lua":
        'for _, unit in twArmy.units() do twPrint("<p>Żołnierz: <b>" .. unit.name .. "</b></p>") end',
    });
    await publishFolder("with-display.twr", folder);
    expect(await render("format=pdf&revision=2&display=Roll")).toContain(`Żołnierz: ${UNIT}`);
  });
});

test("an object whose version is deleted before it is read is rejected", async () => {
  const object = { Bucket: "inbox", Key: "inbox/ann/gone.twr" };
  const { VersionId } = await s3.send(new PutObjectCommand({ ...object, Body: "any" }));
  await s3.send(new DeleteObjectCommand({ ...object, VersionId }));
  expect((await hear("gone.twr", "upload.rejected")).data.findings).toMatchObject([{ code: "upload.gone" }]);
});

test("a message that keeps failing becomes failed, a webhook and the alarm's metric; a retry then concludes it", async () => {
  await s3.send(new PutObjectCommand({ Bucket: "inbox", Key: "inbox/ann/unlucky.twr", Body: "any" }));
  const { data } = await hear("unlucky.twr", "upload.failed", async () => ({ batchItemFailures: [{}] }));
  expect(functions["dead-letter"].output()).toMatch(
    /"Dimensions":\[\["service"\]\].*"service":"dead-letter".*"UploadFailed":1/,
  );
  await api("POST", `/v1/uploads/${data.uploadId}/retry`, undefined, key);
  expect((await hear("unlucky.twr", "upload.rejected")).data.uploadId).toBe(data.uploadId);
});

/** The sources and the external packages that a bundle loads at its start, or else at any time. */
function loadedBy(name, atStart) {
  const { outputs } = bundles[name].metafile;
  const chunks = new Set([Object.keys(outputs).find((path) => path.endsWith("/bundle.mjs"))]);
  const imports = (chunk) =>
    outputs[chunk]?.imports.filter(({ kind }) => !atStart || kind !== "dynamic-import") ?? [];
  for (const chunk of chunks) for (const { path } of imports(chunk)) chunks.add(path);
  return [...chunks].flatMap((chunk) => Object.keys(outputs[chunk]?.inputs ?? { [chunk]: true })).join("\n");
}

test("render starts without the PDF code or the sanitiser, and neither it nor api with sharp; api has no Lua", () => {
  expect(loadedBy("render", false)).toMatch(/pdfmake/);
  expect(loadedBy("render", true)).not.toMatch(/pdf|hast|postcss|yauzl|zod|@aws-sdk\/client/);
  for (const name of ["render", "api"]) expect(loadedBy(name, true)).not.toMatch(/^sharp/m);
  expect(loadedBy("api", false)).not.toMatch(/wasmoon|src\/lua\/(?!literal)/m);
});
