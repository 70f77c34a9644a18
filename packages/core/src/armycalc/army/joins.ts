// Characters that join units.

import { Pointed } from "../../findings/place.ts";
import type { Args } from "../../findings/words.ts";
import { groupedBy, indexed } from "../../indexed.ts";
import { listed, ordinal } from "../../text/wording.ts";
import { anyOf, isNamedBy } from "../ruleset/selectors.ts";
import { keysOfNode } from "./ledger.ts";
import { wordsOf } from "./selection.ts";
import { type Army, type ArmyNode, pointerTo, pricedAmong, spotOf } from "./tree.ts";

/** The unit that this one has joined, if the army has such a one. */
export function hostOf({ units }: Army, { selected, position }: ArmyNode): ArmyNode | undefined {
  return selected?.joins === position ? undefined : units[selected?.joins ?? -1];
}

/** Why a unit may not join another. Nothing if it may. */
export function joinFault(army: Army, unit: ArmyNode, host: ArmyNode): Args<"army.bad-join"> | undefined {
  const [names, allowed] = [{ name: unit.name, host: host.name }, unit.definition?.joins];
  if (host === unit) return { cause: "itself", ...names };
  if (!allowed) return { cause: "loner", ...names };
  if (host.definition && !isNamedBy(allowed, keysOfNode(host)))
    return { cause: "other", ...names, allowed: anyOf(allowed) };
  return hostOf(army, host) && { cause: "chain", ...names };
}

export function checkJoins(army: Army): void {
  for (const unit of pricedAmong(army.units)) {
    const index = unit.selected?.joins;
    if (index === undefined) continue;
    const host = army.units[index];
    const fault = host ? joinFault(army, unit, host) : ({ cause: "absent", name: unit.name, index } as const);
    if (!fault) continue;
    const place = new Pointed(unit.selected?.places?.joins ?? spotOf(unit), {
      path: `${pointerTo(unit)}/joins`,
    });
    const finding = army.findings.add("army.bad-join", fault, place);
    if (finding) army.subjects.set(finding, [unit]);
  }
}

const guestsOf = indexed((units: Army["units"]) => groupedBy(units, ({ selected }) => selected?.joins));

/** By its nickname too, or else by its turn among namesakes, in the order that every list shows them. */
export function unitLabel(units: Army["units"], unit: ArmyNode): string {
  const { nickname } = wordsOf(unit.selected);
  const alike: readonly ArmyNode[] = units.filter(({ name }) => name === unit.name);
  if (nickname) return `${unit.name} “${nickname}”`;
  return alike.length > 1 && alike.includes(unit)
    ? `${unit.name} (${ordinal(alike.indexOf(unit) + 1)} of ${alike.length})`
    : unit.name;
}

/** "Joins Drovers", or "Joined by Reeve". */
export function joiningOf(army: Army, unit: ArmyNode): string | undefined {
  const [host, guests] = [hostOf(army, unit), guestsOf(army.units).get(unit.position)];
  if (host) return `Joins ${unitLabel(army.units, host)}`;
  return guests && `Joined by ${listed(guests, (guest) => unitLabel(army.units, guest))}`;
}
