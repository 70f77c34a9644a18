import * as z from "zod";
import { count } from "../../findings/schema.ts";
import { rulesetManifestSchema } from "../../report/schema.ts";
import type { Choice, Ruleset } from "./model.ts";

// The model is recursive, and the whole core is typed by it, so here the compiler holds the schema to the type.

const bound = z.number().nullable().describe("null is unbounded.");

const selectable = {
  uid: z.string(),
  name: z.string(),
  minCount: count,
  maxCount: bound,
  options: z.array(z.lazy(() => choiceSchema)),
};

const priced = {
  ...selectable,
  description: z.string(),
  baseCost: z.number(),
  costPerUnit: z.number().describe("For each model of the unit."),
  display: z.string().describe("The label of its row in a stat table."),
  fields: z.array(z.object({ name: z.string(), value: z.string() })),
};

export const choiceSchema: z.ZodType<Choice> = z.union([
  z.object({ kind: z.literal("option"), ...priced }),
  z.object({ kind: z.literal("group"), ...selectable, minCost: z.number(), maxCost: bound }),
]);

const script = z.object({
  name: z.string(),
  path: z.string(),
  isDefault: z.boolean().describe("Whether info.xml lists it as <default>."),
  source: z.string().nullable().describe("null when the ruleset lacks the file."),
});

export const rulesetSchema = rulesetManifestSchema
  .omit({ sha256: true, scripts: true, counts: true })
  .extend({
    validators: z.array(script).describe("The default comes first."),
    displays: z.array(script),
    modules: z
      .array(z.object({ path: z.string(), source: z.string() }))
      .optional()
      .describe("The files that scripts can require."),
    units: z.array(
      z.object({
        kind: z.literal("unit"),
        ...priced,
        categories: z.array(z.string()),
        thumbnail: z.string(),
      }),
    ),
  }) satisfies z.ZodType<Ruleset>;
