import type { Context } from "hono";
import { LIMITS, sha256 } from "#core/host/basics.ts";
import { HTML_TYPE, JSON_TYPE } from "../contract/names.ts";

export type Payload = string | Uint8Array;

export interface Sending {
  readonly status?: number;
  /** How long CloudFront and browsers may answer repeats. Absent, they may not. */
  readonly cacheSeconds?: number;
  /** Whether its URL can never give anything else, so that a reload need not ask again. */
  readonly isImmutable?: boolean;
  readonly headers?: Readonly<Record<string, string>>;
}

/** Whether a body is within Lambda's limit once it is escaped, or in base64, inside the JSON that carries it. */
export function fitsLambda(body: Payload, spareBytes = 0): boolean {
  const room = LIMITS.responseBytes - spareBytes;
  if (typeof body !== "string") return (body.length * 4) / 3 <= room;
  return body.length * 6 <= room || (body.length <= room && Buffer.byteLength(JSON.stringify(body)) <= room);
}

/** What can be cached gets an ETag, and a 304 if the caller has it. */
export function send(
  c: Context,
  body: Payload,
  contentType: string,
  { status = 200, cacheSeconds, isImmutable, headers: extra }: Sending = {},
): Response {
  const headers: Record<string, string> = {
    "content-type": contentType,
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
    ...extra,
  };
  if (cacheSeconds !== undefined && c.req.method !== "POST") {
    headers["cache-control"] = `public, max-age=${cacheSeconds}${isImmutable ? ", immutable" : ""}`;
    headers.etag = `"${sha256(body).slice(0, 32)}"`;
    if (c.req.header("if-none-match")?.includes(headers.etag))
      return new Response(null, { status: 304, headers });
  }
  // A Response would look through a string for lone surrogates before it encoded it.
  return new Response(typeof body === "string" ? Buffer.from(body) : body, { status, headers });
}

export function sendJson(c: Context, value: unknown, sending?: Sending): Response {
  return send(c, JSON.stringify(value), JSON_TYPE, sending);
}

export function noContent(): Response {
  return new Response(null, { status: 204 });
}

/** For the catalogue's search. */
const OWN_FORMS: string = "form-action 'self'";

/** No page loads anything from another site. `extra` adds the directives that only some pages need. */
export function pagePolicy(publicUrl: string, ...extra: string[]): Record<string, string> {
  const directives = [
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    `img-src 'self' ${publicUrl} data: blob:`,
    "base-uri 'none'",
    ...(extra.includes(OWN_FORMS) ? [] : ["form-action 'none'"]),
    ...extra,
  ];
  return { "content-security-policy": directives.join("; "), "referrer-policy": "no-referrer" };
}

export interface PagePowers {
  /** Lua's worker is started from a copy in memory, so that it can be started again with the network gone. */
  readonly runsLua?: boolean;
}

/** Uploads go straight to the bucket, whose host is known only once a form is signed. */
export function sitePolicy(publicUrl: string, { runsLua }: PagePowers = {}): Record<string, string> {
  return pagePolicy(
    publicUrl,
    ...(runsLua
      ? ["script-src 'self' 'wasm-unsafe-eval'", "worker-src 'self' blob:"]
      : ["script-src 'self'"]),
    "manifest-src 'self'",
    OWN_FORMS,
    `connect-src 'self' ${publicUrl} https://*.amazonaws.com${runsLua ? " blob:" : ""}`,
    "frame-ancestors 'none'",
  );
}

export function pageResponse(
  c: Context,
  { publicUrl }: { readonly publicUrl: string },
  page: string,
  sending?: Sending,
  powers?: PagePowers,
): Response {
  return send(c, page, HTML_TYPE, { ...sending, headers: sitePolicy(publicUrl, powers) });
}

/** A Content-Disposition that is safe for any name, and keeps it where the browser can. */
export function disposition(how: "inline" | "attachment", fileName: string): string {
  const whole = Buffer.from(fileName.replace(/[\p{Cc}/\\]/gu, "_")).toString();
  const plain = whole.replace(/[^\w. -]/g, "_");
  const encoded = encodeURIComponent(whole).replace(
    /['()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16)}`,
  );
  return `${how}; filename="${plain}"${plain === whole ? "" : `; filename*=UTF-8''${encoded}`}`;
}
