import { Logger } from "@aws-lambda-powertools/logger";
import { Metrics, MetricUnit } from "@aws-lambda-powertools/metrics";
import type { Telemetry } from "./telemetry.ts";

/** Structured logs and CloudWatch metrics. The alarms match on `service` alone, so metrics take no other dimension. */
export function powertoolsTelemetry(): Telemetry {
  const logger = new Logger();
  const metrics = new Metrics({ singleMetric: true });
  return {
    info: (message, fields = {}) => logger.info(message, fields),
    error: (message, error, fields) =>
      logger.error(message, { ...fields, error: error instanceof Error ? error : String(error) }),
    count: (metric) => void metrics.addMetric(metric, MetricUnit.Count, 1),
  };
}
