// The rows of stats that a unit or an option brings: its own fields, then its profiles.

import { groupedBy, indexed } from "../../indexed.ts";
import type { StatColumn, StatRow, StatTable } from "../../roster/stats.ts";
import { nameKey } from "../../text/names.ts";
import { DECIMAL } from "../../text/numbers.ts";
import { raisedStat } from "./changes.ts";
import type { GameChange, ProfileTable } from "./game-schema.ts";
import type { Field, Option, Ruleset, Unit } from "./model.ts";

/** The table that units' and options' own fields make. */
export const OWN_TABLE: string = "Stats";

export type Profiled = Pick<Ruleset, "displayFields" | "tables">;
export type StatChange = Extract<GameChange, { change: "stat" }>;

export interface ProfileRow extends StatRow {
  readonly table: string;
  readonly columns: readonly StatColumn[];
}

const profilesByName = indexed(({ name: table, columns: headings, rows }: ProfileTable) => {
  const columns = headings.map((name) => ({ name, default: "" }));
  const profiles = rows.map(({ name: label, values, terms }): [string, ProfileRow] => {
    const filled = headings.flatMap((heading, at) => (values[at] ? [[heading, values[at]]] : []));
    return [label, { table, columns, label, values: Object.fromEntries(filled), terms }];
  });
  return new Map(profiles);
});

const tablesByName = indexed(
  ({ tables = [] }: Profiled) => new Map(tables.map((table) => [table.name, table])),
);

export function findProfile(
  ruleset: Profiled,
  { table, name }: { table: string; name: string },
): ProfileRow | undefined {
  const found = tablesByName(ruleset).get(table);
  return found && profilesByName(found).get(name);
}

/** A unit has one even with no field, unless it brings profiles instead. */
function ownProfile(part: Unit | Option, columns: readonly StatColumn[]): ProfileRow | undefined {
  const names = namesAmong(columns);
  const shown = part.fields.filter(({ name }) => names.has(name));
  const isUnit = part.kind === "unit";
  if (columns.length === 0 || (shown.length === 0 && (!isUnit || part.profiles))) return undefined;
  const values = Object.fromEntries(shown.map(({ name, value }) => [name, value]));
  return { table: OWN_TABLE, columns, label: part.display || part.name, values, hasDefaults: isUnit };
}

const namesAmong = indexed((columns: readonly StatColumn[]) => new Set(columns.map(({ name }) => name)));

export function isAbout(change: StatChange, { table, label, columns }: ProfileRow): boolean {
  return (
    namesAmong(columns).has(change.stat) &&
    (change.in === undefined || [table, label].map(nameKey).includes(nameKey(change.in)))
  );
}

function withChanges(profile: ProfileRow, { alterations }: Unit | Option): ProfileRow {
  if (!alterations) return profile;
  const [values, marked] = [new Map(Object.entries(profile.values)), new Set<string>()];
  let isChanged = false;
  for (const { change, why } of alterations) {
    if (change.change !== "stat" || !isAbout(change, profile)) continue;
    const { stat, to, by = 0 } = change;
    const usual = profile.hasDefaults ? profile.columns.find(({ name }) => name === stat)?.default : "";
    const before = values.get(stat) || usual || "";
    const after = to ?? raisedStat(before, by);
    if (after === before) continue;
    values.set(stat, after);
    if (why) marked.add(stat);
    isChanged = true;
  }
  return isChanged ? { ...profile, values: Object.fromEntries(values), marked: [...marked] } : profile;
}

const profilesUnder = indexed((ruleset: Profiled) =>
  indexed((part: Unit | Option): readonly ProfileRow[] =>
    [
      ownProfile(part, ruleset.displayFields),
      ...(part.profiles ?? []).map((name) => findProfile(ruleset, name)),
    ].flatMap((profile) => (profile ? withChanges(profile, part) : [])),
  ),
);

/** Those of a unit and of the options that it has taken, each once. */
export function profilesOf(ruleset: Profiled, parts: readonly (Unit | Option)[]): readonly ProfileRow[] {
  const [ofPart, [first, second]] = [profilesUnder(ruleset), parts];
  if (first && !second) return ofPart(first);
  const rows = new Set<ProfileRow>();
  for (const part of parts) for (const row of ofPart(part)) rows.add(row);
  return [...rows];
}

/** Its own row, with the fields that only scripts see too. */
function withHidden({ displayFields }: Profiled, part: Unit | Option): ProfileRow | undefined {
  const hidden = part.fields.filter(({ name }) => !namesAmong(displayFields).has(name));
  return ownProfile(
    part,
    hidden.length > 0
      ? [...displayFields, ...hidden.map(({ name }) => ({ name, default: "" }))]
      : displayFields,
  );
}

/** All that a change of a stat can be about. */
export function rowsWithHidden(ruleset: Profiled, part: Unit | Option): ProfileRow[] {
  const brought = profilesOf(ruleset, [part]).filter(({ columns }) => columns !== ruleset.displayFields);
  return [withHidden(ruleset, part) ?? [], brought].flat();
}

export function fieldsAfterChanges(ruleset: Profiled, part: Unit | Option): readonly Field[] {
  const own = part.alterations && withHidden(ruleset, part);
  return own
    ? Object.entries(withChanges(own, part).values).map(([name, value]) => ({ name, value }))
    : part.fields;
}

export function tablesOf(profiles: readonly ProfileRow[]): StatTable[] {
  return Array.from(
    groupedBy(profiles, ({ columns }) => columns),
    ([columns, rows]) => ({
      heading: rows[0]?.hasDefaults !== undefined ? "Model" : (rows[0]?.table ?? ""),
      columns,
      rows,
    }),
  );
}

/** A part's own field, or else that of the first of its rows that has one. Empty if it has none, or only a dash. */
export function statText(ruleset: Profiled, part: Unit | Option, stat: string): string {
  const own = fieldsAfterChanges(ruleset, part).find(({ name }) => name === stat)?.value;
  const row = profilesOf(ruleset, [part]).find(({ values }) => Object.hasOwn(values, stat));
  const usual = part.kind === "unit" ? ruleset.displayFields.find(({ name }) => name === stat)?.default : "";
  return (own ?? row?.values[stat] ?? usual ?? "").replace(/^[-–—]$/, "");
}

export function numberOfStat(text: string): number | undefined {
  return DECIMAL.test(text) ? Number(text) : undefined;
}
