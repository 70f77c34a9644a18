import type { Report } from "../../report/report.ts";
import type { Roster, RosterLine, RosterUnit } from "../../roster/roster.ts";
import { thumbnailsByName } from "../ruleset/lookup.ts";
import type { Option, Ruleset, Unit } from "../ruleset/model.ts";
import { statRows } from "../ruleset/stat-rows.ts";
import { ownPoints } from "./price.ts";
import { sectionsOf } from "./sections.ts";
import { wordsOf } from "./selection.ts";
import { type Army, type ArmyNode, type PricedNode, pricedAmong, pricedThrough, timesUnder } from "./tree.ts";

export function rosterOf({ army, report }: { readonly army: Army; readonly report: Report }): Roster {
  const { name, points, size, ruleset } = army;
  const unknown = army.units.flatMap((unit) =>
    unit.definition
      ? []
      : { ...unpricedLine(unit), ...wordsOf(unit.selected), picture: undefined, stats: [] },
  );
  return {
    name,
    valid: report.valid,
    points,
    size,
    ruleset: { name: ruleset.name, revision: ruleset.revision },
    validator: report.army?.validator,
    validatorChosen: report.army?.validatorChosen,
    validatorRan: report.army?.validatorRan,
    validatorFailed: report.army?.validatorFailed,
    findings: report.findings,
    columns: ruleset.displayFields,
    sections: [
      ...sectionsOf(army, (unit) => rosterUnit(unit, ruleset)),
      ...(unknown.length > 0 ? [{ category: "Not in this revision", units: unknown }] : []),
    ],
  };
}

function rosterLine(node: PricedNode): RosterLine {
  const { name, definition, parent, count, options } = node;
  return {
    name,
    count: count * timesUnder(parent),
    points: ownPoints(node),
    description: definition.description,
    options: pricedAmong(options).map(rosterLine),
  };
}

function unpricedLine({ name, count, options }: ArmyNode): RosterLine {
  return { name, count, description: "", options: options.map(unpricedLine) };
}

/** The options that a unit has taken, at any depth. */
export function optionsTaken(unit: ArmyNode): Option[] {
  return pricedThrough(unit.options).flatMap(({ definition }) =>
    definition.kind === "option" ? definition : [],
  );
}

function rosterUnit(unit: PricedNode<Unit>, ruleset: Ruleset): RosterUnit {
  const { name, count, points, definition } = unit;
  const { nickname, notes } = wordsOf(unit.selected);
  return {
    name,
    count,
    points,
    description: definition.description,
    basePoints: ownPoints(unit),
    options: pricedAmong(unit.options).map(rosterLine),
    nickname,
    notes,
    picture: thumbnailsByName(ruleset).get(definition.thumbnail),
    stats: statRows(definition, optionsTaken(unit), ruleset.displayFields),
  };
}
