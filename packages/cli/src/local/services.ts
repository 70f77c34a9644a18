import { join } from "node:path";
import { sha256 } from "#core/host/basics.ts";
import type { NewObject } from "#functions/pipeline/s3-event.ts";
import { arrivalMessage } from "#functions/pipeline/s3-event.ts";
import type { ApiServices } from "#functions/runtime/services.ts";
import { signedTable } from "#functions/stores/signed-stores.ts";
import { createStores } from "#functions/stores/stores.ts";
import { consoleTelemetry } from "./console-telemetry.ts";
import { DiskQueue } from "./disk-queue.ts";
import { FolderBlobs } from "./folder-blobs.ts";
import { Signer } from "./signer.ts";
import { TABLE_NAME, type TableAccess } from "./table-access.ts";

/** Plain data, from which every thread makes services of its own. */
export interface LocalSettings {
  readonly data: string;
  readonly table: TableAccess;
  readonly publicUrl: string;
  readonly adminKey: string;
  readonly allowLoopback: boolean;
}

export interface LocalServices extends ApiServices {
  readonly inbox: FolderBlobs;
  readonly assets: FolderBlobs;
  readonly ingestQueue: DiskQueue;
  readonly deadLetterQueue: DiskQueue;
  readonly webhookQueue: DiskQueue;
  readonly judgeQueue: DiskQueue;
  /** The inbox bucket's notification. */
  readonly notify: (object: NewObject) => Promise<void>;
}

export function localServices({
  data,
  table,
  publicUrl,
  adminKey,
  allowLoopback,
}: LocalSettings): LocalServices {
  // The SDK would double the time that each thread takes to start.
  const account = {
    endpoint: table.endpoint,
    region: "us-east-1",
    credentials: { accessKeyId: table.keyId, secretAccessKey: "local" },
    timeoutMs: 60_000,
  };
  const signer = new Signer(adminKey);
  const bucket = (name: string, versioned: boolean): FolderBlobs =>
    new FolderBlobs({
      folder: join(data, "buckets", name),
      url: `${publicUrl}/buckets/${name}`,
      signer,
      versioned,
    });
  const queue = (name: string): DiskQueue => new DiskQueue(join(data, "queues", name));
  const [assets, ingestQueue] = [bucket("assets", false), queue("ingest")];
  return {
    ...createStores(signedTable(TABLE_NAME, account), assets),
    assets,
    inbox: bucket("inbox", true),
    ingestQueue,
    deadLetterQueue: queue("dead-letter"),
    webhookQueue: queue("webhooks"),
    judgeQueue: queue("judge"),
    notify: (object) => ingestQueue.send(arrivalMessage(object)),
    outbound: { allowLoopback },
    publicUrl,
    adminKeyHash: sha256(adminKey),
    // This code runs from dist/, beside what pages load.
    webFolder: new URL("web/", import.meta.url),
    telemetry: consoleTelemetry(),
  };
}
