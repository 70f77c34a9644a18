import type { FunctionName } from "./functions.config.ts";
import { metricsNamespace } from "./names.ts";
import type { Queues } from "./queues.ts";
import type { Storage } from "./storage.ts";

export type Environment = Record<string, $util.Input<string>>;

export interface Settings {
  readonly publicUrl: $util.Output<string>;
  readonly adminKeyHash: $util.Output<string>;
}

/** Plain variables and not SST's `Resource`, so that the same bundles run without SST. */
export function environmentByFunction(
  { table, inbox, assets }: Storage,
  queues: Queues,
  { publicUrl, adminKeyHash }: Settings,
): Record<FunctionName, Environment> {
  const common: Environment = {
    MUSTER_TABLE: table.name,
    MUSTER_ASSETS_BUCKET: assets.name,
    MUSTER_PUBLIC_URL: publicUrl,
    POWERTOOLS_METRICS_NAMESPACE: metricsNamespace(),
  };
  const notifying: Environment = { ...common, MUSTER_WEBHOOK_QUEUE: queues.webhooks.url };
  const uploading: Environment = { ...notifying, MUSTER_INBOX_BUCKET: inbox.name };
  const judging: Environment = { MUSTER_JUDGE_QUEUE: queues.judge.url };
  return {
    api: {
      ...uploading,
      ...judging,
      MUSTER_INGEST_QUEUE: queues.ingest.url,
      MUSTER_ADMIN_KEY_SHA256: adminKeyHash,
    },
    render: common,
    ingest: uploading,
    "dead-letter": uploading,
    judge: { ...notifying, ...judging },
    deliver: notifying,
  };
}
