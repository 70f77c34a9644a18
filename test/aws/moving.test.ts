import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import pLimit from "p-limit";
import { expect, onTestFinished, test } from "vitest";
import { createTable } from "#cli/local/embedded-table.ts";
import { sha256 } from "#core/hash.ts";
import { gatewayRouteOf } from "#functions/contract/gateway.ts";
import { S3Blobs } from "#functions/stores/s3-blobs.ts";
import { bundle, lambdaEnvironment, startFunction } from "#test/bundles.ts";
import { muster, ROOT, serve } from "#test/command.ts";
import { gatewayEvent } from "#test/events.ts";
import { answersOf, furnish } from "#test/moving.ts";
import { scratchFolder } from "#test/scratch.ts";
import { ADMIN_KEY, PUBLIC_URL } from "#test/stack.ts";
import { untilTestEnds } from "#test/until-end.ts";
import { createBucket, createQueue, startMoto } from "./stand-ins.ts";

/** The bundles of api and render on moto, behind a port that stands in for the gateway. */
async function startStage(folder) {
  const { config, stop } = await startMoto();
  onTestFinished(stop);
  await Promise.all([createTable(config), createBucket(config, "assets")]);
  const queue = (await createQueue(config, "any")).url;
  const settings = {
    MUSTER_TABLE: "muster",
    MUSTER_INBOX_BUCKET: "inbox",
    MUSTER_ASSETS_BUCKET: "assets",
    MUSTER_INGEST_QUEUE: queue,
    MUSTER_WEBHOOK_QUEUE: queue,
    MUSTER_JUDGE_QUEUE: queue,
    MUSTER_PUBLIC_URL: PUBLIC_URL,
    MUSTER_ADMIN_KEY_SHA256: sha256(ADMIN_KEY),
  };
  const functions = {};
  for (const name of ["api", "render"]) {
    functions[name] = await startFunction(
      (await bundle(name, folder)).path,
      lambdaEnvironment(name, config.endpoint, settings),
    );
    onTestFinished(functions[name].stop);
  }
  const inTurn = pLimit(1);
  const gateway = createServer(async (request, response) => {
    const { method, url, headers } = request;
    // CloudFront answers these from the bucket.
    if (url.startsWith("/media/")) {
      const signed = await new S3Blobs("assets", config).signDownload(url.slice(1), {});
      return response.writeHead(302, { location: signed }).end();
    }
    const event = gatewayEvent(method, url, {
      headers,
      body: method === "GET" ? undefined : await buffer(request),
    });
    const reply = await inTurn(() => functions[gatewayRouteOf(method, event.rawPath).target].invoke(event));
    expect(Math.max(JSON.stringify(event).length, JSON.stringify(reply).length)).toBeLessThan(6 * 2 ** 20);
    response
      .writeHead(reply.statusCode, reply.headers)
      .end(Buffer.from(reply.body, reply.isBase64Encoded ? "base64" : "utf8"));
  }).listen(0, "127.0.0.1");
  await once(gateway, "listening");
  onTestFinished(() => gateway.close());
  return { url: `http://127.0.0.1:${gateway.address().port}`, key: ADMIN_KEY };
}

test("from local mode to the bundles and back, every route that reads gives the same answer", async () => {
  const scratch = scratchFolder();
  onTestFinished(scratch.remove);
  const local = (name) => untilTestEnds(serve(join(scratch.path, name), ["--public-url", PUBLIC_URL]));
  const [first, stage, last] = await Promise.all([local("first"), startStage(scratch.path), local("last")]);
  const held = await furnish(first);
  const emberRoad = ["upload", join(ROOT, "examples/sheets"), "--api", first.url, "--key", first.key];
  expect(await muster(emberRoad)).toMatchObject({ status: 0 });
  const expected = await answersOf(first, held);
  expect(Object.entries(expected).flatMap(([route, [status]]) => (status === 200 ? [] : route))).toEqual([
    "spent",
  ]);
  expect(Object.keys(expected).length).toBeGreaterThan(45);

  for (const [from, to] of [
    [first, stage],
    [stage, last],
  ]) {
    for (const [verb, { url, key }] of [
      ["export", from],
      ["import", to],
    ])
      expect(
        await muster([
          verb,
          join(scratch.path, `from-${new URL(from.url).port}.tar`),
          "--api",
          url,
          "--key",
          key,
        ]),
      ).toMatchObject({
        status: 0,
      });
    expect(await answersOf(to, held)).toEqual(expected);
  }
});
