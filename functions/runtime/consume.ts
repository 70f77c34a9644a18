import { BatchProcessor, EventType, processPartialResponse } from "@aws-lambda-powertools/batch";
import type { SQSBatchResponse, SQSEvent, SQSRecord } from "aws-lambda";
import type { Telemetry } from "./telemetry.ts";

export type QueueHandler = (event: SQSEvent) => Promise<SQSBatchResponse>;

/** The one way to consume a queue: records run side by side, and one that throws comes back alone. */
export function consume(telemetry: Telemetry, handle: (body: string) => Promise<void>): QueueHandler {
  const handleRecord = async ({ body, messageId, attributes }: SQSRecord): Promise<void> => {
    try {
      await handle(body);
    } catch (error) {
      telemetry.error("A message failed, and will come again", error, {
        messageId,
        receives: attributes?.ApproximateReceiveCount,
      });
      throw error;
    }
  };
  // A processor keeps the state of its batch, and local mode runs several batches at once.
  return (event) =>
    processPartialResponse(event, handleRecord, new BatchProcessor(EventType.SQS), {
      throwOnFullBatchFailure: false,
    });
}
