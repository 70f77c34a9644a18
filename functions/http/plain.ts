// Calls an app with plain data. Node's own Request and Response load its whole HTTP client, which is a tenth of a
// cold start, and pass each body through a stream. So Hono is given stand-ins that have only what it and the routes use:
// a request's method, URL and named headers, and its body through `readBody`. Answers that `send` does not make are real ones.

import { validateHeaderValue } from "node:http";
import type { Context, Hono } from "hono";

export type Payload = string | Uint8Array;

/** Names are in lower case. */
type HeaderList = readonly (readonly [name: string, value: string])[];

export interface PlainRequest {
  readonly method: string;
  readonly url: string;
  /** With a body, they must give its content-length. */
  readonly headers: HeaderList;
  readonly body?: Uint8Array;
}

export interface PlainResponse {
  readonly status: number;
  readonly headers: [name: string, value: string][];
  readonly body: Payload | null;
}

class RequestStandIn {
  readonly method: string;
  readonly url: string;
  readonly headers: { get(name: string): string | null };
  readonly #body: Uint8Array | undefined;

  constructor({ method, url, headers, body }: PlainRequest) {
    const byName = new Map(headers);
    this.method = method;
    this.url = new URL(url).href;
    this.headers = { get: (name) => byName.get(name.toLowerCase()) ?? null };
    this.#body = body;
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return new Uint8Array(this.#body ?? []).buffer;
  }
}

class ResponseStandIn {
  readonly status: number;
  readonly headers: Map<string, string>;
  readonly body: Payload | null;

  constructor(body: Payload | null, status: number, headers: Record<string, string>) {
    this.status = status;
    this.headers = new Map(Object.entries(headers));
    this.body = body;
    for (const [name, value] of this.headers) validateHeaderValue(name, value);
  }
}

/** A response of the same sort as the request. Hono answers a HEAD by cancelling a stream, which a stand-in lacks. */
export function responseTo(
  c: Context,
  body: Payload | null,
  status: number,
  headers: Record<string, string>,
): Response {
  return c.req.raw instanceof RequestStandIn && c.req.method !== "HEAD"
    ? (new ResponseStandIn(body, status, headers) as unknown as Response)
    : new Response(body, { status, headers });
}

export async function answerPlainly(app: Hono, request: PlainRequest): Promise<PlainResponse> {
  const response: Response | ResponseStandIn = await app.fetch(
    new RequestStandIn(request) as unknown as Request,
  );
  const body =
    response instanceof ResponseStandIn
      ? response.body
      : response.body && new Uint8Array(await response.arrayBuffer());
  return { status: response.status, headers: [...response.headers], body };
}
