// The cells of one sheet of a workbook.

import type { XmlElement } from "../xml/element.ts";
import type { Allowance } from "./allowance.ts";
import { type Filter, markHiddenColumns, markHiddenRows } from "./hidden.ts";
import { builtInFormat, shownNumber, shownText } from "./number-formats.ts";
import { addressOf, all, cornersOf, first, isStruck, unescaped } from "./ooxml.ts";
import { COLUMNS, type Content, type Table } from "./table.ts";

/** A stretch of a cell's text. One with no font of its own has the cell's. */
interface TextRun {
  readonly text: string;
  readonly isStruck?: boolean;
}

interface Style {
  readonly format: string;
  readonly isStruck: boolean;
}

/** What the sheets of a workbook share. */
export interface Book {
  readonly strings: readonly (readonly TextRun[])[];
  /** By their numbers. */
  readonly styles: readonly Style[];
  /** Whether it asks to be calculated when it is opened, as programs that cannot calculate do. */
  readonly awaitsCalculation: boolean;
  readonly allowance: Allowance;
}

const UNSTYLED: Style = { format: "General", isStruck: false };

/** Reading aids for Japanese stand beside the runs, and are no part of the text. */
export function runsOf(item: XmlElement): TextRun[] {
  return item.children.flatMap((child) => {
    const [text, font] = child.name === "r" ? [first(child, "t"), first(child, "rPr")] : [child];
    return text?.name === "t" ? { text: unescaped(text.last), isStruck: font && isStruck(font) } : [];
  });
}

export function stylesOf(styles: XmlElement | undefined): Style[] {
  const own = new Map(
    all(first(styles, "numFmts"), "numFmt").map(({ attributes }) => [
      attributes?.numFmtId,
      attributes?.formatCode,
    ]),
  );
  const struck = all(first(styles, "fonts"), "font").map(isStruck);
  return all(first(styles, "cellXfs"), "xf").map(({ attributes }) => ({
    format: own.get(attributes?.numFmtId) ?? builtInFormat(Number(attributes?.numFmtId)),
    isStruck: struck[Number(attributes?.fontId)] ?? false,
  }));
}

/** `filtered` are the ranges in which a filter hides rows. */
export function fillTable(table: Table, sheet: XmlElement, filtered: readonly Filter[], book: Book): Table {
  const rows = new Map<number, XmlElement>();
  let row = -1;
  for (const line of all(first(sheet, "sheetData"), "row")) {
    row = (addressOf(`A${line.attributes?.r}`) ?? [row + 1])[0];
    rows.set(row, line);
    let column = -1;
    book.allowance.spend("cells", line.children.length);
    for (const cell of line.children) {
      column = addressOf(cell.attributes?.r)?.[1] ?? column + 1;
      if (cell.children.length === 0 || column >= COLUMNS) continue;
      const { content, struck } = readCell(cell, book);
      if (content) table.put(row, column, content);
      if (struck) table.strike(row, column, struck);
    }
  }
  for (const { attributes } of all(first(sheet, "mergeCells"), "mergeCell")) {
    const [from, to] = cornersOf(attributes?.ref);
    const cell = from && table.row(from[0])?.cells.get(from[1]);
    if (!cell || !to) continue;
    book.allowance.spend("cells", Math.max(0, to[0] - from[0]));
    const merged = { ...cell, isWide: to[1] > from[1] };
    for (let index = from[0]; index <= to[0]; index++) table.row(index)?.cells.set(from[1], merged);
  }
  markHiddenColumns(table, sheet);
  markHiddenRows(table, rows, filtered);
  return table;
}

/** What stands in a cell, and the text that is struck out of it. */
function readCell(cell: XmlElement, book: Book): { content?: Content; struck?: string } {
  const style = book.styles[Number(cell.attributes?.s ?? 0)] ?? UNSTYLED;
  const inline = first(cell, "is");
  const index = cell.attributes?.t === "s" && first(cell, "v")?.text;
  const runs = inline ? runsOf(inline) : index && (book.strings[Number(index)] ?? []);
  if (!runs) {
    const content = valueIn(cell, style.format, book);
    return style.isStruck ? { struck: content.text } : { content };
  }
  let [kept, struck, follows] = ["", "", false];
  for (const { text, isStruck = style.isStruck } of runs) {
    // One long text can stand in any number of cells.
    if (index) book.allowance.spend("bytes", text.length || 1);
    if (isStruck) struck += text;
    // A word that is struck out leaves a space on each side.
    else kept += follows && kept.endsWith(" ") ? text.replace(/^ /, "") : text;
    follows = isStruck;
  }
  return { content: shownText(kept, style.format), struck };
}

function valueIn(cell: XmlElement, format: string, { awaitsCalculation }: Book): Content {
  const { t: type, vm: richValue } = cell.attributes ?? {};
  const saved = first(cell, "v");
  const text = saved?.text ?? "";
  const lacksValue = !saved || (!text && type !== "str");
  const isStandIn = awaitsCalculation && Number(text) === 0;
  if ((lacksValue || isStandIn) && first(cell, "f")) return { text: "", loss: "unsaved" };
  if (lacksValue) return { text: "" };
  switch (type) {
    case "b":
      return { text: text === "0" ? "FALSE" : "TRUE" };
    case "e":
      // For programs that do not know a picture in a cell, Excel stores this error in its place.
      return richValue && text === "#VALUE!" ? { text: "", loss: "picture" } : { text, loss: "failed" };
    case "d":
      return { text, loss: "date" };
    case "str":
      // WPS Office stores one as this call.
      return text.startsWith("=DISPIMG(")
        ? { text: "", loss: "picture" }
        : shownText(unescaped(text), format);
    default:
      return Number.isFinite(Number(text)) ? shownNumber(Number(text), format) : { text };
  }
}
