import { adminKeySha256 } from "./admin-key.ts";
import { createAlarms } from "./alarms.ts";
import { createCdn } from "./cdn.ts";
import { createFunctions } from "./functions.ts";
import { createHttpApi, routeHttpApi } from "./http-api.ts";
import { connectPipeline } from "./pipeline.ts";
import { createQueues } from "./queues.ts";
import { createStorage } from "./storage.ts";

/** Creates one stage, and gives the outputs that `sst deploy` prints. */
export function createStack(): Record<string, $util.Output<string>> {
  const storage = createStorage();
  const queues = createQueues();

  // The functions need CloudFront's address and CloudFront needs the API's, so the API gets its routes last.
  const adminKeyHash = adminKeySha256();
  const httpApi = createHttpApi(adminKeyHash);
  const url = createCdn(httpApi, storage.assets, process.env.MUSTER_DOMAIN);
  const functions = createFunctions(storage, queues, { publicUrl: url, adminKeyHash });
  routeHttpApi(httpApi, functions);

  connectPipeline(storage.inbox, queues, functions);
  const alarmTopic = createAlarms(httpApi.api, queues, process.env.MUSTER_ALARM_EMAIL);

  return {
    url,
    inboxBucket: storage.inbox.name,
    ingestQueueArn: queues.ingest.arn,
    ingestQueueUrl: queues.ingest.url,
    stuckQueueArn: queues.stuck.arn,
    stuckQueueUrl: queues.stuck.url,
    webhookQueueArn: queues.webhooks.arn,
    webhookDeadLetterQueueArn: queues.webhookDeadLetters.arn,
    webhookDeadLetterQueueUrl: queues.webhookDeadLetters.url,
    judgeQueueArn: queues.judge.arn,
    judgeDeadLetterQueueArn: queues.judgeDeadLetters.arn,
    alarmTopicArn: alarmTopic.arn,
  };
}
