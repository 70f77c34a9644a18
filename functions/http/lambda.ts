import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from "aws-lambda";
import { Hono } from "hono";
import { handle } from "hono/aws-lambda";
import { Problem } from "./problem.ts";

export type HttpHandler = (event: APIGatewayProxyEventV2) => Promise<APIGatewayProxyStructuredResultV2>;

const GARBLED: string =
  "The body is not UTF-8, and its content type made the gateway garble it. Send it as application/octet-stream.";

/** The one place that knows API Gateway. */
export function lambdaHandler(app: Hono): HttpHandler {
  const answer = adapted(app);
  return (event) => {
    // The gateway decodes a body with a text type as UTF-8, and puts U+FFFD in place of what is not.
    if (event.isBase64Encoded || !event.body?.includes("\uFFFD")) return answer(event);
    return adapted(new Hono().all("*", () => new Problem(415, GARBLED).toResponse()))(event);
  };
}

/** Hono declares the same event and result in types of its own. */
function adapted(app: Hono): HttpHandler {
  return handle(app) as unknown as HttpHandler;
}
