import type { Functions } from "./functions.ts";
import type { Queues } from "./queues.ts";

/** Keeps a burst of uploads from taking the account's Lambda concurrency from the API. The rest wait. */
const INGEST_CONCURRENCY: number = 5;

/** One message at a time, so that a slow upload or receiver holds up no other. */
const BATCH: sst.aws.QueueSubscriberArgs["batch"] = { size: 1, partialResponses: true };

/** Leads uploads from the inbox to ingest, and each queue to its consumer. */
export function connectPipeline(inbox: sst.aws.Bucket, queues: Queues, functions: Functions): void {
  notifyOfUploads(inbox, queues.ingest);

  // Given an ARN, `subscribe` adds no permissions of its own.
  queues.ingest.subscribe(functions.ingest.arn, {
    batch: BATCH,
    transform: { eventSourceMapping: { scalingConfig: { maximumConcurrency: INGEST_CONCURRENCY } } },
  });
  queues.ingestDeadLetters.subscribe(functions["dead-letter"].arn, { batch: BATCH });
  queues.webhooks.subscribe(functions.deliver.arn, { batch: BATCH });

  // deliver waits between attempts by sending to its own queue, a chain that Lambda would cut after 16 hops.
  new aws.lambda.FunctionRecursionConfig("DeliverRecursion", {
    functionName: functions.deliver.name,
    recursiveLoop: "Allow",
  });
}

/** SST's `notify` would let any bucket, topic or event rule in any account send to the queue. */
function notifyOfUploads(inbox: sst.aws.Bucket, queue: sst.aws.Queue): void {
  const { accountId } = aws.getCallerIdentityOutput();
  const policy = new aws.sqs.QueuePolicy("IngestQueuePolicy", {
    queueUrl: queue.url,
    policy: aws.iam.getPolicyDocumentOutput({
      statements: [
        {
          principals: [{ type: "Service", identifiers: ["s3.amazonaws.com"] }],
          actions: ["sqs:SendMessage"],
          resources: [queue.arn],
          conditions: [
            { test: "ArnEquals", variable: "aws:SourceArn", values: [inbox.arn] },
            // A bucket's ARN names no account, and a deleted bucket's name is anyone's to take.
            { test: "StringEquals", variable: "aws:SourceAccount", values: [accountId] },
          ],
        },
      ],
    }).json,
  });
  new aws.s3.BucketNotification(
    "InboxNotification",
    {
      bucket: inbox.name,
      queues: [{ queueArn: queue.arn, events: ["s3:ObjectCreated:*"], filterPrefix: "inbox/" }],
    },
    // S3 sends a test event as it saves the configuration, and refuses it if that fails.
    { dependsOn: policy },
  );
}
