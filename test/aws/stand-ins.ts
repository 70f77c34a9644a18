import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { CreateBucketCommand, PutBucketVersioningCommand, S3Client } from "@aws-sdk/client-s3";
import {
  CreateQueueCommand,
  DeleteMessageCommand,
  ReceiveMessageCommand,
  SQSClient,
} from "@aws-sdk/client-sqs";
import { vi } from "vitest";
import { loopbackConfig } from "#cli/local/embedded-table.ts";
import { sqsEvent } from "#test/events.ts";

async function startServer(program, argumentsFor, healthPath, env = {}) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const child = spawn(program, argumentsFor(port), { stdio: "ignore", env: { ...process.env, ...env } });
  await once(child, "spawn");
  const config = loopbackConfig(`http://127.0.0.1:${port}`);
  await vi.waitUntil(
    () =>
      fetch(config.endpoint + healthPath).then(
        ({ ok }) => ok,
        () => false,
      ),
    { timeout: 120_000, interval: 200 },
  );
  return { config, stop: () => child.kill("SIGKILL") };
}

export const startMoto = () =>
  startServer("moto_server", (port) => ["-H", "127.0.0.1", "-p", String(port)], "/moto-api/");

export const startMinio = (folder) =>
  startServer(
    "minio",
    (port) => ["server", "--address", `127.0.0.1:${port}`, folder],
    "/minio/health/cluster",
    {
      MINIO_ROOT_USER: "local",
      MINIO_ROOT_PASSWORD: "local-secret",
      MINIO_UPDATE: "off",
      MINIO_BROWSER: "off",
      MINIO_CALLHOME_ENABLE: "off",
    },
  );

export async function createBucket(config, Bucket) {
  const s3 = new S3Client(config);
  await s3.send(new CreateBucketCommand({ Bucket }));
  await s3.send(new PutBucketVersioningCommand({ Bucket, VersioningConfiguration: { Status: "Enabled" } }));
}

/** A queue, with `poll` in the place of Lambda's event source mapping. */
export async function createQueue(config, QueueName, deadLetters?) {
  const sqs = new SQSClient({ ...config, useQueueUrlAsEndpoint: false });
  const redrive = deadLetters && {
    RedrivePolicy: JSON.stringify({ deadLetterTargetArn: deadLetters.arn, maxReceiveCount: 3 }),
  };
  const { QueueUrl } = await sqs.send(
    new CreateQueueCommand({ QueueName, Attributes: { VisibilityTimeout: "1", ...redrive } }),
  );
  return {
    url: QueueUrl,
    arn: `arn:aws:sqs:us-east-1:123456789012:${QueueName}`,
    async poll(handler) {
      const { Messages = [] } = await sqs.send(
        new ReceiveMessageCommand({ QueueUrl, MessageSystemAttributeNames: ["All"] }),
      );
      for (const { Body, Attributes, ReceiptHandle } of Messages) {
        const { batchItemFailures } = await handler({
          Records: [{ ...sqsEvent(Body).Records[0], attributes: Attributes }],
        });
        if (batchItemFailures.length === 0)
          await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
      }
    },
  };
}
