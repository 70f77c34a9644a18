// The kinds of rule. A sheet's Rule column, the game file's schema and `evaluate` all take them from here.

/** A unit or an option that a rule counts. */
export interface Counted {
  /** For a unit 1, and for an option how often it is taken. */
  readonly times: number;
  readonly points: number;
  readonly models: number;
}

/** Amounts are worked out in floating point, which must not decide a close case. */
export const TOLERANCE: number = 1e-9;

/** Where a rule counts: in the whole army, in each unit by itself, or in each unit with those that have joined it. */
export type RuleScope = "army" | "unit" | "joined";

/** Those whose Value is an amount, which what is counted must reach, or may not pass. */
export const LIMIT_RULES = {
  "at least": { isFloor: true, isCap: false, scope: "army" },
  "at most": { isFloor: false, isCap: true, scope: "army" },
  exactly: { isFloor: true, isCap: true, scope: "army" },
  "at most in the same unit": { isFloor: false, isCap: true, scope: "unit" },
  "at most in joined units": { isFloor: false, isCap: true, scope: "joined" },
} as const satisfies Record<string, { isFloor: boolean; isCap: boolean; scope: RuleScope }>;

/** Those whose Value names something else, which is wanted or barred. */
export const PAIR_RULES = {
  requires: { isWanted: true, scope: "army" },
  excludes: { isWanted: false, scope: "army" },
  "requires in the same unit": { isWanted: true, scope: "unit" },
  "excludes in the same unit": { isWanted: false, scope: "unit" },
  "requires in joined units": { isWanted: true, scope: "joined" },
  "excludes in joined units": { isWanted: false, scope: "joined" },
} as const satisfies Record<string, { isWanted: boolean; scope: RuleScope }>;

export const LIMIT_KINDS = Object.keys(LIMIT_RULES) as (keyof typeof LIMIT_RULES)[];
export const PAIR_KINDS = Object.keys(PAIR_RULES) as (keyof typeof PAIR_RULES)[];

export interface Amount {
  readonly measure: keyof Counted | "percent" | "stat";
  readonly number: number;
  readonly per?: number | undefined;
}

export function quantityOf({ measure }: Amount): keyof Counted | "stat" {
  return measure === "percent" ? "points" : measure;
}

/** How often a step goes whole into an amount. */
export function stepsIn(amount: number, step: number): number {
  return Math.max(0, Math.floor(amount / step + TOLERANCE));
}

export function limitAt({ measure, number, per }: Amount, size: number): number {
  if (measure === "percent") return (size * number) / 100;
  return per ? number * stepsIn(size, per) : number;
}
