// What a workbook's author has hidden or struck out.

import type { Findings } from "../findings/findings.ts";
import { type Cell, type Row, rowOf } from "./table.ts";

/** Only the columns that `isRead` matter. */
export function checkUnseen(row: Row, isRead: (column: number) => boolean, findings: Findings): void {
  if (!row.struck && !row.isHidden) return;
  const ownIn = (cells: Row["struck"]): Cell[] =>
    [...(cells ?? [])].flatMap(([column, cell]) => (isRead(column) && rowOf(cell) === row.index ? cell : []));
  const [struck, [standing]] = [ownIn(row.struck), ownIn(row.cells)];
  if (struck.length > 0)
    findings.add("sheet.struck-out", { texts: struck.map(({ text }) => text) }, struck[0]);
  if (row.isHidden && standing) findings.add("sheet.hidden-row", { row: row.index + 1 }, standing);
}
