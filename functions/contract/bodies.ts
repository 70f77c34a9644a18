import type { Described } from "#core/host/schemas.ts";
import type { SCHEMAS, SchemaName } from "./schemas.ts";

/** A body of the API, as its schema describes it. */
export type ApiBody<Name extends SchemaName> = Described<(typeof SCHEMAS)[Name]>;

export type Listing = ApiBody<"Listings">["items"][number];
export type UploadForm = Omit<ApiBody<"UploadForm">, "id">;
export type UploadStatus = ApiBody<"Upload">["status"];
/** Every text in it is cut, so that an event always fits a table item and a queue message. */
export type UploadData = ApiBody<"UploadEvent">["data"];
export type WebhookEvent =
  ApiBody<"UploadEvent"> | ApiBody<"TestEvent"> | ApiBody<"EntryEvent"> | ApiBody<"RevisionEvent">;

export type { SchemaName };
