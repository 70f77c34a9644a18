import * as z from "zod";
import { count, type Described } from "../../findings/schema.ts";
import { rulesetManifestSchema } from "../../report/schema.ts";
import { type Alteration, gameSchema, traitsSchema } from "./game-schema.ts";

const bound = z.number().nullable().describe("null is unbounded.");

const selectable = {
  uid: z.string(),
  name: z.string(),
  minCount: count,
  maxCount: bound,
  ...traitsSchema.shape,
};

const priced = {
  ...selectable,
  description: z.string(),
  baseCost: z.number(),
  costPerUnit: z.number().describe("For each model of the unit."),
  display: z.string().describe("The label of its row in a stat table."),
  fields: z.array(z.object({ name: z.string(), value: z.string() })),
};

const option = z.object({ kind: z.literal("option"), ...priced });
const group = z.object({ kind: z.literal("group"), ...selectable, minCost: z.number(), maxCost: bound });

/** The compiler cannot infer a shape that holds itself. */
interface Holder extends InArmy {
  readonly options: readonly Choice[];
}

/** Only of a part as one army has it. These are never stored. */
interface InArmy {
  /** The changes that hold for it, in the order that they were made. */
  readonly alterations?: readonly Alteration[];
  /** The army's faction does not offer it. */
  readonly isWithheld?: true;
  readonly isAllied?: true;
  /** An army that omits it does not have it, though it be compulsory. */
  readonly isNeverAdded?: true;
}

export interface Option extends Described<typeof option>, Holder {}
export interface Group extends Described<typeof group>, Holder {}
export interface Unit extends Omit<Described<typeof unitSchema>, "options">, Holder {}
export type Choice = Option | Group;

const nested = {
  get options(): z.ZodType<readonly Choice[]> {
    return z.array(choiceSchema);
  },
};

export const choiceSchema: z.ZodType<Choice> = z.union([option.extend(nested), group.extend(nested)]);

export const unitSchema = z.object({
  kind: z.literal("unit"),
  ...priced,
  options: z.array(choiceSchema),
  categories: z.array(z.string()),
  thumbnail: z.string().describe("As the units file writes it."),
});

const script = z.object({
  name: z.string(),
  path: z.string(),
  isDefault: z.boolean().describe("Whether info.xml lists it as <default>."),
  source: z.string().nullable().describe("null when the ruleset lacks the file."),
});

export const rulesetSchema = rulesetManifestSchema
  .omit({ sha256: true, scripts: true, counts: true, factions: true })
  .extend({
    ...gameSchema.omit({ $schema: true, parts: true }).shape,
    uploadedMd5: z
      .string()
      .optional()
      .describe("Of the file as it was given, if some of that was left out. An army may name either."),
    validators: z.array(script).describe("The default comes first."),
    displays: z.array(script),
    modules: z
      .array(z.object({ path: z.string(), source: z.string() }))
      .optional()
      .describe("The files that scripts can require."),
    units: z.array(unitSchema),
    categories: z
      .array(z.string())
      .optional()
      .describe("Of a ruleset in part: the order of the whole one's main categories."),
    rulePositions: z
      .array(z.number())
      .optional()
      .describe("Of a ruleset in part: where each of its rules stands among the whole one's."),
  });
