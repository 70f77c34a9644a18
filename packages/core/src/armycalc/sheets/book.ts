// Finds the spreadsheets among some files, and tells each sheet's kind by its header.

import type { FileTree } from "../../archive/file-tree.ts";
import { baseName } from "../../archive/paths.ts";
import { archiveFormat } from "../../archive/sniff.ts";
import type { Findings } from "../../findings/findings.ts";
import { Halt } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import { Allowance } from "../../sheet/allowance.ts";
import { delimiterOf } from "../../sheet/csv.ts";
import { type Row, rowOf, type Table } from "../../sheet/table.ts";
import { tablesIn } from "../../sheet/tables.ts";
import { headerKind, headingsLacking, PRIVATE_MARK, type SheetKind } from "./headings.ts";

export interface Sheet {
  readonly kind: SheetKind;
  readonly table: Table;
  readonly above: readonly Row[];
  readonly header: Row;
  readonly rows: readonly Row[];
}

/** A header is sought in so many rows that hold something. */
const TITLE_ROWS: number = 50;
function headerScore(texts: readonly string[]): number {
  return headerKind(texts)?.known ?? 0;
}

function nearHeaderScore(texts: readonly string[]): number {
  return headingsLacking([texts]) ? texts.length : 0;
}

export function csvDelimiter(bytes: Uint8Array): string | undefined {
  return delimiterOf(bytes, headerScore);
}

/** `opened` holds the parts of a workbook that was given alone, and so is unpacked already. */
export async function readBook(files: FileTree, findings: Findings, opened?: FileTree): Promise<Sheet[]> {
  const allowance = new Allowance();
  const sheets: Sheet[] = [];
  try {
    if (files.files.size > LIMITS.sheetFiles) throw new Halt("sheet.too-large", { cause: "files" });
    for (const [path, bytes] of files.files) {
      // LibreOffice names each sheet's CSV after the workbook, and then the sheet.
      if (`-${baseName(path)}`.includes(`-${PRIVATE_MARK}`) && files.files.size > 1) continue;
      for (const table of await tablesIn(
        path,
        bytes,
        [headerScore, nearHeaderScore],
        allowance,
        findings,
        opened,
      )) {
        const sheet = sheetOf(table);
        if (table.name.startsWith(PRIVATE_MARK) && archiveFormat(bytes)) continue;
        if (sheet) sheets.push(sheet);
        else if (table.rows.length > 0) reportHeadless(table, findings);
      }
    }
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    findings.raise(error.fault);
    findings.stopHere();
    return [];
  }
  return sheets;
}

/** One that was plainly meant to be read must not be passed over with a mere notice. */
function reportHeadless(table: Table, findings: Findings): void {
  const rows = table.rows.slice(0, TITLE_ROWS);
  const lacking = headingsLacking(rows.map(textsOf));
  const [first] = rows[0]?.cells.values() ?? [];
  if (lacking)
    findings.add("sheet.doubtful-column", { cause: "headless", sheet: table.name, headings: lacking }, first);
  else findings.add("sheet.skipped", { cause: "headless", sheet: table.name }, { file: table.path });
}

function textsOf({ cells }: Row): string[] {
  return [...cells.values()].map(({ text }) => text);
}

function sheetOf(table: Table): Sheet | undefined {
  const { rows } = table;
  let best: { kind: SheetKind; known: number; at: number; header: Row } | undefined;
  for (const [at, header] of rows.slice(0, TITLE_ROWS).entries()) {
    const found = headerKind(textsOf(header));
    // Of a header that is merged over two rows, the lower has the stats' own names.
    const isLowerHalf = [...header.cells.values()].some((cell) => rowOf(cell) === best?.header.index);
    if (found && (found.known > (best?.known ?? 0) || isLowerHalf)) best = { ...found, at, header };
  }
  if (!best) return undefined;
  const { kind, at, header } = best;
  return { kind, table, above: rows.slice(0, at), header, rows: rows.slice(at + 1) };
}
