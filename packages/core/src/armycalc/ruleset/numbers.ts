import { LIMITS } from "../../limits.ts";
import type { NumberKind } from "../../text/numbers.ts";
import { DECIMAL, WHOLE } from "../../text/numbers.ts";
import { faultText, type NumberFault, readTyped } from "../../text/typed-numbers.ts";

const most: number = LIMITS.largestNumber;
const DECIMAL_ADVICE: string = "Write digits only, with a point before any decimals.";

export const COST: NumberKind = {
  pattern: DECIMAL,
  least: -most,
  most,
  description: "a number",
  advice: DECIMAL_ADVICE,
};
export const SIZE: NumberKind = {
  pattern: DECIMAL,
  least: 0,
  most,
  description: "a number, 0 or more",
  advice: `${DECIMAL_ADVICE} It cannot be negative.`,
};
export const COUNT: NumberKind = { pattern: WHOLE, least: 0, most, description: "a whole number, 0 or more" };
export const MAX_COUNT: NumberKind = {
  ...COUNT,
  advice: 'Write a whole number in digits, or "unbounded" for no limit.',
};
/** Authors use dates and timestamps as revisions, so these may be larger than other numbers. */
export const REVISION: NumberKind = {
  pattern: WHOLE,
  least: 1,
  most: 999_999_999_999_999,
  description: "a whole number, 1 or more",
  advice: "Revisions count 1, 2, 3 and so on. A version such as 1.1 can go in the ruleset's name.",
};

/** An army's size as someone typed it. Nothing if it is not one. */
export function sizeIn(text: string): number | undefined {
  return readTyped(text, SIZE).value;
}

/** Why what was typed in the field `name` is no army's size. Nothing if it is one. */
export function sizeFault(name: string, text: string): string | undefined {
  const { fault } = readTyped(text, SIZE);
  return fault && faultText(name, fault);
}

/** In a file, a point comes before decimals. But no army has a size of 1.500, so there someone may have meant 1500. */
export function doubtOver(size = ""): NumberFault | undefined {
  const fault = /\.\d{3}$/.test(size) ? readTyped(size, SIZE).fault : undefined;
  return fault?.isAmbiguous ? fault : undefined;
}

export function countIn(text: string): number | undefined {
  return readTyped(text, COUNT).value;
}
