import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from "aws-lambda";
import type { Hono } from "hono";
import { handle } from "hono/aws-lambda";

export type HttpHandler = (event: APIGatewayProxyEventV2) => Promise<APIGatewayProxyStructuredResultV2>;

/** The one place that knows API Gateway. Hono declares the same event in types of its own. */
export function lambdaHandler(app: Hono): HttpHandler {
  return handle(app) as unknown as HttpHandler;
}
