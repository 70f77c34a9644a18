// muster-game.json: what a ruleset says that TWR 2.0 cannot.

import * as z from "zod";
import type { Described } from "../../findings/schema.ts";
import { LIMITS } from "../../limits.ts";
import { LIMIT_KINDS, PAIR_KINDS } from "./rules.ts";

const name = z.string().min(1);
const names = z.array(name).min(1).optional();
const number = z.number().min(-LIMITS.largestNumber).max(LIMITS.largestNumber);
const whole = z.int().min(0).max(LIMITS.largestNumber);
const factions = names.describe("By id. Each also stands for those that are based on it.");
const terms = names.describe('Of the glossary. "Hatred (Wolves)" is the term "Hatred" with a detail.');

const keyed = {
  units: names.describe("By uid."),
  options: z
    .array(name)
    .optional()
    .describe(
      'By uid; or by the uids on the way from any unit, as in "/weapons/pike"; or from one, as in "guard/weapons/pike".',
    ),
  groups: z.array(z.string()).min(1).optional().describe("As options are named."),
};

const selecting = {
  name: z
    .union([name, z.array(name)])
    .optional()
    .describe("What messages call it, or each of its parts."),
  written: z.string().optional().describe("As a sheet's cell has it, where that is not its name."),
  army: z.literal(true).optional().describe("Every unit."),
  categories: names.describe('Tags too. An allied unit has only "Allies".'),
  units: keyed.units,
  options: keyed.options,
};

const namesSomething = [
  (given: object): boolean => Object.keys(given).some((key) => key !== "name" && key !== "written"),
  "must have army, categories, units or options",
] as const;

const selector = z
  .strictObject(selecting)
  .refine(...namesSomething)
  .describe("All that it lists count together.");

const quantity = z.enum(["times", "points", "models"]);

const stated = {
  what: selector,
  factions: factions.describe("Those whose armies it binds, by id. Absent is all."),
  message: z.string().optional().describe("Your own words for a broken rule."),
};

export const ruleSchema = z.discriminatedUnion("rule", [
  z
    .strictObject({
      rule: z.enum(LIMIT_KINDS),
      ...stated,
      each: z.literal(true).optional().describe("It holds for each name among them by itself."),
      measure: z.enum([...quantity.options, "percent", "stat"]),
      stat: name.optional().describe('The field whose numbers the measure "stat" adds up.'),
      number: z.number().min(0).max(LIMITS.largestNumber),
      per: z
        .number()
        .min(1)
        .optional()
        .describe("The number counts once for each full so many points of the army's size."),
      forEach: z
        .strictObject({
          what: selector,
          measure: z.enum([...quantity.options, "stat"]),
          stat: name.optional(),
          number: z.number().min(1),
        })
        .optional()
        .describe("The number counts once for each full so much of something in the army."),
    })
    .refine(
      ({ measure, stat }) => (measure === "stat") === Boolean(stat),
      'must have "stat" just if that is its measure',
    )
    .refine(
      ({ measure, per, forEach }) => [measure === "percent", per, forEach].filter(Boolean).length < 2,
      'may have only one of "percent", "per" and "forEach"',
    ),
  z.strictObject({ rule: z.enum(PAIR_KINDS), ...stated, other: selector }),
]);

const perModels = z
  .strictObject({ number: whole, per: whole.min(1), less: whole.optional() })
  .describe("So many for each full so many models of the unit, less a number.");

/** They join the unit, option or group that they are given for. */
export const traitsSchema = z.strictObject({
  factions: factions.describe("Those that offer it, by id. Absent is all."),
  tags: names.describe("Further categories, which rules see and players do not."),
  profiles: z
    .array(z.strictObject({ table: name, name }))
    .min(1)
    .optional(),
  terms,
  isDefault: z.literal(true).optional().describe("A new unit starts with this option."),
  isSecret: z
    .literal(true)
    .optional()
    .describe("This option, or all in this group, is left out of a list for the opponent."),
  joins: selector.optional().describe("The units that this one may join."),
  sizes: z.array(whole).min(1).optional().describe("The only numbers of models that this unit may have."),
  minPerModels: perModels.optional(),
  maxPerModels: perModels.optional(),
  list: name.optional().describe("The shared list that this option or group is a copy from."),
  takesFrom: names.describe("The shared lists whose copies stand last under it."),
});

