// What `muster export` and `muster import` use: the table's items and the assets, as they are stored.

import type { Context } from "hono";
import { LIMITS, mebibytes } from "#core/host/basics.ts";
import { mediaTypeOf } from "#core/host/models.ts";
import { isKind } from "#core/host/reports.ts";
import { BLOB_KEY } from "../contract/blob-keys.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { keyed } from "../http/access.ts";
import { readBody } from "../http/body.ts";
import { readJsonBody } from "../http/json-body.ts";
import { sendStored } from "../http/large.ts";
import { listBody, PAGING, pageRequest } from "../http/lists.ts";
import { notFound, Problem } from "../http/problem.ts";
import { noContent, sendJson } from "../http/responses.ts";
import type { Route } from "../http/route.ts";
import { purge } from "../pipeline/purge.ts";
import type { ApiServices } from "../runtime/services.ts";
import { matchesKey, soundAsset } from "../stores/assets.ts";
import { familyOf } from "../stores/items.ts";
import type { Item } from "../stores/table.ts";
import { sendJob } from "../tournaments/job.ts";
import { verdictOf } from "../tournaments/lists.ts";

const BYTES: string = "application/octet-stream";
const KEY: Record<string, string> = { key: "The blob's key." };
const EXAMPLE_KEY: string = "key=spill/$ARMY_SHA256";
const MOST_PARTS: number = LIMITS.unpackedBytes / LIMITS.requestBytes;

function blobKey(key: string | undefined): string {
  if (!key || !BLOB_KEY.test(key)) throw new Problem(400, "That is not the key of a blob.");
  return key;
}

/** Does what the first writer of an item would have done next. It can be repeated. */
async function settle(
  { catalogue, tournaments, entries, judgeQueue }: ApiServices,
  { pk, sk, isDeleted }: Item,
): Promise<void> {
  const [[family, owner = ""], name = ""] = [(pk?.S ?? "").split("#"), sk?.S];
  if (family === "names" && isKind(owner)) await catalogue.relabel(owner, name);
  if (isDeleted) await sendJob(judgeQueue, { tournament: owner });
  if (family !== "entries") return;
  const [tournament, entry] = await Promise.all([tournaments.get(owner), entries.get(owner, name)]);
  const verdict = tournament && entry && verdictOf(entry, tournament);
  if (tournament && (!verdict || verdict.status === "undetermined"))
    await sendJob(judgeQueue, { tournament: owner, entry: name, try: (verdict?.try ?? 0) + 1 });
}

/** What was purged where an export was made is purged here too, if it is the same revision. */
async function repeatPurge(services: ApiServices, item: Item): Promise<void> {
  const [kind, { name, version, digest, isPurged }] = [familyOf(item), item];
  if (!isKind(kind) || !isPurged || !name?.S || !version?.S) return;
  const standing = await services.catalogue.revision({ kind, name: name.S, version: version.S });
  if (standing && standing.digest === digest?.S)
    await purge(services, await services.catalogue.unpublish(standing, true));
}

async function putBlob(c: Context, { assets, purges }: ApiServices): Promise<Response> {
  const key = blobKey(c.req.query("key"));
  const earlier =
    c.req
      .query("after")
      ?.split(",")
      .map((hash) => blobKey(`spill/${hash}`)) ?? [];
  const last = await readBody(c, LIMITS.requestBytes);
  if (!last || earlier.length > MOST_PARTS)
    throw new Problem(
      413,
      `A blob comes in at most ${MOST_PARTS} parts of ${mebibytes(LIMITS.requestBytes)}.`,
    );
  const parts = await Promise.all(earlier.map((part) => assets.get(part)));
  const bytes = Buffer.concat([...parts.filter((part) => part !== undefined), last]);
  // A repeat finds its parts gone, and its work done.
  if (parts.includes(undefined) && (await soundAsset(assets, key))) return noContent();
  if (!matchesKey(key, bytes)) throw new Problem(422, "The bytes do not match the hash in their key.");
  if (await purges.has(key)) throw new Problem(410, "That blob was purged.");
  await assets.put(key, bytes, key.startsWith("media/") ? mediaTypeOf(key) : BYTES);
  // A purge may have begun meanwhile.
  if (await purges.has(key)) await assets.delete(key);
  await Promise.all(earlier.map((part) => assets.delete(part)));
  return noContent();
}

export const STORE_ROUTES: readonly Route<ApiServices>[] = [
  keyed("admin", {
    method: "GET",
    path: "/v1/store/items",
    tag: "Store",
    summary: "Read the table's items",
    description: "They hold webhooks' secrets and sealed lists.",
    query: { cursor: PAGING.cursor ?? "" },
    returns: [{ schema: "StoredItems" }],
    handle: async (c, { items, publicUrl }) =>
      sendJson(
        c,
        listBody(c, publicUrl, await items.page({ cursor: pageRequest(c).cursor }), (item) => item),
      ),
  }),
  keyed("admin", {
    method: "POST",
    path: "/v1/store/items",
    tag: "Store",
    summary: "Add items to the table",
    description:
      "An item whose key is taken is compared, and never written. A revision that it shows as purged is purged.",
    accepts: [{ schema: "NewItems" }],
    returns: [{ schema: "ItemOutcomes" }],
    async handle(c, services) {
      const { items } = await readJsonBody(c, SCHEMAS.NewItems, LIMITS.requestBytes);
      const outcomes = await Promise.all(
        (items as unknown as Item[]).map(async (item) => {
          if (familyOf(item) === "webhooks" && (await services.purges.has(item.sk?.S ?? "-")))
            return "changed";
          await repeatPurge(services, item);
          const outcome = await services.items.add(item);
          await settle(services, item);
          return outcome;
        }),
      );
      return sendJson(c, { outcomes });
    },
  }),
  keyed("admin", {
    method: "PUT",
    path: "/v1/store/blobs",
    tag: "Store",
    summary: "Store a blob",
    description:
      "A large one comes in parts. Store each but the last as `spill/SHA256`, and send the last with `after`.",
    query: { ...KEY, after: "The hashes of its earlier parts, in order, separated by commas." },
    exampleQuery: EXAMPLE_KEY,
    fails: { 410: "It was purged.", 422: "The bytes do not match the key." },
    accepts: [{ mediaType: BYTES }],
    status: 204,
    handle: putBlob,
  }),
  keyed("admin", {
    method: "GET",
    path: "/v1/store/blobs",
    tag: "Store",
    summary: "Read a blob",
    query: KEY,
    exampleQuery: EXAMPLE_KEY,
    fails: { 404: "It is absent, or does not match its hash." },
    returns: [{ mediaType: BYTES }],
    async handle(c, { assets }) {
      const key = blobKey(c.req.query("key"));
      const bytes = await soundAsset(assets, key);
      if (!bytes) throw notFound("sound blob under that key");
      return sendStored(c, assets, key, bytes, { contentType: BYTES });
    },
  }),
  keyed("admin", {
    method: "GET",
    path: "/v1/store/blobs/state",
    tag: "Store",
    summary: "Whether a blob is stored",
    query: KEY,
    exampleQuery: EXAMPLE_KEY,
    returns: [{ schema: "BlobState" }],
    async handle(c, { assets, purges }) {
      const key = blobKey(c.req.query("key"));
      const [bytes, isPurged] = await Promise.all([soundAsset(assets, key), purges.has(key)]);
      return sendJson(c, { isStored: bytes !== undefined, isPurged: isPurged || undefined });
    },
  }),
];
