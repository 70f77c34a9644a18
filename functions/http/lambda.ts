import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from "aws-lambda";
import { Hono } from "hono";
import { answerPlainly, type PlainRequest, type PlainResponse } from "./plain.ts";
import { Problem } from "./problem.ts";

export type HttpHandler = (event: APIGatewayProxyEventV2) => Promise<APIGatewayProxyStructuredResultV2>;

const GARBLED: string =
  "The body is not UTF-8, and its content type made the gateway garble it. Send it as application/octet-stream.";

/** Whatever is sent as a string must travel as one, since `fitsLambda` measures it so. */
const TEXT_TYPE: RegExp = /^text\/|[/+](json|xml)\b/;

/** The one place that knows API Gateway. */
export function lambdaHandler(app: Hono): HttpHandler {
  return async (event) => {
    // The gateway decodes a body with a text type as UTF-8, and puts U+FFFD in place of what is not.
    const isGarbled = !event.isBase64Encoded && event.body?.includes("\uFFFD");
    const answering = isGarbled ? new Hono().all("*", () => new Problem(415, GARBLED).toResponse()) : app;
    return resultOf(await answerPlainly(answering, requestOf(event)));
  };
}

function requestOf(event: APIGatewayProxyEventV2): PlainRequest {
  const { rawPath, rawQueryString, requestContext, isBase64Encoded } = event;
  const path = requestContext.stage === "$default" ? rawPath : rawPath.slice(requestContext.stage.length + 1);
  const body = Buffer.from(event.body ?? "", isBase64Encoded ? "base64" : "utf8");
  const headers = Object.entries(event.headers ?? {}).map(
    ([name, value = ""]) => [name.toLowerCase(), value] as const,
  );
  return {
    method: requestContext.http.method,
    // Links are made from the public URL, so no route looks at the host.
    url: `https://gateway${encodedAgain(path)}${rawQueryString ? `?${rawQueryString}` : ""}`,
    headers: [...headers, ["content-length", String(body.length)]],
    body,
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

function resultOf({
  status: statusCode,
  headers: list,
  body,
}: PlainResponse): APIGatewayProxyStructuredResultV2 {
  const headers = Object.fromEntries(list);
  const isText = TEXT_TYPE.test(headers["content-type"] ?? "text/");
  return {
    statusCode,
    headers,
    body:
      isText && typeof body === "string"
        ? body.toWellFormed()
        : Buffer.from(body ?? "").toString(isText ? "utf8" : "base64"),
    isBase64Encoded: !isText,
  };
}