const condition = z
  .strictObject({
    ...selecting,
    factions,
    joined: selector
      .optional()
      .describe("Units that the unit has joined or that have joined it, or their options."),
    models: whole.min(1).optional().describe("The unit has at least so many."),
  })
  .refine(...namesSomething)
  .optional();

const changing = {
  what: z.strictObject({ ...selecting, groups: keyed.groups }).refine(...namesSomething),
  when: condition.describe(
    "It holds if any of these does: the army's faction, a unit in the army, or an option of the same unit.",
  ),
  and: condition.describe("This must hold too."),
};

const ofNames = { to: names, by: names.describe('Each is added, or after a "-" taken away.') };

const change = z
  .discriminatedUnion("change", [
    z.strictObject({
      change: z.enum(["points", "perModel"]),
      ...changing,
      to: number.optional(),
      by: number.optional(),
    }),
    z.strictObject({
      change: z.literal("maxPoints"),
      ...changing,
      to: number.nullable().optional(),
      by: number.optional(),
    }),
    z.strictObject({
      change: z.enum(["min", "max"]),
      ...changing,
      to: z.union([whole, perModels, z.null()]).optional().describe("null is no limit."),
      by: z.int().optional(),
    }),
    z.strictObject({ change: z.literal("category"), ...changing, ...ofNames }),
    z.strictObject({ change: z.literal("terms"), ...changing, ...ofNames }),
    z.strictObject({
      change: z.literal("stat"),
      ...changing,
      stat: name,
      in: name.optional().describe("A table or a profile, where several have this stat."),
      to: z.string().optional(),
      by: number.optional(),
    }),
  ])
  .refine(({ to, by }) => (to === undefined) !== (by === undefined), 'must have one of "to" and "by"');

const faction = z.strictObject({
  id: name.max(LIMITS.uidLength),
  name,
  basedOn: name.optional().describe("It has the units, rules and changes of the faction with this id."),
  allies: names.describe("By id."),
  isPlayable: z.literal(false).optional().describe("It is only a base or an ally of others."),
  description: z.string().optional(),
});

const table = z.strictObject({
  name,
  columns: z.array(name),
  rows: z.array(
    z.strictObject({ name, values: z.array(z.string()).describe("In the order of the columns."), terms }),
  ),
});

export const gameSchema = z.strictObject({
  $schema: z.string().optional(),
  factions: z.array(faction).max(LIMITS.factions).optional(),
  tables: z.array(table).optional().describe("Of profiles."),
  glossary: z
    .array(
      z.strictObject({
        term: name,
        text: z.string(),
        link: z
          .string()
          .regex(/^https?:\/\/\S+$/i)
          .optional(),
      }),
    )
    .optional(),
  lists: z
    .array(z.strictObject({ name, takesFrom: names }))
    .optional()
    .describe("The shared lists of options, which a workbook and the ruleset's pages then give once."),
  parts: z
    .array(traitsSchema.extend(keyed))
    .optional()
    .describe("What more is said of units, options and groups. Where several name one, their lists add up."),
  changes: z.array(change).max(LIMITS.changes).optional(),
  rules: z.array(ruleSchema).max(LIMITS.rules).optional(),
});

export type Game = Omit<Described<typeof gameSchema>, "$schema">;
export type Faction = Described<typeof faction>;
export type ProfileTable = Described<typeof table>;
export type Term = NonNullable<Game["glossary"]>[number];
export type SharedList = NonNullable<Game["lists"]>[number];
export type Traits = Described<typeof traitsSchema>;
export type PerModels = Described<typeof perModels>;
export type GameChange = Described<typeof change>;
export type Selector = GameChange["what"] & NonNullable<GameChange["when"]>;
export type Rule = Described<typeof ruleSchema>;
export type LimitRule = Extract<Rule, { measure: unknown }>;
export type PairRule = Exclude<Rule, LimitRule>;

/** A change that holds in an army. */
export interface Alteration {
  readonly change: GameChange;
  /** The name of what makes it hold. Absent if it always does. */
  readonly why?: string;
}
