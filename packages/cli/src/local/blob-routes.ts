import { type Context, Hono } from "hono";
import { cors } from "hono/cors";
import { LIMITS, mebibytes } from "#core/host/basics.ts";
import { mediaTypeOf } from "#core/host/models.ts";
import { readBody } from "#functions/http/body.ts";
import { notFound, ourFault, Problem } from "#functions/http/problem.ts";
import { noContent, type Sending, send } from "#functions/http/responses.ts";
import type { NewObject } from "#functions/pipeline/s3-event.ts";
import { matchesKey } from "#functions/stores/assets.ts";
import type { FolderBlobs } from "./folder-blobs.ts";
import type { LocalServices } from "./services.ts";

/** With room for a form's fields and boundaries. */
export const MOST_FORM_BYTES: number = LIMITS.uploadBytes + 65_536;
const YEAR_SECONDS: number = 31_536_000;

const badSignature = (): Response =>
  new Problem(403, "The signature does not match, or has expired.").toResponse();
const tooLarge = (limit: number): Response =>
  new Problem(413, `The file is larger than the limit of ${mebibytes(limit)}.`).toResponse();

async function sendBlob(
  c: Context,
  blobs: FolderBlobs,
  key: string,
  contentType: string,
  sending: Sending,
): Promise<Response> {
  const bytes = await blobs.get(key);
  if (!bytes) return notFound("such file").toResponse();
  if (matchesKey(key, bytes)) return send(c, bytes, contentType, sending);
  return new Problem(
    500,
    "The stored file does not match its hash. Uploading its ruleset or box again restores it.",
  ).toResponse();
}

/** What S3 itself answers on AWS: signed uploads and downloads. `notify` is the bucket's notification. */
export function bucketRoutes(blobs: FolderBlobs, notify?: (object: NewObject) => Promise<void>): Hono {
  const app = new Hono().use(cors());
  app.post("/", async (c) => {
    const body = await readBody(c, MOST_FORM_BYTES);
    if (!body) return tooLarge(LIMITS.uploadBytes);
    const form = await readForm(c, body);
    if (!form)
      return new Problem(
        400,
        'The body must be a multipart form whose last field is a file called "file".',
      ).toResponse();
    const { fields, file } = form;
    const { key = "", maxBytes } = fields;
    if (!blobs.verify("POST", fields)) return badSignature();
    if (file.size > Number(maxBytes)) return tooLarge(Number(maxBytes));
    // The reply waits for the event to be on disk, so an upload that was accepted is never lost.
    const versionId = await blobs.put(key, new Uint8Array(await file.arrayBuffer()));
    await notify?.({ key, size: file.size, versionId });
    return noContent();
  });
  app.get("/", async (c) => {
    const fields = c.req.query();
    const { key = "", contentType = "", disposition } = fields;
    if (!blobs.verify("GET", fields)) return badSignature();
    return sendBlob(c, blobs, key, contentType, {
      headers: disposition ? { "content-disposition": disposition } : {},
    });
  });
  return app;
}

/** What CloudFront answers on AWS: the one public folder of the assets. */
export function mediaRoutes(assets: FolderBlobs): Hono {
  return new Hono().use(cors()).get("/:name", (c) => {
    const key = `media/${c.req.param("name")}`;
    return sendBlob(c, assets, key, mediaTypeOf(key), { cacheSeconds: YEAR_SECONDS });
  });
}

/** The API, with all that the buckets answer in front of it. */
export function withBuckets(api: Hono, { inbox, assets, notify, telemetry }: LocalServices): Hono {
  return new Hono()
    .route("/buckets/inbox", bucketRoutes(inbox, notify))
    .route("/buckets/assets", bucketRoutes(assets))
    .route("/media", mediaRoutes(assets))
    .notFound((c) => api.fetch(c.req.raw))
    .onError((error, c) => {
      telemetry.error("A request failed", error, { method: c.req.method, route: c.req.routePath });
      return ourFault(error).toResponse();
    });
}

async function readForm(
  c: Context,
  body: Uint8Array,
): Promise<{ fields: Record<string, string>; file: Blob } | undefined> {
  const parsing = new Response(body, {
    headers: { "content-type": c.req.header("content-type") ?? "" },
  }).formData();
  const { file, ...fields } = Object.fromEntries((await parsing.catch(() => undefined)) ?? []);
  return file instanceof Blob
    ? {
        file,
        fields: Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, String(value)])),
      }
    : undefined;
}
