import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import pLimit from "p-limit";
import { afterAll, describe, expect, test, vi } from "vitest";
import { scratchFolder } from "#test/scratch.ts";
import { blobsContract, queueContract } from "#test/store-contracts.ts";
import { bucketRoutes } from "./blob-routes.ts";
import { Throttles, Turns } from "./callers.ts";
import { DiskQueue } from "./disk-queue.ts";
import { FolderBlobs } from "./folder-blobs.ts";
import { Signer } from "./signer.ts";

const scratch = scratchFolder();
const server = serve({
  fetch: (request) => bucketRoutes(blobs).fetch(request),
  port: 0,
  hostname: "127.0.0.1",
  overrideGlobalObjects: false,
});
await once(server, "listening");
const blobs = new FolderBlobs({
  folder: scratch.path,
  url: `http://127.0.0.1:${server.address().port}/`,
  signer: new Signer("secret"),
  versioned: true,
});
afterAll(() => {
  server.close();
  scratch.remove();
});

async function consume(folder, handler, onDeadLetter, more = {}) {
  const queue = new DiskQueue(join(scratch.path, folder));
  const deadLetters = { queue: { send: async (body) => onDeadLetter(body) }, afterReceives: 3 };
  await queue.consume({
    handler,
    concurrency: 2,
    retryMs: 10,
    deadLetters,
    onError: (error) => expect.unreachable(error),
    ...more,
  });
  return queue;
}

test("a throttle admits a minute's worth, and then its rate", () => {
  const throttles = new Throttles();
  const admitted = (key, now) =>
    Array.from({ length: 9 }).filter(() => throttles.admits(key, { perMinute: 6 }, now)).length;
  expect([
    admitted("a", 0),
    admitted("a", 0),
    admitted("b", 0),
    admitted("a", 20_000),
    admitted("a", 600_000),
  ]).toEqual([6, 0, 6, 2, 6]);
});

test("a caller waits behind only a few jobs of another, however many that has", async () => {
  const [turns, thread, order] = [new Turns(2), pLimit(1), []];
  const job = (caller) => turns.take(caller, () => thread(async () => void order.push(caller)));
  await Promise.all([...Array.from({ length: 50 }, () => job("flood")), job("player")]);
  expect([order.indexOf("player"), turns.inHand("flood")]).toEqual([2, 0]);
});

test("the blobs that expire are deleted in their time, and no others", async () => {
  const assets = new FolderBlobs({ folder: join(scratch.path, "expiring"), url: "", signer: new Signer("") });
  const keys = ["spill/a", "trials/b/media/c", "media/d"];
  for (const key of keys) await assets.put(key, Buffer.from(key));
  const leftAfter = async (days) => {
    await assets.expire(Date.now() + days * 86_400_000);
    return (await Promise.all(keys.map((key) => assets.get(key)))).filter(Boolean).length;
  };
  expect([await leftAfter(0.9), await leftAfter(1.1), await leftAfter(7.1)]).toEqual([3, 2, 1]);
});

describe("blobs in a folder", () => blobsContract(() => blobs));

describe("a queue on disk", () => {
  queueContract((handler, onDeadLetter) => consume(randomUUID(), handler, onDeadLetter));

  test("keeps its messages while nothing consumes it", async () => {
    await new DiskQueue(join(scratch.path, "kept")).send("waiting");
    const handler = vi.fn(async () => ({ batchItemFailures: [] }));
    await consume("kept", handler);
    await vi.waitFor(
      () =>
        expect(handler).toHaveBeenCalledWith({
          Records: [expect.objectContaining({ body: "waiting", eventSource: "aws:sqs" })],
        }),
      10_000,
    );
  });

  test("hastens what it is told to of what was left from before, and nothing that is sent later", async () => {
    const heard = [];
    const handler = async ({ Records: [{ body }] }) => {
      heard.push(body);
      return { batchItemFailures: [] };
    };
    for (const body of ["patient", "hasty"]) await new DiskQueue(join(scratch.path, "left")).send(body, 900);
    const queue = await consume("left", handler, undefined, { hastens: (body) => body.startsWith("hasty") });
    await queue.send("hasty, but new", 900);
    await queue.send("prompt");
    await vi.waitFor(() => expect(heard.toSorted()).toEqual(["hasty", "prompt"]), 10_000);
  });
});
