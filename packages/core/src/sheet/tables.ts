// The tables of a CSV or a workbook, whatever they are about.

import type { FileTree } from "../archive/file-tree.ts";
import { openArchive } from "../archive/open.ts";
import { archiveFormat } from "../archive/sniff.ts";
import { Findings } from "../findings/findings.ts";
import { readText } from "../findings/read-text.ts";
import type { ForeignBook } from "../findings/words/sheet.ts";
import { type Fault, faultOf, Halt } from "../findings/words.ts";
import { latin1 } from "../text/bytes.ts";
import type { Allowance } from "./allowance.ts";
import { delimiterOf, type HeaderScore, readCsv } from "./csv.ts";
import type { Table } from "./table.ts";
import { isWorkbook, readWorkbook } from "./workbook.ts";

export const SHEET_FILE: RegExp = /\.(csv|tsv|xls[xm]?|ods|numbers)$/i;
/** Excel leaves the first beside an open workbook, and LibreOffice the second. */
export const LOCK_FILE: RegExp = /(^|\/)(~\$|\.~lock\.)[^/]*$/;
/** An .xls begins so, and so does an .xlsx with a password. */
const COMPOUND_FILE: string = "\xd0\xcf\x11\xe0";

/** What a zip is, if it is a spreadsheet that cannot be read. */
export function foreignBook(tree: FileTree): ForeignBook | undefined {
  const mimetype = tree.find("mimetype")?.bytes.subarray(0, 100);
  if (mimetype && latin1(mimetype).includes("opendocument.spreadsheet")) return "ods";
  if (tree.find("xl/workbook.bin")) return "xlsb";
  return tree.find("Index/Document.iwa") && "numbers";
}

/** A CSV is split by the first of `scores` that finds a header. `opened` holds the parts of a workbook that is unpacked already. */
export async function tablesIn(
  path: string,
  bytes: Uint8Array,
  scores: readonly [HeaderScore, ...HeaderScore[]],
  allowance: Allowance,
  findings: Findings,
  opened?: FileTree,
): Promise<Table[]> {
  const refuse = (fault: Fault): Table[] => {
    findings.raise({ ...fault, place: { file: path } });
    findings.stopHere();
    return [];
  };
  if (latin1(bytes.subarray(0, 4)) === COMPOUND_FILE)
    return refuse(faultOf("sheet.unsupported", { format: "xls" }));
  if (!archiveFormat(bytes)) {
    allowance.spend("bytes", bytes.length);
    const source = readText(path, bytes, findings, "sheet.encoding");
    if (!source) {
      findings.stopHere();
      return [];
    }
    const delimiter = scores.reduce<string | undefined>(
      (found, score) => found ?? delimiterOf(bytes, score),
      undefined,
    );
    if (!delimiter) findings.add("sheet.skipped", { cause: "headless" }, { file: path });
    return delimiter ? [readCsv(source, delimiter, scores[0], allowance, findings)] : [];
  }
  const faults = new Findings();
  const tree = opened ?? (await openArchive(bytes, faults))?.tree;
  if (!tree) {
    const [{ code = "", message = "" } = {}] = faults.list();
    const [reason = ""] = message.split(" Checking stopped");
    const isLarge = code.includes(".too-");
    return refuse(faultOf(isLarge ? "sheet.too-large" : "sheet.damaged", { cause: "unpacking", reason }));
  }
  allowance.spend(
    "unpacked",
    [...tree.files.values()].reduce((sum, { length }) => sum + length, 0),
  );
  if (!isWorkbook(tree))
    return refuse(faultOf("sheet.unsupported", { format: foreignBook(tree) ?? "archive" }));
  try {
    return readWorkbook(path, tree, allowance, findings);
  } catch (error) {
    if (error instanceof Halt && error.fault.code === "sheet.damaged") return refuse(error.fault);
    throw error;
  }
}
