import { unescape as percentDecode } from "node:querystring";
import type { S3Event } from "aws-lambda";
import { type Arrival, INBOX_PREFIX } from "../stores/uploads.ts";

export type NewObject = Omit<Arrival, "time"> & Partial<Arrival>;

/** The uploads that a queue message tells of. s3:TestEvent, deletions and folder markers tell of none. */
export function arrivalsIn(body: string): Arrival[] {
  const { Records = [] }: Partial<S3Event> = JSON.parse(body);
  return Records.flatMap(({ eventName, eventTime, eventVersion, s3: { object } }): Arrival[] => {
    if (!eventVersion.startsWith("2."))
      throw new Error(`S3 events of version ${eventVersion} are not understood.`);
    // Keys in events are form-encoded.
    const key = percentDecode(object.key.replaceAll("+", " "));
    if (!eventName.includes("ObjectCreated:") || !key.startsWith(INBOX_PREFIX) || key.endsWith("/"))
      return [];
    return [
      {
        key,
        size: object.size,
        time: eventTime,
        versionId: object.versionId ?? undefined,
        sequencer: object.sequencer,
      },
    ];
  });
}

/** The message that S3 sends for a new object, for local mode and for retries. */
export function arrivalMessage({
  key,
  size,
  versionId,
  sequencer,
  time = new Date().toISOString(),
}: NewObject): string {
  const encodedKey = encodeURIComponent(key).replaceAll("%2F", "/").replaceAll("%20", "+");
  const record = {
    eventVersion: "2.1",
    eventSource: "aws:s3",
    eventTime: time,
    eventName: "ObjectCreated:Put",
    s3: {
      s3SchemaVersion: "1.0",
      bucket: { name: "inbox" },
      object: { key: encodedKey, size, versionId, sequencer },
    },
  };
  return JSON.stringify({ Records: [record] });
}
