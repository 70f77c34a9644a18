import * as z from "zod";
import {
  armySchema,
  boxManifestSchema,
  changesSchema,
  choiceSchema,
  findingSchema,
  itemSchema,
  KIND_NAMES,
  LIMITS,
  reportSchema,
  ruleSchema,
  rulesetManifestSchema,
  rulesetSchema,
  summarySchema,
  unitSchema,
} from "#core/host/schemas.ts";
import {
  EVENT_TYPES,
  PUBLISHER_NAME,
  REVISION_EVENT_TYPES,
  UPLOAD_EVENT_TYPES,
  WEBHOOK_FORMATS,
} from "./names.ts";
import { entrySchema, TOURNAMENT_SCHEMAS, tournamentSchema } from "./tournament-schemas.ts";

const text = z.string();
const time = z.string().describe("ISO 8601, in UTC.");
const counts = z.record(z.string(), z.int());
const publisherName = z
  .string()
  .regex(PUBLISHER_NAME, "use up to 64 letters, digits, _ and -, beginning with a letter or a digit");
const list = <Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> =>
  z.object({ items: z.array(item), next: text.nullable().describe("The URL of the next page.") });

const playtestUrl = text.optional().describe("For a playtest that it published: the only way to it.");

const upload = z.object({
  id: text,
  status: z
    .enum(["pending", "published", "rejected", "failed", "checked"])
    .describe("Only a dry run that would have been published is `checked`."),
  strict: z.literal(true).optional(),
  dryRun: z.literal(true).optional(),
  playtest: z.literal(true).optional(),
  playtestUrl,
  publisher: text,
  filename: text,
  createdAt: time,
  finishedAt: time.optional(),
  unpublishedAt: time.optional().describe("When the revision that it published was withdrawn."),
  secondFile: text.optional().describe("The id of a further file that was posted to its form, and rejected."),
  picturesUntil: text
    .optional()
    .describe("If it is not published: when its pictures, which need a key, expire."),
  reportUrl: text,
});

const listing = z.object({
  uid: text.optional().describe("For a ruleset."),
  revision: z.int().optional().describe("For a ruleset."),
  bname: text.optional().describe("For a box."),
  version: text.optional().describe("For a box."),
  name: text,
  author: text,
  description: text.optional().describe("Its opening, if it is long."),
  md5: text.optional(),
  sha256: text.optional(),
  counts,
  publisher: text.describe("Who uploaded it."),
  owner: text,
  publishedAt: time,
  url: text,
  pageUrl: text,
});

const newWebhook = z.object({
  url: z.string().max(2000).describe("An https URL on a public host."),
  events: z
    .array(z.enum(EVENT_TYPES))
    .min(1)
    .max(50)
    .optional()
    .describe(
      "Unless given, the types that tell an upload's verdict, but for `playtest.published`, and, with `follows`, those of revisions.",
    ),
  follows: z
    .array(
      z.object({
        kind: z.enum(KIND_NAMES),
        name: z.string().min(1).max(LIMITS.uidLength).describe("Its uid or bname."),
      }),
    )
    .max(LIMITS.followsPerWebhook)
    .optional()
    .describe("Other publishers' rulesets and boxes, whose revisions it hears of."),
  format: z.enum(WEBHOOK_FORMATS).default("json"),
});

const webhook = newWebhook.extend({ id: text, enabled: z.boolean(), createdAt: time });

const armies = z
  .object({ affected: z.int(), checked: z.int(), total: z.int() })
  .describe("Of the recent short links, how many were tried, and how many of those would change.");

const uploadEvent = z.object({
  type: z.enum(UPLOAD_EVENT_TYPES),
  timestamp: time,
  data: z.object({
    uploadId: text,
    publisher: text,
    filename: text,
    kind: z.enum([...KIND_NAMES, "unknown"]),
    status: z.enum(["published", "rejected", "failed"]),
    playtest: z.literal(true).optional().describe("It was uploaded as a playtest."),
    playtestUrl,
    valid: z.boolean(),
    name: text.optional(),
    uid: text.optional(),
    revision: z.int().optional(),
    bname: text.optional(),
    version: text.optional(),
    counts: counts.optional().describe("The manifest's counts."),
    summary: summarySchema,
    findings: z.array(findingSchema).describe("The first ten."),
    changes: changesSchema.optional().describe("With its first twenty items."),
    armies: armies.optional(),
    reportUrl: text,
    statusUrl: text,
  }),
});

const revisionEvent = z.object({
  type: z.enum(REVISION_EVENT_TYPES),
  timestamp: time,
  data: uploadEvent.shape.data
    .pick({
      publisher: true,
      uid: true,
      revision: true,
      bname: true,
      version: true,
      changes: true,
      armies: true,
    })
    .extend({ kind: z.enum(KIND_NAMES), name: text, url: text.describe("The revision's page.") }),
});

