import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { LIMITS } from "#core/limits.ts";
import { S3Blobs } from "#functions/stores/s3-blobs.ts";
import { SqsQueue } from "#functions/stores/sqs-queue.ts";
import { scratchFolder } from "#test/scratch.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { blobsContract, postForm, queueContract } from "#test/store-contracts.ts";
import { createBucket, createQueue, startMinio, startMoto } from "./stand-ins.ts";

const scratch = scratchFolder();
const [minio, moto, stacks] = await Promise.all([startMinio(scratch.path), startMoto(), startStacks()]);
afterAll(async () => {
  minio.stop();
  moto.stop();
  await stacks.stop();
  scratch.remove();
});

await createBucket(minio.config, "inbox");
const blobs = new S3Blobs("inbox", minio.config);

describe("blobs in S3, against MinIO", () => {
  blobsContract(() => blobs);

  test("the form that the API signs takes a file at the limit on uploads, and not one byte more", async () => {
    const { call } = await stacks.stack({ inbox: blobs });
    const form = await call("POST", "/v1/uploads", { key: ADMIN_KEY, json: { filename: "large.twr" } });
    expect(await (await postForm(form, Buffer.alloc(LIMITS.uploadBytes + 1))).text()).toContain(
      "EntityTooLarge",
    );
    expect(await blobs.get(form.fields.key)).toBeUndefined();
    expect((await postForm(form, Buffer.alloc(LIMITS.uploadBytes))).status).toBe(204);
  });
});

describe("a queue in SQS, against moto", () => {
  queueContract(async (handler, onDeadLetter) => {
    const dead = await createQueue(moto.config, randomUUID());
    const queue = await createQueue(moto.config, randomUUID(), dead);
    let polling = true;
    const poller = (async () => {
      while (polling) {
        await queue.poll(handler);
        await dead.poll(({ Records }) => onDeadLetter(Records[0].body) && { batchItemFailures: [] });
        await sleep(50);
      }
    })();
    onTestFinished(() => {
      polling = false;
      return poller;
    });
    return new SqsQueue(queue.url, moto.config);
  });
});
