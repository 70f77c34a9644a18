// What CloudFront and API Gateway do on AWS: they hold each caller to its rates, log, and hand each request to its function.

import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import pLimit from "p-limit";
import proxyAddress from "proxy-addr";
import { clip, LIMITS } from "#core/host/basics.ts";
import { gatewayRouteOf } from "#functions/contract/gateway.ts";
import { CALLER_HEADER, RATES, ratesOf, TOO_MANY } from "#functions/contract/rates.ts";
import { readBody } from "#functions/http/body.ts";
import { networkOf } from "#functions/http/caller.ts";
import { ourFault, Problem } from "#functions/http/problem.ts";
import type { Telemetry } from "#functions/runtime/telemetry.ts";
import { MOST_FORM_BYTES } from "./blob-routes.ts";
import { Throttles, Turns } from "./callers.ts";
import { compressed } from "./compress.ts";
import type { Pools } from "./pools.ts";

export type Gateway = Hono<{ Bindings: HttpBindings }>;

/** Each is held in memory. */
const LARGE_BODIES_AT_ONCE: number = 3;
/** A caller may have hundreds of requests in hand, but only a few with a body past this. */
const SLIGHT_BYTES: number = 100_000;
const BULKY_OF_A_CALLER: number = 4;

export interface GatewayOptions {
  readonly pools: Pools;
  readonly publicUrl: string;
  readonly rateLimit: boolean;
  /** Those besides loopback whose X-Forwarded-For is believed. */
  readonly trustProxy: readonly string[];
  readonly telemetry: Telemetry;
}

/** A query can hold an army or a signature, and a long id is all that it takes to open a tournament or a report. */
function loggedPath(path: string): string {
  return clip(path.replace(/([\da-f]{6})[\da-f]{26,}/g, "$1…"), 200);
}

function refusal(problem: Problem): Response {
  const response = problem.toResponse();
  response.headers.set("access-control-allow-origin", "*");
  if (problem.status === 429) response.headers.set("retry-after", "1");
  return response;
}

function isBulky({ req }: Context): boolean {
  return req.header("transfer-encoding") !== undefined || Number(req.header("content-length")) > SLIGHT_BYTES;
}

function isLarge({ req }: Context): boolean {
  return (
    req.method === "POST" &&
    req.path === "/buckets/inbox" &&
    !(Number(req.header("content-length")) <= LIMITS.requestBytes)
  );
}

/** Of a body past every limit only its length is passed on, for the route to refuse in its own words. */
async function contentOf(c: Context): Promise<{ headers: [string, string][]; body?: Uint8Array }> {
  const headers = [...c.req.raw.headers].filter(([name]) => name !== CALLER_HEADER);
  if (["GET", "HEAD"].includes(c.req.method)) return { headers };
  const most = isLarge(c) ? MOST_FORM_BYTES : LIMITS.requestBytes;
  const body = await readBody(c, most);
  return {
    headers: [
      ...headers.filter(([name]) => name !== "content-length"),
      ["content-length", String(body?.length ?? most + 1)],
    ],
    body,
  };
}

export function gateway({ pools, publicUrl, rateLimit, trustProxy, telemetry }: GatewayOptions): Gateway {
  const throttles = new Throttles();
  const isProxy = proxyAddress.compile(["loopback", ...trustProxy]);
  const [inTurn, largeBodies, bulkyBodies] = [
    pLimit(LARGE_BODIES_AT_ONCE),
    new Turns(1),
    new Turns(BULKY_OF_A_CALLER),
  ];
  const forward = async (c: Context, address: string): Promise<Response> => {
    const { method, path } = c.req;
    const [caller, { target }] = [networkOf(address), gatewayRouteOf(method, path)];
    const rates = ratesOf(method, path, c.req.queries("format"));
    const lane = rates.some(([, rate]) => rate === RATES.Pdf || rate === RATES.Batch) ? "heavy" : target;
    const isThrottled =
      rateLimit && !rates.every(([name, rate]) => throttles.admits(`${name} ${caller}`, rate));
    if (isThrottled || pools.isFull(lane, caller)) return refusal(new Problem(429, TOO_MANY));
    const { pathname, search } = new URL(c.req.url);
    const content = await contentOf(c);
    if (rateLimit) content.headers.push([CALLER_HEADER, `${address}:0`]);
    const url = publicUrl + pathname + search;
    const { body, ...head } = await pools.answer(lane, caller, { target, method, url, ...content });
    // On AWS, a bucket is reached without CloudFront.
    return compressed(body, head, path.startsWith("/buckets/") ? "" : c.req.header("accept-encoding"));
  };
  return new Hono<{ Bindings: HttpBindings }>().all("*", async (c) => {
    const [started, request] = [performance.now(), { method: c.req.method, path: loggedPath(c.req.path) }];
    const address = proxyAddress(c.env.incoming, isProxy) ?? "";
    const answering = isLarge(c)
      ? largeBodies.take(networkOf(address), () => inTurn(forward, c, address))
      : isBulky(c)
        ? bulkyBodies.take(networkOf(address), () => forward(c, address))
        : forward(c, address);
    const response = await answering.catch((error) => {
      telemetry.error("A request failed", error, request);
      return refusal(ourFault(error));
    });
    telemetry.info("Request", {
      ...request,
      status: response.status,
      ms: Math.round(performance.now() - started),
    });
    return response;
  });
}
