export const VERDICT_EVENT_TYPES = [
  "ruleset.published",
  "ruleset.rejected",
  "box.published",
  "box.rejected",
  "upload.rejected",
  "upload.failed",
] as const;

/** A playtest has a type of its own, since a receiver that took it for a release might post its link in public. */
export const UPLOAD_EVENT_TYPES = [...VERDICT_EVENT_TYPES, "playtest.published"] as const;

export const ENTRY_EVENT_TYPES = ["entry.received", "entry.judged"] as const;

/** What anyone may know of a revision. */
export const REVISION_EVENT_TYPES = [
  "ruleset.revised",
  "ruleset.unpublished",
  "box.revised",
  "box.unpublished",
] as const;

/** A webhook that names no types and follows nothing gets `VERDICT_EVENT_TYPES` alone, so that no receiver meets a shape that is new to it. */
export const EVENT_TYPES = [...UPLOAD_EVENT_TYPES, ...ENTRY_EVENT_TYPES, ...REVISION_EVENT_TYPES] as const;

export type EventType = (typeof EVENT_TYPES)[number];

export const WEBHOOK_FORMATS = ["json", "discord", "slack"] as const;

export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

export const PUBLISHER_NAME: RegExp = /^[A-Za-z0-9][\w-]{0,63}$/;

export const JSON_TYPE: string = "application/json";
export const HTML_TYPE: string = "text/html; charset=utf-8";
