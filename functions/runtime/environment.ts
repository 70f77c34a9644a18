import type { Account } from "../stores/signed-request.ts";
import { powertoolsTelemetry } from "./powertools.ts";
import type { Surroundings } from "./services.ts";

type EnvironmentName =
  | "TABLE"
  | "INBOX_BUCKET"
  | "ASSETS_BUCKET"
  | "INGEST_QUEUE"
  | "WEBHOOK_QUEUE"
  | "JUDGE_QUEUE"
  | "PUBLIC_URL"
  | "ADMIN_KEY_SHA256";

function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set.`);
  return value;
}

/** A value that infra/ gives the function. */
export function setting(name: EnvironmentName): string {
  return variable(`MUSTER_${name}`);
}

export function surroundings(): Surroundings {
  return {
    // The stack never sets this. It lets a bundle under test deliver to a receiver on the same machine.
    outbound: { allowLoopback: process.env.MUSTER_ALLOW_PRIVATE_TARGETS === "true" },
    publicUrl: setting("PUBLIC_URL"),
    telemetry: powertoolsTelemetry(),
  };
}

/** From the variables that the SDK would read. Lambda's credentials last as long as the instance does. */
export function accountFor(service: "DYNAMODB" | "S3"): Account {
  const { env } = process;
  return {
    region: variable("AWS_REGION"),
    credentials: {
      accessKeyId: variable("AWS_ACCESS_KEY_ID"),
      secretAccessKey: variable("AWS_SECRET_ACCESS_KEY"),
      sessionToken: env.AWS_SESSION_TOKEN,
    },
    endpoint: env[`AWS_ENDPOINT_URL_${service}`] ?? env.AWS_ENDPOINT_URL,
  };
}
