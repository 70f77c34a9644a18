export interface StatColumn {
  readonly name: string;
  /** What a unit shows that has no value of its own. */
  readonly default: string;
}

export interface StatRow {
  readonly label: string;
  /** By the column's name. Only those that it has, since columns times rows can be millions. */
  readonly values: Readonly<Record<string, string>>;
}

/** A unit's table in full: for each row, its label and then a cell for each column. */
export function* statCells(columns: readonly StatColumn[], rows: readonly StatRow[]): Generator<string[]> {
  for (const [index, { label, values }] of rows.entries()) {
    const cells = [label];
    for (const { name, default: usual } of columns)
      cells.push((Object.hasOwn(values, name) && values[name]) || (index === 0 ? usual : "–"));
    yield cells;
  }
}

export function statHeadings(columns: readonly StatColumn[]): string[] {
  return ["Model", ...columns.map(({ name }) => name)];
}
