import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { afterAll, describe, expect, test, vi } from "vitest";
import { scratchFolder } from "#test/scratch.ts";
import { blobsContract, queueContract } from "#test/store-contracts.ts";
import { bucketRoutes } from "./blob-routes.ts";
import { DiskQueue } from "./disk-queue.ts";
import { FolderBlobs } from "./folder-blobs.ts";
import { Signer } from "./signer.ts";
import { Throttles } from "./throttles.ts";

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

test("a throttle admits its burst, and then its rate", () => {
  const throttles = new Throttles();
  const admitted = (route, now) =>
    Array.from({ length: 9 }).filter(() =>
      throttles.admits(route, { throttlingRateLimit: 2, throttlingBurstLimit: 5 }, now),
    ).length;
  expect([
    admitted("a", 0),
    admitted("a", 0),
    admitted("b", 0),
    admitted("a", 1000),
    admitted("a", 60_000),
  ]).toEqual([5, 0, 5, 2, 5]);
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
