import { LIMITS } from "../../limits.ts";
import type { Picture } from "../../media/picture.ts";

export interface Field {
  readonly name: string;
  readonly value: string;
}

export interface DisplayField {
  readonly name: string;
  readonly default: string;
}

interface Selectable {
  readonly uid: string;
  readonly name: string;
  readonly minCount: number;
  /** null is unbounded. */
  readonly maxCount: number | null;
  readonly options: readonly Choice[];
}

interface Priced extends Selectable {
  readonly description: string;
  readonly baseCost: number;
  readonly costPerUnit: number;
  /** The label of its row in a stat table. */
  readonly display: string;
  readonly fields: readonly Field[];
}

export interface Unit extends Priced {
  readonly kind: "unit";
  readonly categories: readonly string[];
  /** As the units file writes it. */
  readonly thumbnail: string;
}

export interface Option extends Priced {
  readonly kind: "option";
}

export interface Group extends Selectable {
  readonly kind: "group";
  readonly minCost: number;
  readonly maxCost: number | null;
}

/** The format has no word for a minCost that is no limit, so the least number stands for that. */
export const NO_LEAST_COST: number = -LIMITS.largestNumber;

export type Choice = Option | Group;

export interface Script {
  readonly name: string;
  readonly path: string;
  /** Whether info.xml lists it as <default>. */
  readonly isDefault: boolean;
  /** null when the ruleset lacks the file. */
  readonly source: string | null;
}

/** A file that scripts can require. */
export interface Module {
  readonly path: string;
  readonly source: string;
}

export interface RulesetInfo {
  readonly uid: string;
  readonly revision: number;
  readonly name: string;
  readonly author: string;
  readonly description: string;
  readonly defaultArmyName: string;
  readonly defaultArmySize: number;
  readonly displayFields: readonly DisplayField[];
}

/** A unit picture's thumbnail, under the name by which units refer to it. */
export interface NamedPicture extends Picture {
  readonly name: string;
}

/** Everything that checking and rendering an army needs. It is plain JSON, and hosts store it as that. */
export interface Ruleset extends RulesetInfo {
  readonly md5: string;
  /** Of the file as it was given, if some of that was left out. An army may name either. */
  readonly uploadedMd5?: string;
  readonly validators: readonly Script[];
  readonly displays: readonly Script[];
  /** Absent unless a script speaks of require. */
  readonly modules?: readonly Module[];
  readonly units: readonly Unit[];
  readonly thumbnails: readonly NamedPicture[];
}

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
