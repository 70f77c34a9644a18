// Slips that show only when a row is seen beside the others.

import type { Findings } from "../../findings/findings.ts";
import type { Args } from "../../findings/words.ts";
import { nameKey } from "../../text/names.ts";
import { type Source, type Spot, whereIs } from "../../text/source.ts";
import { checkLookAlikes } from "../ruleset/names.ts";
import { filled, hasMin, type PartKind, type PartsReader, type SheetPart } from "./parts.ts";

/** As an option is marked in a printed list. */
const BULLET: RegExp = /^[-+*>•·–—→↳]/;

export function checkParts(reader: PartsReader, findings: Findings): void {
  const named: Record<PartKind, Map<string, Spot>> = {
    unit: new Map(),
    list: new Map(),
    group: new Map(),
    option: new Map(),
  };
  for (const { kind, name, at } of reader.all()) if (!named[kind].has(name)) named[kind].set(name, at);
  for (const [kind, names] of Object.entries(named)) checkLookAlikes(kind, names, findings);
  checkUnitRows(reader.units, new Set([...named.option.keys()].map(nameKey)), findings);
}

function pricesOf({ cells }: SheetPart): string[] {
  return [cells.points, cells.perModel].flatMap((cell) => filled(cell)?.text ?? []);
}

function checkUnitRows(units: readonly SheetPart[], options: ReadonlySet<string>, findings: Findings): void {
  const isAnyPriced = units.some((unit) => pricesOf(unit).length > 0);
  const isPlusUsual = units.every((unit) => pricesOf(unit).every((price) => price.startsWith("+")));
  /** The sheets in which a unit so far has a category or a stat. */
  const described = new Set<Source>();
  const unnumbered = new Map<string, SheetPart>();
  for (const unit of units) {
    const { name, at, cells, stats, children } = unit;
    const isDescribed = Boolean(cells.category ?? cells.profiles) || stats.length > 0;
    const sign =
      (BULLET.test(name) && "bullet") ||
      (!isPlusUsual && pricesOf(unit)[0]?.startsWith("+") && "plus") ||
      (!isDescribed && described.has(at.source) && "bare") ||
      (!isDescribed && options.has(nameKey(name)) && "namesake");
    // One stat alone is too often left empty to tell by.
    if (cells.category || stats.length > (options.size > 0 ? 0 : 1)) described.add(at.source);
    const doubt = (args: Args<"sheet.doubtful-row">): unknown => findings.add("sheet.doubtful-row", args, at);
    const twin = !cells.id && unnumbered.get(nameKey(name));
    if (!cells.id) unnumbered.set(nameKey(name), unit);
    // With the same id too, it is an error.
    if (twin && twin.id !== unit.id) doubt({ cause: "twin", name, where: whereIs(twin.at) });
    else if (Object.keys(cells).length === 1 && stats.length + children.length === 0)
      doubt({ cause: "heading", name });
    else if (sign && unit !== units[0] && !hasMin(unit) && !cells.id) doubt({ cause: "option", name, sign });
    else if (isAnyPriced && pricesOf(unit).length === 0 && !children.some(hasMin))
      doubt({ cause: "free", name });
  }
}
