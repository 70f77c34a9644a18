import { indexed } from "../../indexed.ts";
import type { ArmyReport, ItemReport } from "../../report/report.ts";
import type { Validation } from "../../report/verdict.ts";
import type { StatColumn } from "../../roster/stats.ts";
import type { Term } from "../ruleset/game-schema.ts";
import { mainCategory } from "../ruleset/lookup.ts";
import type { Option, Ruleset, Unit } from "../ruleset/model.ts";
import { OWN_TABLE, type ProfileRow, profilesOf } from "../ruleset/profiles.ts";
import { termLinesOf, termsIn } from "../ruleset/terms.ts";
import { wordsOf } from "./selection.ts";
import { type Army, type ArmyNode, isUnknown, partsOf, pricedAmong, wayOf } from "./tree.ts";

const EMPTY_ITEM: string = JSON.stringify({ uid: "", name: "", count: 1, points: 0, options: [] });

export function armyReport(
  army: Army,
  standing: Validation & { readonly unread?: readonly string[] },
): ArmyReport {
  const { name, size, points, ruleset, faction, units } = army;
  const itemsOf = (nodes: readonly ArmyNode[]): ItemReport[] =>
    nodes.map((node) => itemReport(army, node, itemsOf(node.options)));
  // One that the ruleset lacks is kept, so that reading the army back finds the same fault.
  const id = faction?.id ?? (ruleset.factions && army.selection.faction);
  return {
    name,
    size,
    points,
    ruleset: { uid: ruleset.uid, revision: ruleset.revision, name: ruleset.name },
    ...(id && { faction: id }),
    ...(faction && { factionName: faction.name }),
    ...standing,
    units: itemsOf(units),
    terms: termsOf(army).map(({ term, text }) => ({ term, text })),
  };
}

export function termsOf({ ruleset, units }: Army): Term[] {
  return termsIn(pricedAmong(units).flatMap((unit) => termLinesOf(ruleset, partsOf(unit))));
}

const profileReport = indexed(({ table, label, columns, values, hasDefaults }: ProfileRow) => {
  const defaults = hasDefaults ? usualStats(columns) : {};
  return { table, name: label, stats: { ...defaults, ...values } };
});

/** A dash stands for an empty cell. */
const usualStats = indexed((columns: readonly StatColumn[]) =>
  Object.fromEntries(
    columns.flatMap(({ name, default: value }) => (/^[-–—]?$/.test(value) ? [] : [[name, value]])),
  ),
);

export function profileReports(
  ruleset: Ruleset,
  parts: readonly (Unit | Option)[],
): NonNullable<ItemReport["profiles"]> {
  return profilesOf(ruleset, parts)
    .map(profileReport)
    .filter((profile) => weightOf(profile) > 0 || profile.table !== OWN_TABLE);
}

const weightOf = indexed(({ stats }: { readonly stats: Readonly<Record<string, string>> }) =>
  Object.entries(stats).reduce(
    (sum, [heading, text]) => sum + heading.length + text.length + '"":"",'.length,
    0,
  ),
);

export function itemReport<Item>(
  { ruleset }: Army,
  node: ArmyNode,
  options: Item[],
): Omit<ItemReport, "options"> & { options: Item[] } {
  const { uid, name, count, points, parent, selected, definition } = node;
  return {
    uid,
    name,
    ...(!parent && wordsOf(selected)),
    ...(!parent && selected?.joins !== undefined && { joins: selected.joins }),
    ...(definition?.kind === "unit" && {
      category: mainCategory(definition),
      profiles: profileReports(ruleset, partsOf(node)),
    }),
    count,
    points,
    ...wayOf(node),
    ...(isUnknown(node) && { unknown: true }),
    options,
  };
}

/** No more than the army takes as JSON. It shares its text with the ruleset, so it can be far larger written out. */
export function leastBytesOf(army: ArmyReport | undefined): number {
  const ofItems = (items: readonly ItemReport[]): number =>
    items.reduce(
      (sum, { uid, name, group = "", within = [], category = "", profiles = [], options }) =>
        sum +
        EMPTY_ITEM.length +
        uid.length +
        name.length +
        group.length +
        within.reduce((all, { length }) => all + length, 0) +
        category.length +
        profiles.reduce((all, profile) => all + profile.name.length + weightOf(profile), 0) +
        ofItems(options),
      0,
    );
  return army
    ? army.name.length + army.ruleset.name.length + (army.validator?.length ?? 0) + ofItems(army.units)
    : 0;
}
