import type { SQSHandler } from "aws-lambda";
import { createIngestHandler } from "./pipeline/ingest.ts";
import { awsReading } from "./runtime/aws-reading.ts";
import { setting } from "./runtime/environment.ts";
import { S3Blobs } from "./stores/s3-blobs.ts";
import { SqsQueue } from "./stores/sqs-queue.ts";

export const handler: SQSHandler = createIngestHandler({
  ...awsReading(),
  inbox: new S3Blobs(setting("INBOX_BUCKET")),
  webhookQueue: new SqsQueue(setting("WEBHOOK_QUEUE")),
});