const shortLink = z.object({ id: text, url: text, ruleset: z.object({ uid: text, revision: z.int() }) });

const storedItem = z
  .object({ pk: z.object({ S: text.min(1) }), sk: z.object({ S: text.min(1) }) })
  .catchall(z.record(text, z.unknown()))
  .describe("In DynamoDB's JSON.");

const testEvent = z.object({
  type: z.literal("webhook.test"),
  timestamp: time,
  data: z.object({ uploadId: text.describe("Made up."), webhookId: text }),
});

const delivery = z.object({
  id: text.describe("The webhook-id header."),
  type: text,
  uploadId: text.optional().describe("For an event about an upload."),
  status: z.enum(["retrying", "delivered", "failed"]),
  attempts: z.int(),
  lastAttemptAt: time,
  responseStatus: z.int().optional(),
  error: text.optional(),
  nextAttemptAt: time.optional(),
});

/** The bodies of requests, which are checked against these, and of responses, which tests hold to them. */
export const SCHEMAS = {
  Problem: z.object({
    type: text,
    title: text,
    status: z.int(),
    detail: text,
    findings: z.array(findingSchema).optional(),
    links: z
      .array(z.object({ label: text, url: text }))
      .optional()
      .describe("Where to go on from here."),
  }),
  Health: z.object({ status: z.literal("ok"), version: text }),
  Report: reportSchema,
  Finding: findingSchema,
  Changes: changesSchema,
  Army: armySchema,
  ArmyItem: itemSchema,
  Batch: list(reportSchema),
  ShortLink: shortLink,
  Links: list(
    shortLink.extend({
      name: text.optional().describe("The army's."),
      createdAt: time,
      takenDownAt: time.optional(),
    }),
  ),
  RulesetManifest: rulesetManifestSchema,
  BoxManifest: boxManifestSchema,
  Ruleset: rulesetSchema.extend({
    formatVersion: z.int().optional().describe("Of the stored form. It can be ignored."),
  }),
  Outline: z.object({
    ruleset: rulesetSchema.describe(
      "Without units, pictures, profiles, terms or display scripts, or the rules and changes of any one faction.",
    ),
    categories: z.array(text).describe("Main categories first, in their order."),
    bytes: z.int().describe("The size of the whole ruleset as JSON."),
  }),
  Excerpt: rulesetSchema
    .pick({ units: true, thumbnails: true, tables: true, glossary: true })
    .extend({ total: z.int().describe("How many units match.") }),
  Glossary: rulesetSchema.pick({ glossary: true }),
  Unit: unitSchema,
  Choice: choiceSchema,
  Rule: ruleSchema,
  Listings: list(listing),
  Owner: z.object({ publisher: publisherName }),
  NewUpload: z.object({
    filename: z.string().min(1).max(255),
    strict: z.boolean().optional().describe("Reject it on a warning too."),
    dryRun: z
      .boolean()
      .optional()
      .describe("Give the whole report, but publish nothing, claim no name and call no webhook."),
    playtest: z
      .boolean()
      .optional()
      .describe("Publish a ruleset unlisted, for those who get its link. It takes no revision's number."),
  }),
  UploadForm: z.object({ id: text, url: text, fields: z.record(text, text) }),
  Upload: upload.extend({ report: reportSchema.optional().describe("Absent while pending.") }),
  Uploads: list(upload),
  NewPublisher: z.object({ name: publisherName }),
  PublisherKey: z.object({ name: text, key: text.describe("Shown only this once.") }),
  Publishers: list(z.object({ name: text, createdAt: time, revoked: z.boolean() })),
  NewWebhook: newWebhook,
  Webhook: webhook,
  WebhookSecret: webhook.extend({ secret: text.describe("Shown only this once.") }),
  Webhooks: list(webhook),
  Queued: z.object({ id: text }),
  Deliveries: list(delivery),
  UploadEvent: uploadEvent,
  TestEvent: testEvent,
  RevisionEvent: revisionEvent,
  StoredItems: list(storedItem),
  NewItems: z.object({ items: z.array(storedItem).max(100) }),
  ItemOutcomes: z.object({
    outcomes: z
      .array(z.enum(["added", "same", "changed", "different"]))
      .describe(
        "One for each item, in order. `changed` is the same revision or publisher, but unpublished or with another key on one side; or a webhook that was deleted here.",
      ),
  }),
  BlobState: z.object({
    isStored: z.boolean().describe("False if it is absent, or does not match its hash."),
    isPurged: z.literal(true).optional().describe("It cannot be stored again."),
  }),
  ...TOURNAMENT_SCHEMAS,
  Tournaments: list(tournamentSchema),
  Entries: list(entrySchema),
} as const;

export type SchemaName = keyof typeof SCHEMAS;
