import { Webhook } from "standardwebhooks";
import { guardedRequest, OutboundError, type OutboundReply, type Policy } from "../outbound/guard.ts";
import type { Endpoint } from "../stores/endpoints.ts";
import { bodyOf } from "./chat.ts";
import type { WebhookEvent } from "./event.ts";

const TIMEOUT_MS: number = 15_000;

export interface Attempt {
  readonly outcome: "delivered" | "gone" | "failed";
  readonly responseStatus?: number;
  readonly error?: string;
  readonly retryAfterSeconds?: number;
}

/** Signs an event as Standard Webhooks lays down, and posts it once. */
export async function attempt(
  policy: Policy,
  endpoint: Endpoint,
  id: string,
  event: WebhookEvent,
  now: number,
): Promise<Attempt> {
  const { format, secret, previous } = endpoint;
  const body = bodyOf(event, format);
  const secrets = previous && Date.parse(previous.until) > now ? [secret, previous.secret] : [secret];
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now / 1000)),
    "webhook-signature": secrets.map((key) => new Webhook(key).sign(id, new Date(now), body)).join(" "),
  };
  const url = new URL(endpoint.url);
  // Without this, Discord answers 204 even when it drops the message.
  if (format === "discord") url.searchParams.set("wait", "true");
  try {
    const reply = await guardedRequest(policy, {
      url: url.href,
      headers,
      body,
      milliseconds: TIMEOUT_MS,
      maxBytes: 65_536,
    });
    const { status } = reply;
    if (status >= 200 && status < 300) return { outcome: "delivered", responseStatus: status };
    // Discord asks that a webhook which answers 404 is not used again.
    const gone = status === 410 || (status === 404 && format === "discord");
    return {
      outcome: gone ? "gone" : "failed",
      responseStatus: status,
      retryAfterSeconds: retryAfter(reply, now),
    };
  } catch (error) {
    if (error instanceof OutboundError) return { outcome: "failed", error: error.message };
    throw error;
  }
}

/** Retry-After, in seconds or as a date, or else the retry_after in Discord's body. */
function retryAfter({ headers, body }: OutboundReply, now: number): number | undefined {
  const written =
    headers["retry-after"] ?? /"retry_after"\s*:\s*([\d.]+)/.exec(Buffer.from(body).toString())?.[1];
  if (!written) return undefined;
  const seconds = /^[\d.]+$/.test(written) ? Number(written) : (Date.parse(written) - now) / 1000;
  return seconds > 0 ? seconds : undefined;
}
