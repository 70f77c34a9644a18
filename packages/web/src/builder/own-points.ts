import type { ItemReport } from "#core/browser.ts";

/** Of an option without what is under it, where it is paid for so many times. */
export function ownPoints({ points, count, options }: ItemReport, times = 1): number {
  return Number((options.reduce((rest, option) => rest - count * option.points, points) * times).toFixed(6));
}

/** Of a unit without its options, which are paid for once however many models it has. */
export function basePoints(unit: ItemReport): number {
  return ownPoints({ ...unit, count: 1 });
}
