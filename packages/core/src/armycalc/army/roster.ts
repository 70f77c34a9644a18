import Big from "big.js";
import type { Report } from "../../report/report.ts";
import type { Roster, RosterLine, RosterSection, RosterUnit } from "../../roster/roster.ts";
import { thumbnailsByName } from "../ruleset/lookup.ts";
import type { Option, Ruleset, Unit } from "../ruleset/model.ts";
import { statRows } from "../ruleset/stat-rows.ts";
import type { Pick } from "./draft.ts";
import { toNumber } from "./price.ts";
import type { PricedArmy, PricedItem } from "./priced.ts";
import { sectionsOf } from "./sections.ts";

export function rosterOf({ army, report }: { readonly army: PricedArmy; readonly report: Report }): Roster {
  const { name, points, size, ruleset } = army;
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
    sections: [...sectionsOf(army, (unit) => rosterUnit(unit, ruleset)), ...unknownSection(army)],
  };
}

/** What an item adds to its unit, less what its options do. `times` is how many there are of what it stands under. */
function ownPoints({ points, count, definition, options }: PricedItem, times = 1): number {
  const inner = options.reduce((sum, option) => sum.plus(option.points), new Big(0));
  return toNumber(
    new Big(points).minus(definition.kind === "option" ? inner.times(count) : inner).times(times),
  );
}

function rosterLine(item: PricedItem, times: number): RosterLine {
  const { name, description } = item.definition;
  const count = item.count * times;
  const options = item.options.map((option) => rosterLine(option, count));
  return { name, count, points: ownPoints(item, times), description, options };
}

function unpricedLines(picks: readonly Pick[]): RosterLine[] {
  return picks.flatMap(({ uid, count = 1, isGroup, picks: inner }) =>
    isGroup ? unpricedLines(inner) : { name: uid, count, description: "", options: unpricedLines(inner) },
  );
}

/** The units that the ruleset lacks, as far as the army itself tells of them. */
function unknownSection({ listed }: PricedArmy): RosterSection[] {
  const units = listed.flatMap(({ pick: { uid, count = 1, picks, nickname, notes }, item }): RosterUnit[] =>
    item
      ? []
      : [
          {
            name: uid,
            count,
            description: "",
            options: unpricedLines(picks),
            nickname,
            notes,
            picture: undefined,
            stats: [],
          },
        ],
  );
  return units.length > 0 ? [{ category: "Not in this revision", units }] : [];
}

function takenUnder({ options }: PricedItem, taken: Option[]): Option[] {
  for (const option of options) {
    taken.push(option.definition);
    takenUnder(option, taken);
  }
  return taken;
}

function rosterUnit(unit: PricedItem<Unit>, ruleset: Ruleset): RosterUnit {
  const {
    definition: { name, description },
    count,
    points,
  } = unit;
  return {
    name,
    count,
    points,
    description,
    basePoints: ownPoints(unit),
    options: unit.options.map((option) => rosterLine(option, 1)),
    nickname: unit.pick?.nickname,
    notes: unit.pick?.notes,
    picture: thumbnailsByName(ruleset).get(unit.definition.thumbnail),
    stats: statRows(unit.definition, takenUnder(unit, []), ruleset.displayFields),
  };
}
