import type { SQSHandler } from "aws-lambda";
import { createDeadLetterHandler } from "./pipeline/dead-letter.ts";
import { awsReading } from "./runtime/aws-reading.ts";
import { setting } from "./runtime/environment.ts";
import { SqsQueue } from "./stores/sqs-queue.ts";

export const handler: SQSHandler = createDeadLetterHandler({
  ...awsReading(),
  webhookQueue: new SqsQueue(setting("WEBHOOK_QUEUE")),
});
