// muster-game.json: what a ruleset says that TWR 2.0 cannot.

import * as z from "zod";
import type { Described } from "../../findings/schema.ts";
import { LIMITS } from "../../limits.ts";
import { LIMIT_KINDS, PAIR_KINDS } from "./rules.ts";

const names = z.array(z.string()).min(1).optional();

const selector = z
  .strictObject({
    name: z.string().optional().describe("What messages call it."),
    army: z.literal(true).optional().describe("Every unit."),
    categories: names,
    units: names.describe("By uid."),
    options: names.describe(
      'By uid; or by the uids on the way from any unit, as in "/weapons/pike"; or from one, as in "guard/weapons/pike".',
    ),
  })
  .refine(
    ({ name: _name, ...named }) => Object.keys(named).length > 0,
    "must have army, categories, units or options",
  )
  .describe("All that it lists count together.");

const stated = {
  what: selector,
  message: z.string().optional().describe("Your own words for a broken rule."),
};

export const ruleSchema = z.discriminatedUnion("rule", [
  z.strictObject({
    rule: z.enum(LIMIT_KINDS),
    ...stated,
    each: z.literal(true).optional().describe("It holds for each name among them by itself."),
    measure: z.enum(["times", "points", "models", "percent"]),
    number: z.number().min(0).max(LIMITS.largestNumber),
    per: z
      .number()
      .min(1)
      .optional()
      .describe("The number counts once for each full so many points of the army's size."),
  }),
  z.strictObject({ rule: z.enum(PAIR_KINDS), ...stated, other: selector }),
]);

export const gameSchema = z.strictObject({
  $schema: z.string().optional(),
  rules: z.array(ruleSchema).max(LIMITS.rules).optional(),
});

export type Selector = Described<typeof selector>;
export type Rule = Described<typeof ruleSchema>;
export type LimitRule = Extract<Rule, { measure: unknown }>;
export type PairRule = Exclude<Rule, LimitRule>;
export type Game = Omit<Described<typeof gameSchema>, "$schema">;
