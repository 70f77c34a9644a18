import type { DisplayField, Option, Unit } from "../ruleset/model.ts";

export interface StatRow {
  readonly label: string;
  readonly values: readonly string[];
}

export interface StatTable {
  readonly columns: readonly string[];
  readonly rows: readonly StatRow[];
}

/** A unit's row, then one for each option that has a display field. Nothing if the ruleset displays no field. */
export function statTable(
  unit: Unit,
  options: readonly Option[],
  displayFields: readonly DisplayField[],
): StatTable | undefined {
  if (displayFields.length === 0) return undefined;
  const rowOf = (part: Unit | Option): StatRow => ({
    label: part.display || part.name,
    values: displayFields.map(
      (field) =>
        part.fields.find(({ name }) => name === field.name)?.value ?? (part === unit ? field.default : "–"),
    ),
  });
  const withStats = [...new Set(options)].filter(({ fields }) =>
    fields.some((field) => displayFields.some(({ name }) => name === field.name)),
  );
  return { columns: displayFields.map(({ name }) => name), rows: [unit, ...withStats].map(rowOf) };
}
