import { LIMITS } from "#core/host/basics.ts";
import { checkFile } from "#core/host/files.ts";
import { type Fault, faultOf, unreadReport } from "#core/host/reports.ts";
import type { QueueHandler } from "../runtime/consume.ts";
import type { Blobs } from "../stores/blobs.ts";
import { ADMIN } from "../stores/publishers.ts";
import type { Arrival, Upload } from "../stores/uploads.ts";
import { concludeUploads, type Decision, type PipelineServices } from "./conclude.ts";
import { numberAndPublish } from "./numbering.ts";
import { putTrialPictures } from "./trial-pictures.ts";

export interface IngestServices extends PipelineServices {
  readonly inbox: Blobs;
}

export function createIngestHandler(services: IngestServices): QueueHandler {
  return concludeUploads(services, async (upload, arrival) =>
    upload.status === "pending" || upload.status === "failed" ? ingest(services, upload, arrival) : undefined,
  );
}

async function ingest(
  services: IngestServices,
  upload: Upload,
  { key, size, time, versionId }: Arrival,
): Promise<Decision> {
  const { publishers, inbox } = services;
  const unread = (fault: Fault): Decision => ({
    status: "rejected",
    report: unreadReport(upload.filename, fault),
  });
  const publisher = await publishers.get(upload.publisher);
  if (!publisher && upload.publisher !== ADMIN)
    return unread(faultOf("upload.unknown-publisher", { publisher: upload.publisher }));
  // Whoever posts to a form knows only the id that came with it, and that has its own file.
  if (upload.formOf) return unread(faultOf("upload.form-used", { upload: upload.formOf }));
  // A signed form cannot be called back, so what comes through it after its key is withdrawn is turned away here.
  const withdrawnAt = publisher?.keyWithdrawnAt;
  if (
    withdrawnAt &&
    upload.signedAt &&
    upload.signedAt < withdrawnAt &&
    Date.parse(withdrawnAt) < Date.parse(time)
  ) {
    return unread(faultOf("upload.key-withdrawn", {}));
  }
  if (size > LIMITS.uploadBytes) return unread(faultOf("archive.too-large", { cause: "file", bytes: size }));
  const bytes = await inbox.get(key, versionId);
  if (!bytes) return unread(faultOf("upload.gone", {}));

  const { report, contents } = await checkFile(upload.filename, bytes);
  if (!contents) return { status: "rejected", report };
  const outcome = await numberAndPublish(services, {
    upload,
    bytes: contents.original ?? bytes,
    given: bytes,
    contents,
    report,
  });
  services.rulesets.forgetLists();
  const status = !outcome.valid ? "rejected" : upload.dryRun ? "checked" : "published";
  return status === "published"
    ? { status, report: outcome }
    : { status, report: outcome, picturesUntil: await putTrialPictures(services, upload, contents) };
}
