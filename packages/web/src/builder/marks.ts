import { CHANGE_MARK, type GameChange, type Part, reasonsFor } from "#core/browser.ts";

/** The changes that bear on each value that a screen shows. */
const BEARING = {
  price: ["points", "perModel"],
  perModel: ["perModel"],
  limits: ["min", "max", "maxPoints"],
  category: ["category"],
} as const satisfies Record<string, readonly GameChange["change"][]>;

type MarkedValue = keyof typeof BEARING;

export function reasonsOn(part: Part, ...values: readonly MarkedValue[]): string[] {
  return reasonsFor(part, ({ change }) =>
    values.some((value) => BEARING[value].some((kind) => kind === change)),
  );
}

/** What follows a value that something in the army has changed. */
export function markOn(part: Part, value: MarkedValue): string {
  return reasonsOn(part, value).length > 0 ? CHANGE_MARK : "";
}
