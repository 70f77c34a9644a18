import type { Report } from "../../report/report.ts";
import { NO_SHEET, type Roster, type RosterLine, type RosterUnit } from "../../roster/roster.ts";
import { factionLabel } from "../ruleset/factions.ts";
import { hasPoints, thumbnailsByName } from "../ruleset/lookup.ts";
import type { Unit } from "../ruleset/model.ts";
import { termsIn } from "../ruleset/terms.ts";
import { isRepriced, sheetOf } from "../ruleset/unit-sheet.ts";
import { budgetsOf } from "./budgets.ts";
import { joiningOf } from "./joins.ts";
import { ownPoints } from "./price.ts";
import { sectionsOf } from "./sections.ts";
import { wordsOf } from "./selection.ts";
import { type Army, type ArmyNode, isUnknown, type PricedNode, partsOf, timesUnder } from "./tree.ts";

export function rosterOf({ army, report }: { readonly army: Army; readonly report: Report }): Roster {
  const { name, points, size, ruleset } = army;
  const unknown = army.units.flatMap((unit) =>
    unit.definition
      ? []
      : { ...unpricedLine(unit), ...wordsOf(unit.selected), ...NO_SHEET, remarks: [], picture: undefined },
  );
  const priced = sectionsOf(army, (unit) => rosterUnit(unit, army));
  const isPointless = !hasPoints(ruleset, points);
  const sections = isPointless
    ? priced.map((section) => ({ ...section, points: null, units: section.units.map(withoutPrices) }))
    : priced;
  return {
    name,
    valid: report.valid,
    points,
    size,
    isPointless,
    ruleset: { name: ruleset.name, revision: ruleset.revision },
    faction: army.faction && factionLabel(ruleset, army.faction),
    validator: report.army?.validator,
    validatorChosen: report.army?.validatorChosen,
    validatorRan: report.army?.validatorRan,
    validatorFailed: report.army?.validatorFailed,
    forOpponent: army.selection.forOpponent,
    // The verdict says it.
    findings: report.findings.filter(({ code }) => code !== "army.for-opponent"),
    sections: [
      ...sections,
      ...(unknown.length > 0 ? [{ category: "Not in this revision", units: unknown }] : []),
    ],
    terms: termsIn(sections.flatMap(({ units }) => units.flatMap(({ terms }) => terms))),
  };
}

/** An option that the revision lacks has no price, but is still what the player chose. */
function linesOf(options: readonly ArmyNode[]): RosterLine[] {
  return options.flatMap((option) => {
    if (option.definition) return rosterLine(option);
    return isUnknown(option) ? unpricedLine(option) : [];
  });
}

function rosterLine(node: PricedNode): RosterLine {
  const { name, definition, parent, count, options } = node;
  return {
    name,
    count: count * timesUnder(parent),
    points: ownPoints(node),
    isRepriced: isRepriced(definition),
    description: definition.description,
    options: linesOf(options),
  };
}

function withoutPrices<Line extends RosterLine>(line: Line): Line {
  return { ...line, points: null, options: line.options.map(withoutPrices) };
}

function unpricedLine({ name, count, options }: ArmyNode): RosterLine {
  return { name, count, description: "", options: options.map(unpricedLine) };
}

function rosterUnit(unit: PricedNode<Unit>, army: Army): RosterUnit {
  const { ruleset } = army;
  const { name, count, points, definition } = unit;
  const { nickname, notes } = wordsOf(unit.selected);
  return {
    name,
    count,
    points,
    description: definition.description,
    basePoints: ownPoints(unit),
    options: linesOf(unit.options),
    nickname,
    notes,
    picture: thumbnailsByName(ruleset).get(definition.thumbnail),
    isRepriced: isRepriced(definition),
    remarks: [joiningOf(army, unit) ?? [], budgetsOf(army, unit)].flat(),
    ...sheetOf(ruleset, partsOf(unit)),
  };
}
