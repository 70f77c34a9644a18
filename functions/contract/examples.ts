// The examples of the API's description. They follow one story, on a server that hosts the package's examples.

import { VERSION } from "#core/host/basics.ts";
import type { ApiBody } from "./bodies.ts";
import { JSON_TYPE } from "./names.ts";
import type { Body, RouteSpec } from "./route-spec.ts";
import type { SchemaName } from "./schemas.ts";

const HOST: string = "https://muster.example";
const TIME: string = "2026-05-01T09:30:00.000Z";
const UPLOAD_ID: string = "UPLOAD_ID";
const RULESET = { uid: "saltmarsh-skirmish", revision: 1 } as const;

/** What a path's parameter is in the examples. An id is the server's to give, so it is a variable of the shell. */
function exampleParameter(name: string, path: string): string {
  const known: Readonly<Record<string, string>> = {
    // Only that example has factions and shared lists.
    uid: /^\/rulesets\/.*\/(faction|list)$/.test(path) ? "ember-road-wars" : RULESET.uid,
    revision: String(RULESET.revision),
    bname: "18Marsh",
    version: "EX01",
    name: "club",
    asset: "lua-worker.js",
    deliveryId: "$DELIVERY_ID",
    entry: "$ENTRY_ID",
    picture: "$PICTURE",
    ...(path.startsWith("/v1/kept-armies/") && { id: "$KEPT_ID" }),
  };
  const owner = path.includes("/webhooks/")
    ? "WEBHOOK"
    : path.includes("/uploads/")
      ? "UPLOAD"
      : /^\/(a|v1\/links)\//.test(path)
        ? "LINK"
        : "TOURNAMENT";
  return known[name] ?? `$${owner}_ID`;
}

const report: ApiBody<"Report"> = {
  schemaVersion: 1,
  musterVersion: VERSION,
  kind: "army",
  source: "army.twa",
  valid: true,
  summary: { errors: 0, warnings: 0, notices: 0 },
  findings: [],
  army: {
    name: "The Watch",
    size: 500,
    points: 0,
    ruleset: { ...RULESET, name: "Saltmarsh Skirmish" },
    units: [],
  },
};
const upload: ApiBody<"Upload"> = {
  id: UPLOAD_ID,
  status: "pending",
  publisher: "club",
  filename: "saltmarsh.twr",
  createdAt: TIME,
  reportUrl: `${HOST}/uploads/${UPLOAD_ID}`,
};
const newWebhook: ApiBody<"NewWebhook"> = {
  url: "https://hooks.example/muster",
  events: ["ruleset.published"],
  format: "json",
};
const keptArmy = {
  name: "The Watch",
  size: 500,
  validator: "",
  ruleset: { ...RULESET, name: "Saltmarsh Skirmish" },
  units: [],
} as const;
const webhook: ApiBody<"Webhook"> = { ...newWebhook, id: "WEBHOOK_ID", enabled: true, createdAt: TIME };

