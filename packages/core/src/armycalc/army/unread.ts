// An export holds only what could be read and found. So that it is no more valid than its source, it also
// holds the errors that it would otherwise lose, and reading it raises them again.

import type { Findings } from "../../findings/findings.ts";
import type { Spot } from "../../text/source.ts";
import { clip, quote } from "../../text/wording.ts";
import { nameOf } from "../ruleset/naming.ts";
import { type ArmyReading, flattened } from "./selection.ts";
import { type ArmyNode, pricedAmong } from "./tree.ts";

const MOST_CARRIED: number = 10;

export function raiseUnread(
  entries: readonly { readonly text: string; readonly at: Spot }[],
  findings: Findings,
): string[] {
  return entries.map(({ text, at }) => {
    findings.add("army.exported-fault", { text }, at);
    return text;
  });
}

/** What a .twa must carry: it keeps every item as it was read. */
export function unreadOf({ draft, findings }: ArmyReading): string[] {
  const errors = findings
    .list()
    .filter(({ severity, code }) => severity === "error" && code !== "army.exported-fault");
  return [...(draft?.file.unread ?? []), ...errors.map(({ message }) => message)]
    .slice(0, MOST_CARRIED)
    .map((text) => clip(text, 500));
}

/** What JSON must carry beside that: it names the group of each option, and has no group without one. */
export function lostInJson(nodes: readonly ArmyNode[], lost: string[] = []): string[] {
  for (const { strays, options, definition } of pricedAmong(nodes)) {
    for (const { fault, selected } of strays) {
      if (lost.length >= MOST_CARRIED) return lost;
      if (fault === "ambiguous")
        lost.push(
          `The ${nameOf(definition)} has the uid ${quote(selected.uid)} in several groups, and none was named.`,
        );
      else if (flattened([selected]).length === 0)
        lost.push(`The ${nameOf(definition)} has no group with the uid ${quote(selected.uid)}.`);
    }
    lostInJson(options, lost);
  }
  return lost;
}
