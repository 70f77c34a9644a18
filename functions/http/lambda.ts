import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from "aws-lambda";
import { Hono } from "hono";
import { handle, type LambdaEvent } from "hono/aws-lambda";
import { Problem } from "./problem.ts";

export type HttpHandler = (event: APIGatewayProxyEventV2) => Promise<APIGatewayProxyStructuredResultV2>;

const GARBLED: string =
  "The body is not UTF-8, and its content type made the gateway garble it. Send it as application/octet-stream.";

/** Whatever is sent as a string must travel as one, since `fitsLambda` measures it so. */
const TEXT_TYPE: RegExp = /^text\/|[/+](json|xml)\b/;

/** The one place that knows API Gateway. */
export function lambdaHandler(app: Hono): HttpHandler {
  const options = { isContentTypeBinary: (type: string): boolean => !TEXT_TYPE.test(type) };
  const refusing = new Hono().all("*", () => new Problem(415, GARBLED).toResponse());
  return (event) => {
    const { rawPath, requestContext, isBase64Encoded, body } = event;
    // The gateway decodes a body with a text type as UTF-8, and puts U+FFFD in place of what is not.
    const isGarbled = !isBase64Encoded && body?.includes("\uFFFD");
    const path =
      requestContext.stage === "$default" ? rawPath : rawPath.slice(requestContext.stage.length + 1);
    // A Request of these methods may have no body.
    const given = {
      ...event,
      rawPath: encodedAgain(path),
      body: /^(GET|HEAD)$/.test(requestContext.http.method) ? null : body,
    };
    // Hono has types of its own for the gateway's events and results.
    return handle(
      isGarbled ? refusing : app,
      options,
    )(given as unknown as LambdaEvent) as ReturnType<HttpHandler>;
  };
}

/**
 * The gateway decodes the path, and the app does so too. An escape that is still in it is left alone: no name
 * that is hosted has one. Dots are kept from being resolved, which would lead past the route's rate.
 */
function encodedAgain(path: string): string {
  return path
    .replace(/[ #?\\\p{Cc}]|%(?![\da-f]{2})/giu, encodeURIComponent)
    .replace(/\/(?=(\.|%2e){1,2}(\/|$))/gi, "/%25");
}
