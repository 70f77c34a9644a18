import * as z from "zod";
import { VERSION } from "#core/host/basics.ts";
import { EXAMPLE_BODIES, exampleCommands } from "./examples.ts";
import { COMMON_FAILURES, failuresOf } from "./failures.ts";
import { ENTRY_EVENT_TYPES, JSON_TYPE, REVISION_EVENT_TYPES, UPLOAD_EVENT_TYPES } from "./names.ts";
import type { Body, RouteSpec } from "./route-spec.ts";
import { SCHEMAS, type SchemaName } from "./schemas.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export type MediaTypes = Record<string, { schema: JsonSchema; example?: unknown }>;

type Headers = Record<string, { description: string; schema: JsonSchema }>;

export interface Operation {
  readonly operationId: string;
  readonly summary: string;
  readonly description?: string;
  readonly tags: readonly string[];
  readonly security?: readonly object[];
  readonly parameters: readonly {
    name: string;
    in: string;
    required: boolean;
    description?: string;
    schema: JsonSchema;
  }[];
  readonly requestBody?: { required: true; content: MediaTypes };
  readonly responses: Record<string, { description: string; headers?: Headers; content?: MediaTypes }>;
  /** The extension that Redoc and Scalar show. */
  readonly "x-codeSamples"?: readonly { lang: string; source: string }[];
}

export interface OpenApiDocument {
  readonly openapi: string;
  readonly info: { title: string; version: string; description: string };
  readonly servers: readonly { url: string }[];
  readonly paths: Record<string, Record<string, Operation>>;
  readonly webhooks: Record<string, { post: Operation }>;
  readonly components: {
    schemas: Record<string, JsonSchema>;
    securitySchemes: { key: { type: string; scheme: string; description: string } };
    headers: Headers;
  };
}

const DESCRIPTION: string =
  "Reads are public and allow any origin. Failures are RFC 9457 problems. Lists are { items, next }, where next is a URL or null. " +
  "A response that is too large to send directly is a redirect.";
const KEY_DESCRIPTION: string =
  "Send your key in a header, as `Authorization: Bearer KEY`. The server's admin gives each publisher a key, with `POST /v1/publishers`. " +
  "The admin's own is set at deployment; local mode keeps it in `admin-key`, in its data folder.";
const header = (description: string): Headers[string] => ({ description, schema: { type: "string" } });
const LOCATION: Headers = { Location: header("The URL of what was made.") };
const CHALLENGE: Headers = { "WWW-Authenticate": header("`Bearer`, on a 401.") };
const CACHING: Headers = {
  "Cache-Control": header("How long the response may be kept, or `no-store`."),
  ETag: header("On what may be kept. Send it back as `If-None-Match`, and get a 304 if nothing has changed."),
};
const STATUS_TEXT: Record<number, string> = { 200: "Success", 201: "Created", 202: "Queued", 204: "Done" };
const SIGNATURE_HEADERS: Readonly<Record<string, string>> = {
  "webhook-id": "The same on every attempt, so use it to drop repeats.",
  "webhook-timestamp": "Of this attempt, in seconds since 1970.",
  "webhook-signature": "One signature or more, made with the webhook's secret.",
};
const PROBLEM: MediaTypes = {
  "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } },
};

const pointerTo = (name: string): string => `#/components/schemas/${name}`;

export function openApiDocument(routes: readonly RouteSpec[], publicUrl: string): OpenApiDocument {
  const paths: OpenApiDocument["paths"] = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route, publicUrl) };
  return {
    openapi: "3.1.0",
    info: { title: "Muster", version: VERSION, description: DESCRIPTION },
    servers: [{ url: publicUrl }],
    paths,
    webhooks: Object.fromEntries([
      ...UPLOAD_EVENT_TYPES.map((type) => webhookOf(type, "UploadEvent")),
      ...ENTRY_EVENT_TYPES.map((type) => webhookOf(type, "EntryEvent")),
      ...REVISION_EVENT_TYPES.map((type) => webhookOf(type, "RevisionEvent")),
      webhookOf("webhook.test", "TestEvent"),
    ]),
    components: {
      schemas: componentSchemas(),
      securitySchemes: { key: { type: "http", scheme: "bearer", description: KEY_DESCRIPTION } },
      headers: { ...CACHING, ...LOCATION, ...CHALLENGE },
    },
  };
}

function componentSchemas(): Record<string, JsonSchema> {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SCHEMAS)) registry.add(schema, { id });
  const { schemas } = z.toJSONSchema(registry, { io: "input", uri: pointerTo });
  return Object.fromEntries(
    Object.entries(schemas).map(([name, { $id: _id, $schema: _dialect, ...schema }]) => [name, schema]),
  );
}

function contentOf(bodies: readonly Body[]): MediaTypes {
  return Object.fromEntries(
    bodies.map((body) =>
      "schema" in body
        ? [JSON_TYPE, { schema: { $ref: pointerTo(body.schema) }, example: EXAMPLE_BODIES[body.schema] }]
        : [body.mediaType, { schema: {} }],
    ),
  );
}

function operationOf(route: RouteSpec, publicUrl: string): Operation {
  const { method, path, tag, summary, description, access, query = {}, accepts, status, returns } = route;
  const failures = Object.entries(failuresOf(route)).map(([code, meaning]) => [
    code,
    { description: meaning, headers: code === "401" ? CHALLENGE : undefined, content: PROBLEM },
  ]);
  const schema: JsonSchema = { type: "string" };
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => ({
    name,
    in: "path",
    required: true,
    schema,
  }));
  const inQuery = Object.entries(query).map(([name, text]) => ({
    name,
    in: "query",
    required: false,
    description: text,
    schema,
  }));
  return {
    operationId: `${method.toLowerCase()}${path.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase())}`,
    summary,
    description:
      [description, access === "admin" && "For the admin only."].filter(Boolean).join(" ") || undefined,
    tags: [tag],
    security: access && [{ key: [] }],
    parameters: [...inPath, ...inQuery],
    requestBody: accepts && { required: true, content: contentOf(accepts) },
    responses: {
      [status ?? 200]: {
        description: STATUS_TEXT[status ?? 200] ?? "",
        headers: route.locates ? LOCATION : method === "GET" ? CACHING : undefined,
        content: returns && contentOf(returns),
      },
      ...Object.fromEntries(failures),
      default: {
        description: Object.entries(COMMON_FAILURES)
          .map((failure) => failure.join(": "))
          .join("\n\n"),
        content: PROBLEM,
      },
    },
    "x-codeSamples": exampleCommands(route, publicUrl).map((source) => ({ lang: "sh", source })),
  };
}

function webhookOf(
  type: string,
  schema: Extract<SchemaName, `${string}Event`>,
): [string, { post: Operation }] {
  const example = EXAMPLE_BODIES[schema];
  const post: Operation = {
    operationId: type,
    summary: `Sent on ${type}, signed as Standard Webhooks lays down`,
    tags: ["Webhook events"],
    parameters: Object.entries(SIGNATURE_HEADERS).map(([name, description]) => ({
      name,
      description,
      in: "header",
      required: true,
      schema: { type: "string" },
    })),
    requestBody: {
      required: true,
      content: {
        [JSON_TYPE]: {
          schema: { $ref: pointerTo(schema) },
          example: example?.type === type ? example : undefined,
        },
      },
    },
    responses: {
      "2XX": { description: "Delivered" },
      410: { description: "Disables the webhook" },
      default: { description: "Tried again later" },
    },
  };
  return [type, { post }];
}
