// Slips that show only when a row is seen beside the others.

import type { Findings } from "../../findings/findings.ts";
import { nameKey } from "../../text/names.ts";
import { type Source, type Spot, whereIs } from "../../text/source.ts";
import { quote } from "../../text/wording.ts";
import { checkLookAlikes } from "../ruleset/names.ts";
import { filled, type Part, type PartKind, type PartsReader } from "./parts.ts";

/** As an option is marked in a printed list. */
const BULLET: RegExp = /^[-+*>•·–—→↳]/;

export function checkParts({ units, lists }: PartsReader, findings: Findings): void {
  const named: Record<PartKind, Map<string, Spot>> = {
    unit: new Map(),
    list: new Map(),
    group: new Map(),
    option: new Map(),
  };
  const visit = ({ kind, name, at, children }: Part): void => {
    if (!named[kind].has(name)) named[kind].set(name, at);
    children.forEach(visit);
  };
  [...units, ...lists.things].forEach(visit);
  for (const [kind, names] of Object.entries(named)) checkLookAlikes(kind, names, findings);
  checkUnitRows(units, new Set([...named.option.keys()].map(nameKey)), findings);
}

function pricesOf({ cells }: Part): string[] {
  return [cells.points, cells.perModel].flatMap((cell) => filled(cell)?.text ?? []);
}

function hasMin({ cells }: Part): boolean {
  return Number(cells.min?.digits ?? cells.min?.text) > 0;
}

function checkUnitRows(units: readonly Part[], options: ReadonlySet<string>, findings: Findings): void {
  const isAnyPriced = units.some((unit) => pricesOf(unit).length > 0);
  const isPlusUsual = units.every((unit) => pricesOf(unit).every((price) => price.startsWith("+")));
  /** The sheets in which a unit so far has a category or a stat. */
  const described = new Set<Source>();
  const unnumbered = new Map<string, Part>();
  for (const unit of units) {
    const { name, at, cells, stats, children } = unit;
    const isDescribed = cells.category !== undefined || stats.length > 0;
    const sign =
      (BULLET.test(name) && "its name begins as an option's does") ||
      (!isPlusUsual && pricesOf(unit)[0]?.startsWith("+") && "its price begins with +") ||
      (!isDescribed && described.has(at.source) && "it has no category or stat, unlike a unit above it") ||
      (!isDescribed && options.has(nameKey(name)) && "an option has the same name");
    // One stat alone is too often left empty to tell by.
    if (cells.category || stats.length > (options.size > 0 ? 0 : 1)) described.add(at.source);
    const doubt = (message: string, hint: string): void =>
      findings.add("sheet.doubtful-row", message, at, hint);
    const twin = !cells.id && unnumbered.get(nameKey(name));
    if (!cells.id) unnumbered.set(nameKey(name), unit);
    // With the same id too, it is an error.
    if (twin && twin.id !== unit.id)
      doubt(
        `${quote(name)} is read as a second unit, with the name of the one at ${whereIs(twin.at)}.`,
        "Remove one of them, or give each an Id.",
      );
    else if (Object.keys(cells).length === 1 && stats.length + children.length === 0)
      doubt(
        `${quote(name)} is read as a unit, with nothing but a name.`,
        "If it is a heading, remove the row and use the Category column. If it is free, give it 0 points.",
      );
    else if (sign && unit !== units[0] && !hasMin(unit) && !cells.id)
      doubt(
        `${quote(name)} is read as a unit, but may be an option: ${sign}.`,
        "If it is an option, move its name to the Option column. If it is a unit, give it a Min of 1 or more.",
      );
    else if (isAnyPriced && pricesOf(unit).length === 0 && !children.some(hasMin))
      doubt(
        `The unit ${quote(name)} has no price, so it is free.`,
        "Give it its points, or 0 if it is meant to be free.",
      );
  }
}
