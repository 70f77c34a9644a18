import type { Cell } from "../../sheet/table.ts";

/** An entry of the game file, with the cell that each of its keys was made from. */
export interface MadeEntry<Entry> {
  readonly value: Entry;
  readonly cells: Readonly<Record<string, Cell | undefined>>;
  /** Of a table. */
  readonly rows?: readonly MadeEntry<unknown>[];
}

/** The cell behind a path that begins at a list of entries. */
export function cellAt(
  entries: readonly MadeEntry<unknown>[],
  [index, key, ...rest]: readonly PropertyKey[],
): Cell | undefined {
  const { cells = {}, rows } = entries[Number(index)] ?? {};
  return rows && key === "rows"
    ? cellAt(rows, rest)
    : (cells[String(key)] ?? Object.values(cells).find(Boolean));
}
