// What is wrong with a number, in a file, a cell, a form, a query or a flag.

import type { NumberName } from "../../text/numbers.ts";
import { type NumberFault, typedText } from "../../text/typed-numbers.ts";
import { grouped, quote } from "../../text/wording.ts";

export const NUMBERS: Readonly<Record<NumberName, string>> = {
  cost: "a number",
  size: "a number, 0 or more",
  whole: "a whole number",
  count: "a whole number, 0 or more",
  maxCount: "a whole number, 0 or more",
  revision: "a whole number, 1 or more",
  pageSize: "a whole number, 1 or more",
  max: 'a whole number, or "any"',
  positiveMax: 'a whole number, 1 or more, or "any"',
  share: "a share from 0% to 100%",
  step: "a number of points, 1 or more",
  amount: "an amount such as 2, 25%, 300 points or 40 models",
};

const DECIMAL_ADVICE: string = "Write digits only, with a point before any decimals.";

/** What to write in XML, where the description alone would not tell. */
const ADVICE: Partial<Record<NumberName, string>> = {
  cost: DECIMAL_ADVICE,
  size: `${DECIMAL_ADVICE} It cannot be negative.`,
  maxCount: 'Write a whole number in digits, or "unbounded" for no limit.',
  revision: "Revisions count 1, 2, 3 and so on. A version such as 1.1 can go in the ruleset's name.",
};

export function adviceInXml(wanted: NumberName): string {
  return ADVICE[wanted] ?? `Write ${NUMBERS[wanted]}, in digits.`;
}

export function numberWords(
  label: string,
  { text, wanted, limit, readings }: NumberFault,
): [message: string, hint: string] {
  const subject = `${label} is ${quote(text)}`;
  if (readings) {
    const [whole, decimal] = readings;
    return [
      `${subject}, which could be ${whole} or ${decimal}.`,
      `Write ${whole}, or else ${typedText(decimal)}.`,
    ];
  }
  return [
    `${subject}, but must be ${limit === undefined ? NUMBERS[wanted] : `within the limit of ${grouped(limit)}`}.`,
    /^[\d.,]+$/.test(text) ? "Correct the number." : "Write a number in digits.",
  ];
}

/** The whole of a fault in a field or a parameter that is called `name`. */
export function faultText(name: string, fault: NumberFault): string {
  const [message, hint] = numberWords(name, fault);
  return fault.readings ? `${message} ${hint}` : message;
}
