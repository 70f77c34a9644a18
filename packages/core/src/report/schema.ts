import * as z from "zod";
import { count, findingSchema, summarySchema } from "../findings/schema.ts";
import { pictureSchema } from "../media/picture.ts";
import { CHANGE_TYPES, type ChangeType } from "./change-types.ts";
import { KIND_NAMES } from "./kind-names.ts";

const counts = z.record(z.string(), z.number());

export const rulesetManifestSchema = z.object({
  uid: z.string(),
  revision: count,
  name: z.string(),
  author: z.string(),
  description: z.string(),
  md5: z.string(),
  sha256: z.string(),
  defaultArmyName: z.string(),
  defaultArmySize: z.number(),
  displayFields: z.array(z.object({ name: z.string(), default: z.string() })),
  scripts: z.array(
    z.object({
      kind: z.enum(["validator", "display"]),
      name: z.string(),
      path: z.string(),
      default: z.boolean().describe("Whether it runs when no script is asked for."),
      present: z.boolean(),
    }),
  ),
  counts: z.object({ units: count, options: count }),
  factions: z
    .array(z.object({ id: z.string(), name: z.string() }))
    .optional()
    .describe("Those that an army can have."),
  thumbnails: z.array(
    pictureSchema.extend({ name: z.string().describe("As units write it in <thumbnail>.") }),
  ),
});

const surface = z
  .object({
    imgLoc: z.string(),
    sheet: z.string().describe("The `source` of its picture among `sheets`."),
    xStart: z.int(),
    xStep: z.int(),
    yStart: z.int(),
    yStep: z.int(),
  })
  .partial();

const piece = z.object({
  name: z.string().optional(),
  dups: count.optional(),
  rots: count.optional(),
  flip: z.boolean().optional(),
  faults: z.array(z.object({ side: count, fault: z.enum(["off-sheet", "clipped", "blank", "spill"]) })),
  fingerprint: z
    .string()
    .optional()
    .describe("A checksum of the first cell's pixels, by which a piece is known again in another version."),
  visibleFingerprint: z
    .string()
    .optional()
    .describe("The same without the colour under transparent pixels, if that gives another checksum."),
  sideFingerprints: z
    .array(z.string())
    .optional()
    .describe("A checksum of what is visible in each further rotation, or on the flipped side."),
});

export const boxManifestSchema = z.object({
  id: z.string().describe("The name of its control file and of its folder of pictures."),
  bname: z.string(),
  version: z.string(),
  author: z.string(),
  fromSources: z.boolean().optional().describe("True if Muster assembled it from a folder of sources."),
  board: surface.extend({ orientation: z.enum(["F", "P"]).optional() }).optional(),
  market: surface.optional(),
  trays: z.array(
    surface.extend({
      index: count,
      type: z.enum(["tile", "btok", "mtok"]),
      tName: z.string(),
      xSize: count.optional(),
      ySize: count.optional(),
      pieces: z.array(piece),
    }),
  ),
  links: z.array(z.object({ link_name: z.string(), link_url: z.string() })),
  counts: z.object({
    tileKinds: count,
    tiles: count,
    boardTokenKinds: count,
    boardTokens: count,
    marketTokens: count,
  }),
  sheets: z.array(pictureSchema),
  thumbnails: z.array(
    pictureSchema.extend({
      role: z.enum(["board", "market", "tile", "token"]),
      tray: count.optional(),
      piece: count.optional(),
    }),
  ),
});

export const itemSchema = z.object({
  uid: z.string(),
  name: z.string(),
  nickname: z.string().optional().describe("The player's own name for a unit."),
  notes: z.string().optional().describe("The player's own notes on a unit."),
  joins: count.optional().describe("The index in `units` of the unit that this one has joined."),
  category: z.string().optional().describe("A unit's main category, after changes."),
  profiles: z
    .array(z.object({ table: z.string(), name: z.string(), stats: z.record(z.string(), z.string()) }))
    .optional()
    .describe(
      'Of a unit and its options, after changes, without empty cells. Its own stats come first, in the table "Stats".',
    ),
  count,
  points: z.number().describe("With everything under it."),
  group: z.string().optional().describe("The uid of the group that an option was taken from."),
  within: z
    .array(z.string())
    .optional()
    .describe("The uids of the groups around that, outermost first, where its own is not enough to find it."),
  unknown: z
    .literal(true)
    .optional()
    .describe("The ruleset has no such thing in this place, so it is kept but not priced."),
  get options(): z.ZodArray<typeof itemSchema> {
    return z.array(itemSchema);
  },
});

