import * as z from "zod";
import { LIMITS } from "#core/host/schemas.ts";

const word = z.string().regex(/^[\w-]{1,100}$/);
const ruleset = { uid: z.string().min(1).max(LIMITS.uidLength), revision: z.int().min(0) };

const army: z.ZodType<{ name: string; ruleset: { uid: string; revision: number }; units: object[] }> =
  z.looseObject({
    name: z.string(),
    ruleset: z.looseObject(ruleset),
    units: z.array(z.looseObject({})).max(LIMITS.armyUnits),
  });

const newKeptArmy = z.object({
  army: army.describe(
    "As the builder stores it. It need not be valid, and the browser that reads it checks the rest.",
  ),
  savedAt: z.int().min(0).optional().describe("When its player last changed it, in milliseconds since 1970."),
  entry: z.object({ id: word, token: word }).optional().describe("Its entry in the army's tournament."),
});

export const KEPT_SCHEMAS = {
  NewKeptArmy: newKeptArmy,
  KeptArmy: newKeptArmy.extend({ version: z.int().min(1).describe("It counts the writes.") }),
} as const;

export const listedKeptArmySchema = z.object({
  id: z.string().describe("The SHA-256 of its secret."),
  version: z.int(),
  name: z.string().optional(),
  ruleset: z.object(ruleset).optional(),
  createdAt: z.string(),
  changedAt: z.string(),
  stoppedAt: z.string().optional(),
  takenDownAt: z.string().optional(),
});
