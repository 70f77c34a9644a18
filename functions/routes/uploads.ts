import type { Context } from "hono";
import { LIMITS } from "#core/host/basics.ts";
import type { Report } from "#core/host/reports.ts";
import { subjectOf } from "#core/host/reports.ts";
import { flagIn } from "../armies/query.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { addressIn, isPlaytestAt, pathOf, withPictureUrls } from "../contract/shelves.ts";
import { keyed, ON_BEHALF, publisherMeant, requireOwnerOrAdmin } from "../http/access.ts";
import { readJsonBody } from "../http/json-body.ts";
import { sendLargeJson } from "../http/large.ts";
import { listBody, PAGING, pageRequest } from "../http/lists.ts";
import { notFound, Problem } from "../http/problem.ts";
import { sendJson } from "../http/responses.ts";
import { param, type Route } from "../http/route.ts";
import { arrivalMessage } from "../pipeline/s3-event.ts";
import type { ApiServices } from "../runtime/services.ts";
import { getJson } from "../stores/assets.ts";
import { ADMIN } from "../stores/publishers.ts";
import { followed } from "../stores/table.ts";
import type { Upload } from "../stores/uploads.ts";

export async function uploadIn(c: Context, { uploads }: ApiServices): Promise<Upload> {
  const upload = await uploads.get(param(c, "id"));
  if (!upload) throw notFound("such upload");
  return upload;
}

/** For a page, only the pictures that need a key get a URL. */
export async function reportOf(
  { id, report: asset, picturesUntil }: Upload,
  { assets, publicUrl }: ApiServices,
  isForPage = false,
): Promise<Report | undefined> {
  const report = asset && (await getJson(assets, "reports", asset));
  const subject = report && subjectOf(report);
  const base = picturesUntil ? `${publicUrl}/v1/uploads/${id}` : publicUrl;
  return subject && (picturesUntil || !isForPage)
    ? { ...report, manifest: withPictureUrls(subject, base) }
    : report;
}

export async function uploadView(
  upload: Upload,
  { catalogue, publicUrl }: ApiServices,
): Promise<ApiBody<"Upload">> {
  const { id, status, publisher, filename, createdAt, event, secondFile, strict, dryRun, playtest } = upload;
  const address = status === "published" && event && addressIn(event.data);
  return {
    id,
    status,
    publisher,
    filename,
    createdAt,
    strict,
    dryRun,
    playtest,
    playtestUrl: address && isPlaytestAt(address) ? publicUrl + pathOf(address) : undefined,
    finishedAt: event?.timestamp ?? upload.finishedAt,
    unpublishedAt: address ? (await catalogue.revision(address))?.unpublishedAt : undefined,
    secondFile,
    picturesUntil: upload.picturesUntil,
    reportUrl: `${publicUrl}/uploads/${id}`,
  };
}

export const UPLOAD_ROUTES: readonly Route<ApiServices>[] = [
  keyed("publisher", {
    method: "POST",
    path: "/v1/uploads",
    tag: "Uploads",
    summary: "Begin an upload",
    locates: true,
    description:
      "Then send a multipart POST to `url`, with every one of `fields`, and the file last, as `file`. " +
      "The second command below does that with jq, for the file that `muster pack examples/ruleset -o saltmarsh.twr` makes. " +
      "It prints nothing if the file is taken. The verdict comes at `/v1/uploads/{id}`, with the `id` in form.json.",
    accepts: [{ schema: "NewUpload" }],
    status: 201,
    returns: [{ schema: "UploadForm" }],
    async handle(c, { uploads, inbox, publicUrl }, caller) {
      const { id, key } = await uploads.announce(caller, await readJsonBody(c, SCHEMAS.NewUpload));
      const form = await inbox.signUpload(key, LIMITS.uploadBytes);
      return sendJson(
        c,
        { id, ...form },
        { status: 201, headers: { location: `${publicUrl}/v1/uploads/${id}` } },
      );
    },
  }),
  keyed("publisher", {
    method: "GET",
    path: "/v1/uploads",
    tag: "Uploads",
    summary: "List your uploads, newest first",
    query: { ...PAGING, ...ON_BEHALF, all: "For the admin: true lists every publisher's." },
    returns: [{ schema: "Uploads" }],
    async handle(c, services, caller) {
      const isOfAll = flagIn(c, "all");
      if (isOfAll && caller !== ADMIN) throw new Problem(403, "Only the admin may list everyone's uploads.");
      const page = isOfAll
        ? await services.uploads.listAll(pageRequest(c))
        : await services.uploads.list(await publisherMeant(c, services, caller), pageRequest(c));
      const views = await followed(page, (upload) => uploadView(upload, services));
      return sendJson(
        c,
        listBody(c, services.publicUrl, views, (view) => view),
      );
    },
  }),
  {
    method: "GET",
    path: "/v1/uploads/{id}",
    tag: "Uploads",
    summary: "An upload's status and report",
    description: "It needs no key, since the id cannot be guessed.",
    returns: [{ schema: "Upload" }],
    async handle(c, services) {
      const upload = await uploadIn(c, services);
      return sendLargeJson(c, services.assets, {
        ...(await uploadView(upload, services)),
        report: await reportOf(upload, services),
      });
    },
  },
  keyed("publisher", {
    method: "POST",
    path: "/v1/uploads/{id}/retry",
    tag: "Uploads",
    summary: "Process a failed upload again",
    fails: { 403: "The upload is another publisher's.", 409: "Its file has not come, or it has a verdict." },
    status: 202,
    returns: [{ schema: "Queued" }],
    async handle(c, services, caller) {
      const upload = await uploadIn(c, services);
      requireOwnerOrAdmin(caller, upload.publisher);
      if (!upload.arrival) throw new Problem(409, "The upload's file has not arrived.");
      if (upload.status !== "pending" && upload.status !== "failed")
        throw new Problem(409, `The upload is already ${upload.status}.`);
      await services.uploads.reopen(upload);
      await services.ingestQueue.send(arrivalMessage(upload.arrival));
      return sendJson(c, { id: upload.id }, { status: 202 });
    },
  }),
];
