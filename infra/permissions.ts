import type { FunctionName } from "./functions.config.ts";
import type { Queues } from "./queues.ts";
import type { Storage } from "./storage.ts";

export type Permission = sst.aws.FunctionPermissionArgs;

const OF_TOURNAMENTS: readonly string[] = ["tournament#*", "tournaments#*", "entries#*", "lists#*"];

/** Written out because SST's `link` grants every action of a service. */
export function permissionsByFunction(
  { table, inbox, assets }: Storage,
  queues: Queues,
): Record<FunctionName, Permission[]> {
  return {
    api: [
      onTable(table, ["GetItem", "PutItem", "UpdateItem", "DeleteItem", "Query", "Scan"]),
      // A presigned request acts with the rights of its signer.
      onObjects(inbox, ["PutObject"], ["inbox"]),
      // Export reads every folder, import writes them, and both must tell an absent blob from a forbidden one.
      onObjects(
        assets,
        ["GetObject", "PutObject"],
        ["media", "rulesets", "manifests", "downloads", "reports", "spill"],
      ),
      { actions: ["s3:ListBucket"], resources: [assets.arn] },
      onObjects(assets, ["GetObject"], ["trials"]),
      onObjects(assets, ["DeleteObject"], ["media", "downloads", "spill", "trials"]),
      send(queues.ingest),
      send(queues.judge),
      send(queues.webhooks),
    ],
    // render runs strangers' scripts, so it writes nothing and cannot read keys or webhook secrets.
    render: [
      onPartitions(table, ["GetItem", "Query"], ["ruleset#*", "link#*"]),
      onObjects(assets, ["GetObject"], ["rulesets", "media"]),
    ],
    ingest: [
      onTable(table, ["GetItem", "PutItem", "UpdateItem", "Query"]),
      onObjects(inbox, ["GetObject", "GetObjectVersion"], ["inbox"]),
      // Without the right to list, S3 answers 403 for a deleted upload, which looks like our fault.
      { actions: ["s3:ListBucket", "s3:ListBucketVersions"], resources: [inbox.arn] },
      onObjects(assets, ["PutObject"], ["media", "rulesets", "manifests", "downloads", "reports", "trials"]),
      onObjects(assets, ["GetObject"], ["media", "rulesets", "manifests", "downloads", "reports"]),
      // For an upload that races with a purge.
      onPartitions(table, ["DeleteItem"], ["purged"]),
      onObjects(assets, ["DeleteObject"], ["media", "downloads"]),
      // Likewise for a lost blob, which is restored.
      { actions: ["s3:ListBucket"], resources: [assets.arn] },
      send(queues.webhooks),
      consume(queues.ingest),
    ],
    // judge runs strangers' scripts too, so it writes only what belongs to tournaments, and cannot read keys.
    judge: [
      onPartitions(table, ["GetItem", "Query"], ["ruleset#*", "webhooks#*", ...OF_TOURNAMENTS]),
      onPartitions(table, ["UpdateItem", "DeleteItem"], OF_TOURNAMENTS),
      onObjects(assets, ["GetObject"], ["rulesets"]),
      send(queues.judge),
      send(queues.webhooks),
      consume(queues.judge),
    ],
    "dead-letter": [
      onTable(table, ["GetItem", "PutItem", "UpdateItem", "Query"]),
      onObjects(assets, ["GetObject", "PutObject"], ["reports"]),
      send(queues.webhooks),
      consume(queues.ingestDeadLetters),
    ],
    deliver: [
      onTable(table, ["GetItem", "PutItem", "UpdateItem"]),
      send(queues.webhooks),
      consume(queues.webhooks),
    ],
  };
}

export function trustLambda(): $util.Output<string> {
  const principals = [{ type: "Service", identifiers: ["lambda.amazonaws.com"] }];
  return aws.iam.getPolicyDocumentOutput({ statements: [{ actions: ["sts:AssumeRole"], principals }] }).json;
}

export function writeLogs(group: aws.cloudwatch.LogGroup): Permission {
  return {
    actions: ["logs:CreateLogStream", "logs:PutLogEvents"],
    resources: [$interpolate`${group.arn}:*`],
  };
}

function onTable(table: sst.aws.Dynamo, actions: readonly string[]): Permission {
  return { actions: actions.map((action) => `dynamodb:${action}`), resources: [table.arn] };
}

function onPartitions(
  table: sst.aws.Dynamo,
  actions: readonly string[],
  patterns: readonly string[],
): Permission {
  return {
    ...onTable(table, actions),
    conditions: [
      { test: "ForAllValues:StringLike", variable: "dynamodb:LeadingKeys", values: [...patterns] },
    ],
  };
}

function onObjects(
  bucket: sst.aws.Bucket,
  actions: readonly string[],
  folders: readonly string[],
): Permission {
  return {
    actions: actions.map((action) => `s3:${action}`),
    resources: folders.map((folder) => $interpolate`${bucket.arn}/${folder}/*`),
  };
}

function send(queue: sst.aws.Queue): Permission {
  return { actions: ["sqs:SendMessage"], resources: [queue.arn] };
}

function consume(queue: sst.aws.Queue): Permission {
  return {
    actions: ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"],
    resources: [queue.arn],
  };
}