/** Manifests, whole rulesets and listings are long, and any server's public routes show real ones. */
export const EXAMPLE_BODIES: { readonly [Name in SchemaName]?: ApiBody<Name> } = {
  Problem: {
    type: "about:blank",
    title: "Unauthorized",
    status: 401,
    detail: "This needs a key, sent as Authorization: Bearer KEY.",
  },
  Health: { status: "ok", version: VERSION },
  Report: report,
  Batch: { items: [report], next: null },
  ShortLink: { id: "LINK_ID", url: `${HOST}/a/LINK_ID`, ruleset: RULESET },
  NewKeptArmy: { army: keptArmy },
  KeptArmy: { army: keptArmy, version: 1 },
  Owner: { publisher: "club" },
  NewUpload: { filename: upload.filename },
  UploadForm: { id: UPLOAD_ID, url: "https://inbox.example/", fields: { key: `inbox/club/${UPLOAD_ID}` } },
  Upload: upload,
  Uploads: { items: [upload], next: null },
  NewPublisher: { name: "club" },
  PublisherKey: { name: "club", key: "KEY" },
  Publishers: { items: [{ name: "club", createdAt: TIME, revoked: false }], next: null },
  NewWebhook: newWebhook,
  Webhook: webhook,
  WebhookSecret: { ...webhook, secret: "whsec_SECRET" },
  Webhooks: { items: [webhook], next: null },
  Queued: { id: "ID" },
  Deliveries: {
    items: [
      {
        id: "DELIVERY_ID",
        type: "ruleset.published",
        uploadId: UPLOAD_ID,
        status: "delivered",
        attempts: 1,
        lastAttemptAt: TIME,
        responseStatus: 204,
      },
    ],
    next: null,
  },
  UploadEvent: {
    type: "ruleset.published",
    timestamp: TIME,
    data: {
      uploadId: UPLOAD_ID,
      publisher: upload.publisher,
      filename: upload.filename,
      kind: "ruleset",
      status: "published",
      valid: true,
      ...RULESET,
      summary: report.summary,
      findings: [],
      reportUrl: upload.reportUrl,
      statusUrl: `${HOST}/v1/uploads/${UPLOAD_ID}`,
    },
  },
  NewTournament: {
    name: "Spring Muster",
    ruleset: RULESET.uid,
    size: 500,
    closesAt: "2099-05-01T18:00:00+02:00",
  },
  TournamentChange: { closesAt: "2099-05-02T18:00:00+02:00" },
  Entry: { id: "ENTRY_ID", player: "Player One", status: "valid" },
  EntryToken: { id: "ENTRY_ID", token: "TOKEN", url: `${HOST}/t/TOURNAMENT_ID#entry=ENTRY_ID&token=TOKEN` },
  NewItems: { items: [] },
  ItemOutcomes: { outcomes: [] },
  BlobState: { isStored: true },
  Acceptance: { note: "Two points over, as agreed." },
  TestEvent: { type: "webhook.test", timestamp: TIME, data: { uploadId: "test-1", webhookId: webhook.id } },
};

const FORM_FILE: string = "form.json";
/** The fields differ between S3 and local mode, so jq writes whichever there are as curl's options. */
const SEND_FILE: string = [
  `jq -r '.fields | to_entries[] | "form-string = " + (.key + "=" + .value | tojson)' ${FORM_FILE} |`,
  `curl -K - -F file=@${upload.filename} "$(jq -r .url ${FORM_FILE})"`,
].join("\n  ");

/** The command that calls a route, and any that must follow it. */
export function exampleCommands(route: RouteSpec, publicUrl: string): string[] {
  const command = callOf(route, publicUrl);
  const givesForm = route.returns?.some((body) => "schema" in body && body.schema === "UploadForm");
  return givesForm ? [`${command} \\\n  -o ${FORM_FILE}`, SEND_FILE] : [command];
}

function callOf(route: RouteSpec, publicUrl: string): string {
  const { method, path, access, accepts, returns, exampleQuery } = route;
  const target = path.replace(/\{(\w+)\}/g, (_, name: string) => exampleParameter(name, path));
  const [returned] = returns ?? [];
  const isBinary =
    returned && "mediaType" in returned && /zip|octet-stream|wasm|image\/\*/.test(returned.mediaType);
  return [
    `curl ${method === "GET" ? "-L" : `-X ${method}`} "${publicUrl}${target}${exampleQuery ? `?${exampleQuery}` : ""}"`,
    ...(access || route.takesToken ? ['-H "Authorization: Bearer $MUSTER_KEY"'] : []),
    ...(route.takesSecret ? ['-H "Authorization: Bearer $LINK_SECRET"'] : []),
    ...(accepts?.[0] ? bodyOptions(accepts[0]) : []),
    ...(isBinary ? ["-OJ"] : []),
  ].join(" \\\n  ");
}

function bodyOptions(body: Body): string[] {
  if ("schema" in body)
    return [`-H "Content-Type: ${JSON_TYPE}"`, `-d '${JSON.stringify(EXAMPLE_BODIES[body.schema])}'`];
  const file = body.mediaType === "application/zip" ? "armies.zip" : "army.twa";
  return [`-H "Content-Type: ${body.mediaType}"`, `--data-binary @${file}`];
}
