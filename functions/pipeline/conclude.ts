import type { Report } from "#core/host/reports.ts";
import { consume, type QueueHandler } from "../runtime/consume.ts";
import type { Services } from "../runtime/services.ts";
import type { Metric } from "../runtime/telemetry.ts";
import { putJson } from "../stores/assets.ts";
import type { Queue } from "../stores/queue.ts";
import type { Arrival, Conclusion, Upload } from "../stores/uploads.ts";
import { announce } from "../webhooks/announce.ts";
import { uploadEvent } from "../webhooks/event.ts";
import { announceRevised } from "../webhooks/revisions.ts";
import { arrivalsIn } from "./s3-event.ts";

const METRICS: Record<Conclusion["status"], Metric> = {
  published: "UploadPublished",
  rejected: "UploadRejected",
  failed: "UploadFailed",
  checked: "UploadChecked",
};

export interface PipelineServices extends Services {
  readonly webhookQueue: Queue;
}

export interface Decision {
  readonly status: Conclusion["status"];
  readonly report: Report;
  readonly picturesUntil?: string;
}

/** Reaches a verdict on an upload, or gives nothing to leave it as it stands. */
export type Decide = (upload: Upload, arrival: Arrival) => Promise<Decision | undefined>;

/**
 * Takes each upload that a message tells of to a final status and a webhook. Every step can be repeated, and
 * the message is acknowledged only after the last, so a crash anywhere is made good by its redelivery.
 */
export function concludeUploads(services: PipelineServices, decide: Decide): QueueHandler {
  return consume(services.telemetry, async (body) => {
    for (const arrival of arrivalsIn(body)) {
      const upload = await services.uploads.receive(arrival);
      try {
        const verdict = await decide(upload, arrival);
        const { publisher, event } = verdict ? await record(services, upload, verdict) : upload;
        if (!event) continue;
        await announce(services, publisher, event);
        await announceRevised(services, event);
      } catch (error) {
        services.telemetry.error("An upload was not concluded", error, { uploadId: upload.id });
        throw error;
      }
    }
  });
}

async function record(
  { assets, uploads, publicUrl, telemetry }: PipelineServices,
  upload: Upload,
  { status, report, picturesUntil }: Decision,
): Promise<Upload> {
  const ending =
    upload.dryRun || status === "checked"
      ? { finishedAt: new Date().toISOString() }
      : { event: uploadEvent(upload, status, report, publicUrl) };
  const concluded = await uploads.conclude(upload, {
    status,
    report: await putJson(assets, "reports", report),
    picturesUntil,
    ...ending,
  });
  telemetry.info(`Upload ${concluded.status}`, {
    uploadId: upload.id,
    publisher: upload.publisher,
    filename: upload.filename,
    kind: report.kind,
  });
  if (concluded.status === status) telemetry.count(METRICS[status]);
  return concluded;
}
