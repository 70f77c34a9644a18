export type NumberName =
  | "cost"
  | "size"
  | "whole"
  | "count"
  | "maxCount"
  | "revision"
  | "pageSize"
  | "max"
  | "positiveMax"
  | "share"
  | "step"
  | "amount";

export interface NumberKind {
  readonly name: NumberName;
  readonly pattern: RegExp;
  readonly least: number;
  readonly most: number;
}

export const DECIMAL: RegExp = /^[+-]?(\d+(\.\d{0,40})?|\.\d{1,40})$/;
export const WHOLE: RegExp = /^\+?\d+(\.0{1,2})?$/;
export function parseNumber(text: string, kind: NumberKind): number | undefined {
  // Adding 0 turns -0 into 0.
  const value = kind.pattern.test(text) ? Number(text) + 0 : Number.NaN;
  return value >= kind.least && value <= kind.most ? value : undefined;
}
