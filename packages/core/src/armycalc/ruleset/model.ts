import type { Described } from "../../findings/schema.ts";
import { LIMITS } from "../../limits.ts";
import type { Choice, Group, Option, rulesetSchema, Unit } from "./schema.ts";

/** Everything that checking and rendering an army needs. It is plain JSON, and hosts store it as that. */
export type Ruleset = Described<typeof rulesetSchema>;
/** What info.xml says of it. */
export type RulesetInfo = Pick<
  Ruleset,
  | "uid"
  | "revision"
  | "name"
  | "author"
  | "description"
  | "defaultArmyName"
  | "defaultArmySize"
  | "displayFields"
>;
export type DisplayField = Ruleset["displayFields"][number];
export type Script = Ruleset["validators"][number];
export type Module = NonNullable<Ruleset["modules"]>[number];
export type NamedPicture = Ruleset["thumbnails"][number];

export type { Choice, Group, Option, Unit };
export type Part = Unit | Choice;
export type Field = Unit["fields"][number];

/** The format has no word for a minCost that is no limit, so the least number stands for that. */
export const NO_LEAST_COST: number = -LIMITS.largestNumber;

/** Calls `visit` for every option and group at any depth, parents first. */
export function eachChoice(choices: readonly Choice[], visit: (choice: Choice) => void): void {
  for (const choice of choices) {
    visit(choice);
    eachChoice(choice.options, visit);
  }
}

/** How many groups a group holds. Each adds one to its count, whatever is taken from it. */
export function innerGroups({ options }: Group): number {
  return options.reduce((count, { kind }) => count + Number(kind === "group"), 0);
}

/** As much of a ruleset as its game file is checked against. */
export type GameOfUnits = Pick<Ruleset, "units" | "displayFields" | "tables" | "changes" | "rules">;