export const armySchema = z.object({
  name: z.string(),
  size: z.number(),
  points: z.number(),
  ruleset: z.object({ uid: z.string(), revision: count, name: z.string() }),
  faction: z.string().optional().describe("Its id."),
  factionName: z.string().optional(),
  forOpponent: z
    .literal(true)
    .optional()
    .describe("Its notes and secret options are left out, with their points. It is not checked."),
  validator: z.string().optional().describe("The validator that was chosen, if the ruleset has one."),
  validatorChosen: z.literal(true).optional().describe("That validator is not the ruleset's default."),
  validatorRan: z
    .literal(false)
    .optional()
    .describe("That validator did not run, so its rules were not checked."),
  validatorFailed: z
    .literal(true)
    .optional()
    .describe("That validator failed or ran out of time, so some of its rules were not checked."),
  unread: z
    .array(z.string())
    .optional()
    .describe("Errors in what could not be read or kept. Reading this army back raises them again."),
  units: z.array(itemSchema),
  terms: z
    .array(z.object({ term: z.string(), text: z.string() }))
    .optional()
    .describe("Each special rule that the army uses, once. One that the glossary lacks has no text."),
});

export const changesSchema = z.object({
  from: z.union([z.number(), z.string()]),
  to: z.union([z.number(), z.string()]),
  counts: counts.describe("Of all changes, by type, also where `items` holds only the first.") as z.ZodType<
    Record<ChangeType, number>
  >,
  breaking: count.optional().describe("How many of them are breaking."),
  sameFiles: z.literal(true).optional().describe("The files are the same but for their revision or version."),
  items: z.array(
    z.object({
      type: z.enum(CHANGE_TYPES),
      subject: z.enum([
        "unit",
        "option",
        "group",
        "tray",
        "piece",
        "ruleset",
        "rule",
        "change",
        "faction",
        "profile",
        "term",
        "script",
        "box",
        "file",
      ]),
      message: z.string(),
      breaking: z.boolean().describe("Whether saved armies or saved games depend on what changed."),
      uid: z.string().optional(),
      unit: z.string().optional().describe("For an option or a group, the uid of its unit."),
      tray: count.optional(),
      piece: count.optional(),
      before: counts.optional(),
      after: counts.optional(),
    }),
  ),
});

const standing = z.object({
  revision: count,
  points: z.number().optional().describe("Absent if the army cannot be priced in full."),
  valid: z.boolean(),
});

export const reportSchema = z.object({
  schemaVersion: z.literal(1),
  musterVersion: z.string(),
  kind: z.enum([...KIND_NAMES, "army", "unknown"]),
  source: z.string(),
  valid: z.boolean().describe("True when no finding is an error."),
  summary: summarySchema,
  findings: z.array(findingSchema),
  manifest: z
    .union([rulesetManifestSchema, boxManifestSchema])
    .optional()
    .describe("Also when not valid, as far as it could be read."),
  army: armySchema.optional(),
  changes: changesSchema
    .optional()
    .describe("For a hosted upload: what changed since the revision before it."),
  impact: z
    .object({
      checked: count,
      total: count.optional().describe("How many recent links the ruleset has."),
      more: z.literal(true).optional().describe("There are more than `total`."),
      armies: z.array(
        z.object({
          id: z.string(),
          name: z.string(),
          before: standing,
          after: standing,
          reasons: z.array(z.string()).optional().describe("The first of the findings that come or go."),
        }),
      ),
    })
    .optional()
    .describe(
      "For a hosted ruleset: the recent short-linked armies whose points, verdict or findings this revision changes.",
    ),
});

/** The published schema. It allows unknown fields, since later releases may add some. */
export function reportJsonSchema(): object {
  return { title: "Muster report", ...z.toJSONSchema(reportSchema, { io: "input" }) };
}
