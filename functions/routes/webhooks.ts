import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { LIMITS, quote } from "#core/host/basics.ts";
import type { ApiBody } from "../contract/bodies.ts";
import type { RouteSpec } from "../contract/route-spec.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { keyed, ON_BEHALF, publisherMeant } from "../http/access.ts";
import { readJsonBody } from "../http/json-body.ts";
import { listBody, PAGING, pageRequest } from "../http/lists.ts";
import { notFound, Problem } from "../http/problem.ts";
import { noContent, sendJson } from "../http/responses.ts";
import { param, type Route } from "../http/route.ts";
import { refusalOf } from "../outbound/addresses.ts";
import type { ApiServices } from "../runtime/services.ts";
import type { Endpoint } from "../stores/endpoints.ts";
import { deliveryIdOf, enqueue, type Job, newJob, uploadIdOf } from "../webhooks/job.ts";

const ID: RegExp = /^\w{1,64}$/;

type EndpointHandler = (c: Context, services: ApiServices, endpoint: Endpoint) => Promise<Response>;

function endpointView({
  id,
  url,
  events,
  follows,
  format,
  enabled,
  createdAt,
}: Endpoint): ApiBody<"Webhook"> {
  return { id, url, events, follows, format, enabled, createdAt };
}

/** A route about one of the caller's webhooks. Another publisher's is not found. */
function endpointRoute(
  route: Omit<RouteSpec, "tag"> & { readonly handle: EndpointHandler },
): Route<ApiServices> {
  return keyed("publisher", {
    ...route,
    path: `/v1/webhooks/{id}${route.path}`,
    tag: "Webhooks",
    query: { ...route.query, ...ON_BEHALF },
    async handle(c, services, caller) {
      const [publisher, id] = [await publisherMeant(c, services, caller), param(c, "id")];
      const endpoint = ID.test(id) && (await services.endpoints.get({ publisher, id }));
      if (!endpoint) throw notFound("such webhook");
      return route.handle(c, services, endpoint);
    },
  });
}

async function queueJob(
  c: Context,
  { webhookQueue }: ApiServices,
  endpoint: Endpoint,
  job: Job,
): Promise<Response> {
  if (!endpoint.enabled) throw new Problem(409, "The webhook is disabled. Enable it first.");
  await enqueue(webhookQueue, job);
  return sendJson(c, { id: deliveryIdOf(job) }, { status: 202 });
}

export const WEBHOOK_ROUTES: readonly Route<ApiServices>[] = [
  keyed("publisher", {
    method: "POST",
    path: "/v1/webhooks",
    tag: "Webhooks",
    summary: "Register a webhook",
    fails: {
      409: "The publisher has as many webhooks as it may.",
      422: "What it would follow is not hosted.",
    },
    description: "Publishers hear of their own uploads and tournaments; the admin hears all.",
    query: ON_BEHALF,
    accepts: [{ schema: "NewWebhook" }],
    status: 201,
    returns: [{ schema: "WebhookSecret" }],
    async handle(c, services, caller) {
      const publisher = await publisherMeant(c, services, caller);
      const subscription = await readJsonBody(c, SCHEMAS.NewWebhook);
      const refusal = refusalOf(subscription.url, services.outbound.allowLoopback);
      if (refusal) throw new Problem(400, `The url is refused: ${refusal}.`);
      const { endpoints, catalogue } = services;
      for (const { kind, name } of subscription.follows ?? [])
        if ((await catalogue.revisions(kind, name)).length === 0)
          throw new Problem(422, `There is no ${kind} ${quote(name)} to follow.`);
      if ((await endpoints.all(publisher)).length >= LIMITS.webhooksPerPublisher) {
        throw new Problem(409, `A publisher may have at most ${LIMITS.webhooksPerPublisher} webhooks.`);
      }
      const endpoint = await endpoints.add(publisher, subscription);
      return sendJson(c, { ...endpointView(endpoint), secret: endpoint.secret }, { status: 201 });
    },
  }),
  keyed("publisher", {
    method: "GET",
    path: "/v1/webhooks",
    tag: "Webhooks",
    summary: "List your webhooks",
    query: ON_BEHALF,
    returns: [{ schema: "Webhooks" }],
    async handle(c, services, caller) {
      const endpoints = await services.endpoints.all(await publisherMeant(c, services, caller));
      return sendJson(c, { items: endpoints.map(endpointView), next: null });
    },
  }),
  endpointRoute({
    method: "DELETE",
    path: "",
    summary: "Delete a webhook",
    status: 204,
    async handle(_c, { endpoints, purges }, endpoint) {
      await purges.add(endpoint.id);
      await endpoints.remove(endpoint);
      return noContent();
    },
  }),
  endpointRoute({
    method: "POST",
    path: "/test",
    summary: "Send a test event",
    fails: { 409: "The webhook is disabled." },
    status: 202,
    returns: [{ schema: "Queued" }],
    handle(c, services, endpoint) {
      const data = { uploadId: `test-${randomBytes(8).toString("hex")}`, webhookId: endpoint.id };
      return queueJob(
        c,
        services,
        endpoint,
        newJob(endpoint, { type: "webhook.test", timestamp: new Date().toISOString(), data }),
      );
    },
  }),
  endpointRoute({
    method: "POST",
    path: "/rotate",
    summary: "Replace the secret",
    description: "For a day, events are signed with the old secret too.",
    returns: [{ schema: "WebhookSecret" }],
    handle: async (c, { endpoints }, endpoint) =>
      sendJson(c, { ...endpointView(endpoint), secret: await endpoints.rotate(endpoint) }),
  }),
  endpointRoute({
    method: "POST",
    path: "/enable",
    summary: "Enable a webhook that its receiver's reply disabled",
    returns: [{ schema: "Webhook" }],
    async handle(c, { endpoints }, endpoint) {
      await endpoints.setEnabled(endpoint, true);
      return sendJson(c, endpointView({ ...endpoint, enabled: true }));
    },
  }),
  endpointRoute({
    method: "GET",
    path: "/deliveries",
    summary: "List recent deliveries, newest first",
    query: PAGING,
    returns: [{ schema: "Deliveries" }],
    async handle(c, { deliveries, publicUrl }, endpoint) {
      const page = await deliveries.list(endpoint.id, pageRequest(c));
      return sendJson(
        c,
        listBody(c, publicUrl, page, ({ id, event, ...rest }) => ({
          id,
          type: event.type,
          uploadId: uploadIdOf(event),
          ...rest,
        })),
      );
    },
  }),
  endpointRoute({
    method: "POST",
    path: "/deliveries/{deliveryId}/resend",
    summary: "Send a delivery again, under the same id",
    fails: { 409: "The webhook is disabled." },
    status: 202,
    returns: [{ schema: "Queued" }],
    async handle(c, services, endpoint) {
      const id = param(c, "deliveryId");
      const delivery = ID.test(id) && (await services.deliveries.get(endpoint.id, id));
      if (!delivery) throw notFound("such delivery");
      return queueJob(c, services, endpoint, newJob(endpoint, delivery.event, delivery.attempts));
    },
  }),
];
