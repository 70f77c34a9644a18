export interface StatColumn {
  readonly name: string;
  /** What a unit shows that has no value of its own. */
  readonly default: string;
}

export interface StatRow {
  readonly label: string;
  /** By the column's name. Only those that it has, since columns times rows can be millions. */
  readonly values: Readonly<Record<string, string>>;
  /** Whether it is a unit's own, and so takes the columns' defaults. */
  readonly hasDefaults?: boolean;
  /** The columns whose values something in the army has changed. */
  readonly marked?: readonly string[];
  /** Its special rules. */
  readonly terms?: readonly string[];
}

export interface StatTable {
  /** Over the rows' labels. */
  readonly heading: string;
  readonly columns: readonly StatColumn[];
  readonly rows: readonly StatRow[];
}

/** Stands after a value that is changed, and before the reason. */
export const CHANGE_MARK: string = "*";

/** A table in full: for each row, its label and then a cell for each column. */
export function* statCells({ columns, rows }: StatTable): Generator<string[]> {
  for (const { label, values, hasDefaults, marked } of rows) {
    const cells = [label];
    for (const { name, default: usual } of columns) {
      const value = (Object.hasOwn(values, name) && values[name]) || (hasDefaults ? usual : "–");
      cells.push(marked?.includes(name) ? value + CHANGE_MARK : value);
    }
    yield cells;
  }
}

export function statHeadings({ heading, columns }: StatTable): string[] {
  return [heading, ...columns.map(({ name }) => name)];
}
