import * as z from "zod";
import { armySchema, findingSchema, LIMITS } from "#core/host/schemas.ts";
import { ENTRY_EVENT_TYPES } from "./names.ts";

const text = z.string();
const time = z.iso.datetime({
  offset: true,
  error: "must be a time with its zone, such as 2027-05-01T18:00:00+02:00",
});
const name = z.string().trim().min(1).max(LIMITS.nameLength);
const status = z.enum(["pending", "valid", "invalid", "undetermined"]);

const terms = {
  name,
  revision: z.int().min(1).optional().describe("The newest, unless given."),
  size: z
    .number()
    .min(0)
    .max(LIMITS.largestNumber)
    .describe("The points limit. 0 only for a game without points."),
  validator: text.max(1000).nullish().describe("The ruleset's default, unless given."),
  factions: z
    .array(text)
    .max(LIMITS.factions)
    .nullish()
    .describe("The ids of those that may be played, from the ruleset's manifest. All, unless given."),
  closesAt: time.describe("The deadline."),
  revealAt: time
    .nullish()
    .describe("Not before the deadline, nor in the past. Without it, the organiser reveals the lists."),
  players: z
    .array(name)
    .max(LIMITS.tournamentEntries)
    .optional()
    .describe("Who is expected. Only the organiser sees it, and others may enter too."),
};

export const tournamentSchema = z.object({
  id: text,
  url: text.describe("Its page, and the invitation."),
  name: text,
  ruleset: text,
  rulesetName: text,
  revision: z.int(),
  size: z.number(),
  validator: text.optional(),
  factions: z.array(text).optional().describe("The ids of those that may be played. Absent if all may."),
  factionNames: z.array(text).optional().describe("Their names, in the same order."),
  closesAt: time,
  revealAt: time.optional(),
  state: z.enum(["open", "closed", "revealed"]),
  organiser: text,
  version: z.int().describe("Raised by every change."),
  players: z.array(text).optional().describe("For the organiser."),
  missing: z.array(text).optional().describe("For the organiser: those of `players` with no entry."),
});

export const entrySchema = z.object({
  id: text,
  player: text,
  status,
  accepted: z.literal(true).optional().describe("The organiser lets the list pass, whatever its status."),
  handedInAt: time.optional().describe("This and all below are only for those who may see the list."),
  byOrganiser: z.literal(true).optional().describe("The organiser handed this list in."),
  judgedAt: time.optional(),
  note: text.optional().describe("The organiser's, on accepting it."),
  wasAccepted: z
    .literal(true)
    .optional()
    .describe("It was accepted before the lists were last judged again."),
  points: z.number().optional(),
  faction: text.optional().describe("Its id."),
  factionName: text.optional(),
  findings: z.array(findingSchema).optional().describe("The first twenty, errors first."),
  moreFindings: z.int().optional(),
  army: armySchema
    .optional()
    .describe("Absent if it cannot be priced, or is too large here. `format=twa` always gives it."),
});

export const TOURNAMENT_SCHEMAS = {
  NewTournament: z.object({ ...terms, ruleset: text.max(LIMITS.uidLength).describe("Its uid.") }),
  TournamentChange: z
    .object({
      ...terms,
      rejudge: z.boolean().describe("Judge every list again, though no term has changed."),
      version: z.int().describe("Of the terms that you saw. If they have changed since, nothing changes."),
    })
    .partial(),
  Tournament: tournamentSchema,
  Entry: entrySchema,
  EntryToken: z.object({
    id: text,
    token: text.describe("Shown only this once."),
    url: text.describe("The player's private link."),
    superseded: z
      .literal(true)
      .optional()
      .describe("This repeats the first hand-in, whose list has been replaced since. Nothing was changed."),
  }),
  Acceptance: z.object({
    note: z.string().trim().min(1).max(500),
    handedInAt: time.optional().describe("Of the list that is meant, in case it has been replaced since."),
  }),
  EntryEvent: z.object({
    type: z.enum(ENTRY_EVENT_TYPES),
    timestamp: time,
    data: z.object({
      tournamentId: text,
      tournament: text.describe("Its name."),
      entryId: text,
      player: text,
      status,
      handedInAt: time,
      url: text,
    }),
  }),
} as const;
