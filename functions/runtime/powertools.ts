import { Logger } from "@aws-lambda-powertools/logger";
import { Metrics, MetricUnit } from "@aws-lambda-powertools/metrics";
import type { Telemetry } from "./telemetry.ts";

/** Structured logs and CloudWatch metrics. The alarms match on `service` alone, so metrics take no other dimension. */
export function powertoolsTelemetry(): Telemetry {
  // Each is made at its first use, which most instances of render never reach.
  let logger: Logger | undefined;
  let metrics: Metrics | undefined;
  const log = (): Logger => (logger ??= new Logger());
  return {
    info: (message, fields = {}) => log().info(message, fields),
    error: (message, error, fields) =>
      log().error(message, { ...fields, error: error instanceof Error ? error : String(error) }),
    count(metric) {
      metrics ??= new Metrics({ singleMetric: true });
      metrics.addMetric(metric, MetricUnit.Count, 1);
    },
  };
}
