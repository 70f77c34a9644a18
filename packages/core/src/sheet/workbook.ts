// Finds the sheets of an .xlsx among its parts, through the readers of zip and XML and within their limits.

import { posix } from "node:path";
import type { FileTree } from "../archive/file-tree.ts";
import { Findings } from "../findings/findings.ts";
import { Halt } from "../findings/words.ts";
import { openingText } from "../text/decode.ts";
import type { XmlElement } from "../xml/element.ts";
import { readXml } from "../xml/read.ts";
import { Allowance } from "./allowance.ts";
import { filteredRanges } from "./hidden.ts";
import { all, first, isTrue } from "./ooxml.ts";
import { Table } from "./table.ts";
import { type Book, fillTable, runsOf, stylesOf } from "./worksheet.ts";

const USUAL_MAIN_PART: string = "xl/workbook.xml";

interface Relationship {
  readonly id: string | undefined;
  readonly type: string;
  readonly target: string;
}

/** Reads a file inside a workbook. It can throw a Halt. */
type PartReader = (name: string | undefined, root: string) => XmlElement | undefined;

function partReader(tree: FileTree, allowance: Allowance): PartReader {
  return (name, root) => {
    const file = name === undefined ? undefined : tree.find(name);
    if (!file) return undefined;
    allowance.spend("bytes", file.bytes.length);
    const faults = new Findings();
    const document = readXml(file.path, file.bytes, { root }, faults);
    if (document) return document.root;
    const { code, message: reason = "" } = faults.list()[0] ?? {};
    const isLarge = code === "xml.too-large";
    throw new Halt(isLarge ? "sheet.too-large" : "sheet.damaged", { cause: "xml", name: file.path, reason });
  };
}

/** The parts that one refers to. Those of "" are the package's own. */
function linksOf(readPart: PartReader, name: string): Relationship[] {
  const { dir, base } = posix.parse(name);
  const links = readPart(posix.join(dir, "_rels", `${base}.rels`), "Relationships");
  return all(links, "Relationship").map(({ attributes }) => ({
    id: attributes?.Id,
    type: posix.basename(attributes?.Type ?? ""),
    target: posix.resolve("/", dir, attributes?.Target ?? "").slice(1),
  }));
}

function mainPart(readPart: PartReader): string {
  return targetOf(linksOf(readPart, ""), "officeDocument") ?? USUAL_MAIN_PART;
}

function targetOf(links: readonly Relationship[], wanted: string): string | undefined {
  return links.find(({ type }) => type === wanted)?.target;
}

export function isWorkbook(tree: FileTree): boolean {
  if (tree.find(USUAL_MAIN_PART)) return true;
  try {
    const main = tree.find(mainPart(partReader(tree, new Allowance())));
    return main !== undefined && /<(\w+:)?workbook[\s>]/.test(openingText(main.bytes));
  } catch (error) {
    if (error instanceof Halt) return false;
    throw error;
  }
}

/** The visible sheets of the workbook at `path`, whose parts are in `tree`. It can throw a Halt. */
export function readWorkbook(
  path: string,
  tree: FileTree,
  allowance: Allowance,
  findings: Findings,
): Table[] {
  const readPart = partReader(tree, allowance);
  const main = mainPart(readPart);
  const [workbook, links] = [readPart(main, "workbook"), linksOf(readPart, main)];
  if (!workbook) throw new Halt("sheet.damaged", { cause: "part", name: main });
  const book: Book = {
    strings: all(readPart(targetOf(links, "sharedStrings"), "sst"), "si").map(runsOf),
    styles: stylesOf(readPart(targetOf(links, "styles"), "styleSheet")),
    awaitsCalculation: isTrue(first(workbook, "calcPr")?.attributes?.fullCalcOnLoad),
    allowance,
  };
  if (["/media/", "/drawings/"].every((folder) => tree.paths.some((name) => name.includes(folder))))
    findings.add("sheet.skipped", { cause: "pictures" }, { file: path });
  const byId = new Map(links.map((link) => [link.id, link]));
  const advancedFilters = filterRangesOf(workbook);
  return all(first(workbook, "sheets"), "sheet").flatMap(({ attributes }, position) => {
    const { name = "", id, state = "visible" } = attributes ?? {};
    const link = byId.get(id);
    if (link && link.type !== "worksheet") return [];
    if (state !== "visible") {
      findings.add("sheet.skipped", { cause: "hidden", sheet: name }, { file: path });
      return [];
    }
    const sheet = readPart(link?.target, "worksheet");
    if (!link || !sheet) throw new Halt("sheet.damaged", { cause: "sheet", name });
    const tables = linksOf(readPart, link.target).flatMap(
      ({ type, target }) => (type === "table" && readPart(target, "table")) || [],
    );
    const filtered = filteredRanges(sheet, tables, advancedFilters.get(position));
    return fillTable(new Table(path, name), sheet, filtered, book);
  });
}

/** By the position of their sheet. */
function filterRangesOf(workbook: XmlElement): Map<number, string> {
  return new Map(
    all(first(workbook, "definedNames"), "definedName")
      .filter(({ attributes }) => attributes?.name === "_xlnm._FilterDatabase")
      .map(({ attributes, text }) => [
        Number(attributes?.localSheetId),
        text.slice(text.lastIndexOf("!") + 1).replaceAll("$", ""),
      ]),
  );
}
