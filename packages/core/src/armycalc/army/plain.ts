// Between a selection that a program holds, and an army's file.

import { utf8Bytes } from "../../text/bytes.ts";
import type { RulesetInfo } from "../ruleset/model.ts";
import { readJsonArmy } from "./read-json.ts";
import {
  type ArmyReading,
  flattened,
  nestedUnder,
  type SelectedItem,
  type Selection,
  wayThrough,
  wordsOf,
} from "./selection.ts";
import { readWithinLimits } from "./within-limits.ts";
import { type TwaHeader, writeTwa } from "./write-twa.ts";

/** What may not be well typed is read by the very rules of an army in JSON. Its findings have a path, and no line. */
export function readSelection(selection: Selection): ArmyReading {
  return readWithinLimits(readJsonArmy, "", utf8Bytes(JSON.stringify(selection)));
}

/** In the army's JSON form. Nothing if it could not be read. */
export function selectionOf({ draft }: ArmyReading): Selection | undefined {
  return (
    draft && {
      name: draft.name,
      size: draft.size,
      ruleset: draft.ruleset,
      ...(draft.faction && { faction: draft.faction }),
      ...(draft.forOpponent && { forOpponent: true }),
      units: plain(draft.units),
    }
  );
}

function plain(items: readonly SelectedItem[]): SelectedItem[] {
  return flattened(items).map(([item, groups]) => ({
    uid: item.uid,
    count: item.count,
    ...wordsOf(item),
    ...(item.joins !== undefined && { joins: item.joins }),
    ...wayThrough(groups),
    options: plain(nestedUnder(item)),
  }));
}

/** A selection as a .twa for this ruleset. Nothing if it is not well-formed; `priceArmy` says why. */
export function writeArmy(
  selection: Selection,
  ruleset: TwaHeader["ruleset"] & Partial<RulesetInfo>,
): string | undefined {
  const { draft, findings } = readSelection(selection);
  if (!draft || findings.hasErrors) return undefined;
  return writeTwa(draft, {
    name: draft.name ?? ruleset.defaultArmyName,
    size: draft.size ?? ruleset.defaultArmySize,
    ruleset,
  });
}
