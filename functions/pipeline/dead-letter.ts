import { faultOf, unreadReport } from "#core/host/reports.ts";
import type { QueueHandler } from "../runtime/consume.ts";
import { getJson } from "../stores/assets.ts";
import { concludeUploads, type PipelineServices } from "./conclude.ts";

/** Consumes the messages that ingest gave up on, so that their publishers still hear. */
export function createDeadLetterHandler(services: PipelineServices): QueueHandler {
  return concludeUploads(services, async ({ id, status, filename, committing }) => {
    if (status !== "pending") return undefined;
    if (committing && (await services.catalogue.revision(committing.address))?.uploadId === id)
      return { status: "published", report: await getJson(services.assets, "reports", committing.report) };
    return { status: "failed", report: unreadReport(filename, faultOf("upload.failed", {})) };
  });
}
