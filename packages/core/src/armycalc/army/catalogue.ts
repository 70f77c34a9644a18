// What an army's faction and changes make of the ruleset, for a player who is choosing from it.

import { indexed } from "../../indexed.ts";
import { listed } from "../../text/wording.ts";
import { ALLIES, alliesOf, isFor, lineageOf } from "../ruleset/factions.ts";
import { mainCategory } from "../ruleset/lookup.ts";
import type { Ruleset, Unit } from "../ruleset/model.ts";
import { changeText, ruleText } from "../ruleset/sentences.ts";
import type { Army } from "./tree.ts";

/** With only the units that the army is offered, as it would have them. Each ally's stand together. */
export const catalogueOf: (army: Army) => Ruleset = indexed((army: Army): Ruleset => {
  const { ruleset } = army;
  if (!ruleset.factions && !ruleset.changes) return ruleset;
  const units = ruleset.units.map((unit) => army.adapt(unit)).filter(({ isWithheld }) => !isWithheld);
  const lenders = (unit: Unit): string => (unit.isAllied ? headingOf(army, unit) : "");
  return { ...ruleset, units: units.sort((a, b) => lenders(a).localeCompare(lenders(b))) };
});

/** Its main category; for an allied unit, with whose it is. */
export function headingOf({ ruleset, faction }: Army, unit: Unit): string {
  if (!faction || !unit.isAllied) return mainCategory(unit);
  const lenders = alliesOf(ruleset, faction).filter((ally) => isFor(unit, lineageOf(ruleset, ally)));
  return `${ALLIES}: ${listed(lenders, ({ name }) => name, "or")}`;
}

/** The rules that bind an army, and the changes that its faction makes. */
export function sentencesOf({
  ruleset,
  faction,
  rules,
}: Army): Record<"own" | "common" | "changes", string[]> {
  const all = [...rules.values()];
  return {
    own: all.filter(({ factions }) => factions).map(ruleText),
    common: all.filter(({ factions }) => !factions).map(ruleText),
    changes: (ruleset.changes ?? [])
      .filter(({ when }) => faction && when?.factions && isFor(when, lineageOf(ruleset, faction)))
      .map(changeText),
  };
}
