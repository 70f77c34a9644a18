import type { FileTree } from "../../archive/file-tree.ts";
import { Findings } from "../../findings/findings.ts";
import { Halt } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import { Allowance } from "../../sheet/allowance.ts";
import type { Row, Table } from "../../sheet/table.ts";
import { LOCK_FILE, SHEET_FILE, tablesIn } from "../../sheet/tables.ts";
import { keyAmong, PIECE_COLUMNS } from "./headings.ts";

export interface PieceSheet {
  readonly table: Table;
  readonly header: Row;
}

function headerScore(texts: readonly string[]): number {
  const columns = new Set(texts.flatMap((text) => keyAmong(PIECE_COLUMNS, text) ?? []));
  return columns.has("tray") && columns.has("picture") ? columns.size : 0;
}

/** Each table with a box's header. Only their files' findings are kept, since any other is no part of the box. */
export async function pieceSheetsIn(tree: FileTree, findings: Findings): Promise<PieceSheet[]> {
  const allowance = new Allowance();
  const books = [...tree.files].filter(([path]) => SHEET_FILE.test(path) && !LOCK_FILE.test(path));
  const sheets: PieceSheet[] = [];
  for (const [path, bytes] of books.slice(0, LIMITS.sheetFiles)) {
    const own = new Findings();
    const tables = await tablesIn(path, bytes, [headerScore], allowance, own).catch((error) => {
      if (error instanceof Halt) return [];
      throw error;
    });
    const found = tables.flatMap((table) => {
      const header = table.rows.find(
        ({ cells }) => headerScore([...cells.values()].map(({ text }) => text)) > 0,
      );
      return header ? { table, header } : [];
    });
    if (found.length > 0) findings.absorb(own);
    sheets.push(...found);
  }
  return sheets;
}
