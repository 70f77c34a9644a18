import { Catalogue } from "../stores/catalogue.ts";
import { Rulesets } from "../stores/rulesets.ts";
import { S3Blobs } from "../stores/s3-blobs.ts";
import { Table } from "../stores/table.ts";
import { allowsLoopback, setting } from "./environment.ts";
import { powertoolsTelemetry } from "./powertools.ts";
import type { ReadingServices } from "./services.ts";

export function awsReading(): ReadingServices {
  const table = new Table(setting("TABLE"));
  const assets = new S3Blobs(setting("ASSETS_BUCKET"));
  return {
    table,
    assets,
    rulesets: new Rulesets(new Catalogue(table), assets),
    outbound: { allowLoopback: allowsLoopback() },
    publicUrl: setting("PUBLIC_URL"),
    telemetry: powertoolsTelemetry(),
  };
}
