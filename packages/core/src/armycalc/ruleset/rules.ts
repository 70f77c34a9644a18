// The kinds of rule. A sheet's Rule column, the game file's schema and `evaluate` all take them from here.

/** A unit or an option that a rule counts. */
export interface Counted {
  /** For a unit 1, and for an option how often it is taken. */
  readonly times: number;
  readonly points: number;
  readonly models: number;
}

/**
 * Weighs the amount of each thing counted, in the army's order, against a limit. Nothing if the rule holds. Else the
 * position from which they are to blame: past the end, if the fault is in what is absent.
 */
type LimitCheck = (amounts: readonly number[], limit: number) => number | undefined;

interface PairCheck {
  /** Whether it holds in each unit by itself. */
  readonly inUnit: boolean;
  /** Whether one of `what` breaks the rule, given whether another that is in `other` stands beside it. */
  readonly isBroken: (hasOther: boolean) => boolean;
}

/** Amounts are worked out in floating point, which must not decide a close case. */
const TOLERANCE: number = 1e-9;

export function sumOf(amounts: readonly number[]): number {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}

function firstPast(amounts: readonly number[], limit: number): number {
  let sum = 0;
  return amounts.findIndex((amount) => {
    sum += amount;
    return sum > limit + TOLERANCE;
  });
}

/** Those whose Value is an amount. */
export const LIMIT_RULES = {
  "at least": (amounts, limit) => (sumOf(amounts) < limit - TOLERANCE ? amounts.length : undefined),
  "at most": (amounts, limit) => (sumOf(amounts) > limit + TOLERANCE ? firstPast(amounts, limit) : undefined),
} satisfies Record<string, LimitCheck>;

/** Those whose Value names something else. */
export const PAIR_RULES = {
  requires: { inUnit: false, isBroken: (hasOther) => !hasOther },
  excludes: { inUnit: false, isBroken: (hasOther) => hasOther },
  "requires in the same unit": { inUnit: true, isBroken: (hasOther) => !hasOther },
  "excludes in the same unit": { inUnit: true, isBroken: (hasOther) => hasOther },
} satisfies Record<string, PairCheck>;

export const LIMIT_KINDS = Object.keys(LIMIT_RULES) as (keyof typeof LIMIT_RULES)[];
export const PAIR_KINDS = Object.keys(PAIR_RULES) as (keyof typeof PAIR_RULES)[];

export interface Amount {
  readonly measure: keyof Counted | "percent";
  readonly number: number;
  readonly per?: number | undefined;
}

export function quantityOf({ measure }: Amount): keyof Counted {
  return measure === "percent" ? "points" : measure;
}

export function limitAt({ measure, number, per }: Amount, size: number): number {
  if (measure === "percent") return (size * number) / 100;
  return per ? number * Math.floor(size / per + TOLERANCE) : number;
}

/** The keys by which a rule can name an option, from the widest to the narrowest. `path` has a slash before each uid. */
export function optionKeys(uid: string, path: string, unit: string): string[] {
  return [uid, path, unit + path];
}
