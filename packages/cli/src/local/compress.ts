// Compresses what CloudFront does, between the same sizes.

import { promisify } from "node:util";
import { gzip } from "node:zlib";

const LEAST_BYTES: number = 1000;
const MOST_BYTES: number = 10_000_000;
const COMPRESSED_TYPES: RegExp = /^(text\/(html|javascript)|application\/json)\b/;

/** `accepted` is the request's Accept-Encoding. */
export async function compressed(
  body: ArrayBuffer | null,
  head: ResponseInit,
  accepted = "",
): Promise<Response> {
  const headers = new Headers(head.headers);
  const isSized = body && body.byteLength >= LEAST_BYTES && body.byteLength <= MOST_BYTES;
  if (!isSized || head.status !== 200 || !COMPRESSED_TYPES.test(headers.get("content-type") ?? ""))
    return new Response(body, head);
  headers.append("vary", "Accept-Encoding");
  if (!/\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i.test(accepted))
    return new Response(body, { ...head, headers });
  const etag = headers.get("etag");
  if (etag) headers.set("etag", `W/${etag}`);
  headers.set("content-encoding", "gzip");
  headers.delete("content-length");
  return new Response(await promisify(gzip)(body), { ...head, headers });
}
