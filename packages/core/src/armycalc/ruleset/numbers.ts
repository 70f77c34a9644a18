import { faultText } from "../../findings/words/numbers.ts";
import { LIMITS } from "../../limits.ts";
import { DECIMAL, type NumberKind, WHOLE } from "../../text/numbers.ts";
import { PLAYTESTS } from "../../text/revisions.ts";
import { type NumberFault, readTyped } from "../../text/typed-numbers.ts";

const most: number = LIMITS.largestNumber;

export const COST: NumberKind = { name: "cost", pattern: DECIMAL, least: -most, most };
export const SIZE: NumberKind = { name: "size", pattern: DECIMAL, least: 0, most };
export const COUNT: NumberKind = { name: "count", pattern: WHOLE, least: 0, most };
export const MAX_COUNT: NumberKind = { ...COUNT, name: "maxCount" };
/** Authors use dates and timestamps as revisions, so these may be larger than other numbers. */
export const REVISION: NumberKind = { name: "revision", pattern: WHOLE, least: 1, most: PLAYTESTS.most };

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
  return fault?.readings ? fault : undefined;
}

export function countIn(text: string): number | undefined {
  return readTyped(text, COUNT).value;
}
