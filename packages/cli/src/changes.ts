// What a new revision changes, for a terminal.

import { grouped, LIMITS, oneLine, plural, quote, revisionLabel } from "#core/host/basics.ts";
import {
  type Changes,
  changesSummary,
  countChanges,
  type Impact,
  type Standing,
} from "#core/host/reports.ts";
import { paintFor } from "./terminal.ts";

type ShownChange = Changes["items"][number];

/** `adviceOn` is asked about the first of the changes that break what people have saved. */
export function changesAsText(
  changes: Changes,
  saved: string,
  adviceOn?: (change: ShownChange) => string | undefined,
): string {
  const paint = paintFor(process.stdout);
  let breaks = 0;
  const lines = changes.items.map((change) => {
    if (!change.breaking) return `${paint("notice", "change")}   ${oneLine(change.message)}`;
    const advice = breaks++ < LIMITS.findingsPerCode ? adviceOn?.(change) : undefined;
    return `${paint("warning", "warning")}  ${oneLine(`${change.message} This breaks saved ${saved} that use it. ${advice ?? ""}`).trim()}`;
  });
  const omitted = countChanges(changes) - lines.length;
  if (omitted > 0)
    lines.push(`The list ends at its limit of ${grouped(lines.length)}, and omits ${grouped(omitted)}.`);
  const [from, to] = [changes.from, changes.to].map((end) =>
    typeof end === "number" ? revisionLabel(end) : end,
  );
  return `${[...lines, oneLine(`From ${from} to ${to}: ${changesSummary(changes)}.`)].join("\n")}\n`;
}

export function impactAsText({ checked, total = checked, more, armies }: Impact): string {
  const standing = ({ points, valid }: Standing): string =>
    `${points ?? "unknown"} points, ${valid ? "valid" : "not valid"}`;
  const lines = armies.map(
    ({ name, before, after }) => `army     ${quote(name)}: from ${standing(before)} to ${standing(after)}`,
  );
  const tried = `${grouped(checked)} of ${more ? "over " : ""}${plural(total, "recent army link")} ${checked === 1 ? "was" : "were"} tried, and ${grouped(armies.length)} would change.`;
  return `${[...lines, total === 0 ? "No recent army links to try." : tried].join("\n")}\n`;
}
