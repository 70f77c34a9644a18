import Big from "big.js";
import type { JudgedArmy } from "../army/check.ts";
import type { PricedItem } from "../army/priced.ts";
import type { Finding } from "../findings/finding.ts";
import type { Picture } from "../media/picture.ts";
import { categoryOrder, mainCategory, thumbnailsByName } from "../ruleset/lookup.ts";
import type { Option, Ruleset, Unit } from "../ruleset/model.ts";
import { type StatTable, statTable } from "./stats.ts";

/** A unit or an option as a list shows it. */
export interface RosterLine {
  /** "5 × Spears", or just the name for one. */
  readonly label: string;
  /** "12 pts", or "free". */
  readonly price: string;
  readonly description: string;
  readonly options: readonly RosterLine[];
}

export interface RosterUnit extends RosterLine {
  readonly picture: Picture | undefined;
  readonly stats: StatTable | undefined;
}

export interface RosterSection {
  readonly category: string;
  readonly price: string;
  readonly units: readonly RosterUnit[];
}

/** An army laid out for people. Every format draws on it, so that none can leave something out. */
export interface Roster {
  readonly name: string;
  readonly valid: boolean;
  readonly verdict: "Valid" | "Not valid";
  readonly points: number;
  readonly size: number;
  /** "497.5 / 500 points". */
  readonly total: string;
  /** The ruleset's name and revision. */
  readonly ruleset: string;
  readonly validator: string | undefined;
  readonly findings: readonly Finding[];
  readonly sections: readonly RosterSection[];
}

export function rosterOf({ army, report }: JudgedArmy): Roster {
  const { name, points, size, ruleset } = army;
  const byCategory = new Map<string, PricedItem<Unit>[]>();
  for (const unit of army.units) {
    const category = mainCategory(unit.definition);
    byCategory
      .set(category, byCategory.get(category) ?? [])
      .get(category)
      ?.push(unit);
  }
  const order = categoryOrder(ruleset);
  const sections = [...byCategory]
    .sort(([a], [b]) => (order.get(a) ?? 0) - (order.get(b) ?? 0))
    .map(([category, units]) => ({
      category,
      price: pointsText(units.reduce((sum, unit) => sum.plus(unit.points), new Big(0)).toNumber()),
      units: units.map((unit) => rosterUnit(unit, ruleset)),
    }));
  return {
    name,
    valid: report.valid,
    verdict: report.valid ? "Valid" : "Not valid",
    points,
    size,
    total: `${points} / ${size} points`,
    ruleset: `${ruleset.name}, revision ${ruleset.revision}`,
    validator: report.army?.validator,
    findings: report.findings,
    sections,
  };
}

export function pointsText(points: number): string {
  return `${points} ${Math.abs(points) === 1 ? "pt" : "pts"}`;
}

function rosterLine({ definition, count, points, options }: PricedItem): RosterLine {
  return {
    label: count === 1 ? definition.name : `${count} × ${definition.name}`,
    price: points === 0 && definition.kind === "option" ? "free" : pointsText(points),
    description: definition.description,
    options: options.map(rosterLine),
  };
}

function takenUnder({ options }: PricedItem, taken: Option[]): Option[] {
  for (const option of options) {
    taken.push(option.definition);
    takenUnder(option, taken);
  }
  return taken;
}

function rosterUnit(unit: PricedItem<Unit>, ruleset: Ruleset): RosterUnit {
  const { label, price, description, options } = rosterLine(unit);
  return {
    label,
    price,
    description,
    options,
    picture: thumbnailsByName(ruleset).get(unit.definition.thumbnail),
    stats: statTable(unit.definition, takenUnder(unit, []), ruleset.displayFields),
  };
}
