import { mediaTypeOf } from "#core/host/models.ts";
import { subjectOf } from "#core/host/reports.ts";
import { BLOB_KEY } from "../contract/blob-keys.ts";
import { picturesOf } from "../contract/shelves.ts";
import { keyed, requireOwnerOrAdmin } from "../http/access.ts";
import { sendStored } from "../http/large.ts";
import { notFound, Problem } from "../http/problem.ts";
import { disposition, noContent } from "../http/responses.ts";
import { param, type Route } from "../http/route.ts";
import { purgeTrialPictures, TRIAL_BOX, trialKey } from "../pipeline/trial-pictures.ts";
import type { ApiServices } from "../runtime/services.ts";
import { soundAsset } from "../stores/assets.ts";
import { hasTrialPictures } from "../stores/uploads.ts";
import { reportOf, uploadIn } from "./uploads.ts";

const NOT_YOURS: string = "The upload is another publisher's.";

export const UPLOAD_PICTURE_ROUTES: readonly Route<ApiServices>[] = [
  keyed("publisher", {
    method: "GET",
    path: "/v1/uploads/{id}/media/{picture}",
    tag: "Uploads",
    summary: "A picture of a rejected upload or a dry run",
    description: "Its report gives the URL. It expires at the upload's `picturesUntil`.",
    fails: { 403: NOT_YOURS },
    returns: [{ mediaType: "image/*" }],
    async handle(c, services, caller) {
      const [upload, path] = [await uploadIn(c, services), `media/${param(c, "picture")}`];
      requireOwnerOrAdmin(caller, upload.publisher);
      const key = trialKey(upload, path);
      const bytes =
        BLOB_KEY.test(path) && hasTrialPictures(upload) && (await soundAsset(services.assets, key));
      if (!bytes) throw notFound("such picture. It may have expired");
      return sendStored(c, services.assets, key, bytes, { contentType: mediaTypeOf(path) });
    },
  }),
  keyed("publisher", {
    method: "GET",
    path: "/v1/uploads/{id}/download",
    tag: "Uploads",
    summary: "The packed box of a rejected upload or a dry run",
    description:
      "It has the faults that its report lists. It expires and is purged with the upload's pictures.",
    fails: { 403: NOT_YOURS },
    returns: [{ mediaType: "application/zip" }],
    async handle(c, services, caller) {
      const upload = await uploadIn(c, services);
      requireOwnerOrAdmin(caller, upload.publisher);
      const key = trialKey(upload, TRIAL_BOX);
      const bytes = hasTrialPictures(upload) && (await services.assets.get(key));
      const report = bytes ? await reportOf(upload, services) : undefined;
      const subject = report && subjectOf(report);
      if (!bytes || subject?.kind !== "box") throw notFound("packed box of this upload. It may have expired");
      return sendStored(c, services.assets, key, bytes, {
        contentType: "application/zip",
        disposition: disposition("attachment", `board18-${subject.manifest.id}.zip`),
      });
    },
  }),
  keyed("publisher", {
    method: "DELETE",
    path: "/v1/uploads/{id}/media",
    tag: "Uploads",
    summary: "Purge the pictures and the packed box of a rejected upload or a dry run",
    fails: { 403: NOT_YOURS, 409: "The upload is published, or has no verdict." },
    status: 204,
    async handle(c, services, caller) {
      const upload = await uploadIn(c, services);
      requireOwnerOrAdmin(caller, upload.publisher);
      if (upload.status !== "rejected" && upload.status !== "checked")
        throw new Problem(409, `The upload is ${upload.status}. A revision is purged as it is unpublished.`);
      const report = await reportOf(upload, services);
      const subject = report && subjectOf(report);
      await purgeTrialPictures(services, upload, subject ? picturesOf(subject) : []);
      return noContent();
    },
  }),
];
