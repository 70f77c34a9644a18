import type { Hono } from "hono";
import { VERSION } from "#core/host/basics.ts";
import { reportJsonSchema } from "#core/host/schemas.ts";
import { ARMY_SPECS } from "../armies/specs.ts";
import { JSON_TYPE } from "../contract/names.ts";
import { type OpenApiDocument, openApiDocument } from "../contract/openapi.ts";
import type { RouteSpec } from "../contract/route-spec.ts";
import { createApp } from "../http/app.ts";
import { pageRoute } from "../http/page-route.ts";
import { sendJson } from "../http/responses.ts";
import type { Route } from "../http/route.ts";
import { apiReferencePage } from "../pages/api-reference.ts";
import type { ApiServices } from "../runtime/services.ts";
import { ENTRY_ROUTES } from "../tournaments/entry-routes.ts";
import { TOURNAMENT_PAGE_ROUTES } from "../tournaments/page-routes.ts";
import { TOURNAMENT_ROUTES } from "../tournaments/tournament-routes.ts";
import { BUILDER_ROUTES } from "./builder.ts";
import { CATALOGUE_ROUTES } from "./catalogue.ts";
import { EXCERPT_ROUTES } from "./excerpts.ts";
import { INSTALLING_ROUTES } from "./installing.ts";
import { KEPT_ARMY_ROUTES } from "./kept-armies.ts";
import { OWNERSHIP_ROUTES } from "./ownership.ts";
import { PAGE_ROUTES } from "./pages.ts";
import { PUBLISHER_ROUTES } from "./publishers.ts";
import { RULESET_PAGE_ROUTES } from "./ruleset-pages.ts";
import { SHORT_LINK_ROUTES } from "./short-links.ts";
import { STORE_ROUTES } from "./store.ts";
import { UPLOAD_PICTURE_ROUTES } from "./upload-pictures.ts";
import { UPLOAD_ROUTES } from "./uploads.ts";
import { WEB_FILE_ROUTES } from "./web-files.ts";
import { WEBHOOK_ROUTES } from "./webhooks.ts";

const DOCUMENT_SECONDS: number = 300;

const ROUTES: readonly Route<ApiServices>[] = [
  ...SHORT_LINK_ROUTES,
  ...KEPT_ARMY_ROUTES,
  ...UPLOAD_ROUTES,
  ...UPLOAD_PICTURE_ROUTES,
  ...CATALOGUE_ROUTES,
  ...EXCERPT_ROUTES,
  ...OWNERSHIP_ROUTES,
  ...PUBLISHER_ROUTES,
  ...WEBHOOK_ROUTES,
  ...TOURNAMENT_ROUTES,
  ...ENTRY_ROUTES,
  ...STORE_ROUTES,
  {
    method: "GET",
    path: "/v1/health",
    tag: "Service",
    summary: "Liveness",
    returns: [{ schema: "Health" }],
    handle: (c) => sendJson(c, { status: "ok", version: VERSION }),
  },
  {
    method: "GET",
    path: "/openapi.json",
    tag: "Service",
    summary: "This description",
    returns: [{ mediaType: JSON_TYPE }],
    handle: (c, services) => sendJson(c, describeApi(services), { cacheSeconds: DOCUMENT_SECONDS }),
  },
  {
    method: "GET",
    path: "/report.schema.json",
    tag: "Service",
    summary: "The JSON Schema of a report",
    returns: [{ mediaType: JSON_TYPE }],
    handle: (c) => sendJson(c, reportJsonSchema(), { cacheSeconds: DOCUMENT_SECONDS }),
  },
  ...PAGE_ROUTES,
  ...RULESET_PAGE_ROUTES,
  ...BUILDER_ROUTES,
  ...TOURNAMENT_PAGE_ROUTES,
  ...WEB_FILE_ROUTES,
  ...INSTALLING_ROUTES,
  pageRoute("/docs/api", "The API reference", DOCUMENT_SECONDS, (_c, services) =>
    apiReferencePage(describeApi(services)),
  ),
];

/** Those of both functions. */
export const API_ROUTES: readonly RouteSpec[] = [...Object.values(ARMY_SPECS), ...ROUTES];

function describeApi({ publicUrl }: ApiServices): OpenApiDocument {
  return openApiDocument(API_ROUTES, publicUrl);
}

/** The app of the api function: everything but the routes that run Lua. */
export function createApiApp(services: ApiServices): Hono {
  return createApp(ROUTES, services);
}
