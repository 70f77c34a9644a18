import type { Content, Style, TableCell } from "pdfmake/interfaces.js";
import type { Sanitised } from "../display/sanitise.ts";
import { fillOf, PAPER } from "./display-colours.ts";
import { cascade, lengthOf, type StyledElement, type StyledNode, textStyle } from "./display-styles.ts";
import { contentOf, type DisplayBlock, heightOf, keepWithHeadings, TALLEST_KEPT } from "./flow.ts";
import { FONT_SIZE, LINE_HEIGHT, rule, ruled } from "./page.ts";
import type { Run } from "./paragraphs.ts";
import { type Extent, fitColumns, Ruler, sum, textWidth } from "./widths.ts";

const INLINE: ReadonlySet<string> = new Set(
  "a abbr b big code del em font i ins mark s small span strong sub sup u".split(" "),
);
const BLOCK_DISPLAY: RegExp = /^(block|flex|grid|list-item|table)$/;
const CELL_PADDING: number = 4;
const LIST_INDENT: number = 15;
/** A row's height beside its content's: pdfmake's padding, and a rule. */
const ROW_PADDING: number = 4.4;
/** In points. Taller header rows are not repeated, since they would leave little of each page. */
const TALLEST_HEADER: number = 100;

const MOST_COLUMNS: number = 24;
/** pdfmake measures a nested table again at each level, so its time doubles with each. */
const MOST_TABLE_DEPTH: number = 4;

/** Where an element stands: the text style that it inherits, and the width that it has. */
interface Surround {
  readonly style: Style;
  readonly width: number;
  readonly tables: number;
  /** The colour that it is drawn on. */
  readonly behind: string;
  /** That colour, if the nearest table gives it, since only cells can be filled. */
  readonly fill?: string;
  /** How much the tables around it have shrunk their text. */
  readonly scale: number;
}

/** A cell, at the columns that it covers. */
interface DisplayCell {
  readonly content: readonly StyledNode[];
  readonly wantedWidth: string | undefined;
  readonly place: Surround;
  readonly column: number;
  readonly span: number;
}

interface DisplayRow {
  readonly cells: readonly DisplayCell[];
  readonly isHeader: boolean;
}

/** Converts a display script's markup to pdfmake's content. docs/lua.md lists what carries over. */
export function displayContent(sanitised: Sanitised, width: number): Content[] {
  const place = { style: { fontSize: FONT_SIZE }, width, tables: 0, behind: PAPER, scale: 1 };
  return contentOf(blocksOf([cascade(sanitised)], place));
}

/** Gathers runs of text into paragraphs, between the blocks that interrupt them. */
function blocksOf(nodes: readonly StyledNode[], place: Surround): DisplayBlock[] {
  const blocks: DisplayBlock[] = [];
  let runs: Run[] = [];
  const endParagraph = (): void => {
    if (runs.some(({ text }) => text.trim())) blocks.push(paragraph(runs, place));
    runs = [];
  };
  const visit = (node: StyledNode, style: Style): void => {
    if (typeof node === "string") runs.push({ text: collapsed(node), ...scaled(style, place) });
    if (!isShown(node)) return;
    const own = textStyle(node.declared, style);
    if (node.tagName === "br") runs.push({ text: "\n", ...scaled(style, place) });
    else if (isInline(node)) {
      const background = fillOf(node.declared.background, String(style.background ?? place.behind));
      for (const child of node.children) visit(child, background ? { ...own, background } : own);
    } else {
      endParagraph();
      blocks.push(...elementBlocks(node, { ...place, style: own }));
    }
  };
  for (const node of nodes) visit(node, place.style);
  endParagraph();
  return keepWithHeadings(blocks);
}

function isShown(node: StyledNode): node is StyledElement {
  return typeof node !== "string" && node.declared.display !== "none";
}

function isInline({ tagName, declared }: StyledElement): boolean {
  return INLINE.has(tagName) && !BLOCK_DISPLAY.test(declared.display ?? "");
}

function childrenOf({ children }: StyledElement, ...tagNames: string[]): StyledElement[] {
  return children.filter(isShown).filter(({ tagName }) => tagNames.includes(tagName));
}

function elementBlocks(element: StyledElement, place: Surround): DisplayBlock[] {
  const { tagName, declared, children } = element;
  if (tagName === "img") return pictureBlocks(element, place);
  if (tagName === "hr")
    return [{ content: { canvas: rule(place.width, 0.5), margin: [0, 4, 0, 4] }, height: 8, lead: 8 }];
  if (tagName === "table" && place.tables < MOST_TABLE_DEPTH) return tableBlocks(element, place);
  const fillColor = place.tables < MOST_TABLE_DEPTH ? fillOf(declared.background, place.behind) : undefined;
  const width = Math.max(1, place.width - 2 * CELL_PADDING);
  const inner = fillColor ? { ...place, width, tables: place.tables + 1, behind: fillColor } : place;
  const blocks =
    tagName === "ul" || tagName === "ol" ? listBlocks(element, inner) : blocksOf(children, inner);
  const isHeading = /^h\d$/.test(tagName);
  const [top, bottom] = isHeading ? [8, 3] : [0, tagName === "p" ? 4 : 0];
  const margin: [number, number, number, number] = [0, top, 0, bottom];
  const stack = contentOf(blocks);
  // Only a table cell can have a background.
  const layout = { hLineWidth: (): number => 0, vLineWidth: (): number => 0 };
  const content = fillColor
    ? { table: { widths: [width], body: [[{ stack, fillColor }]] }, layout, margin }
    : { stack, margin };
  const whole = around(blocks, content, top + bottom + (fillColor ? ROW_PADDING : 0));
  return isHeading ? whole.map(asHeading) : whole;
}

function listBlocks({ tagName, children, properties }: StyledElement, place: Surround): DisplayBlock[] {
  const inner = { ...place, width: Math.max(20, place.width - LIST_INDENT) };
  const items = children.flatMap((child) => {
    const blocks = blocksOf([child], inner);
    // An empty item still takes its number.
    const isEmpty = blocks.length === 0 && isShown(child) && child.tagName === "li";
    return isEmpty ? [paragraph([{ text: " " }], inner)] : blocks;
  });
  const start = Number.parseInt(String(properties.start), 10);
  const list =
    tagName === "ul"
      ? { ul: contentOf(items) }
      : { ol: contentOf(items), start: Number.isSafeInteger(start) ? start : 1 };
  return around(items, { ...list, margin: [0, 1, 0, 2] }, 3);
}

function pictureBlocks(image: StyledElement, place: Surround): DisplayBlock[] {
  const { picture } = image;
  if (!picture) return [];
  const side = pictureSide(image, place.width);
  const content: Content = { image: picture.path, fit: [side, side], alignment: place.style.alignment };
  const height = side * Math.min(1, picture.height / picture.width);
  return [{ content, height, lead: height }];
}

function pictureSide({ declared: { width, height }, picture }: StyledElement, room: number): number {
  const natural = (picture?.width ?? 0) * 0.75;
  return Math.max(1, Math.min(lengthOf(width, room) ?? lengthOf(height, room) ?? natural, room, 400));
}

function tableBlocks(table: StyledElement, place: Surround): DisplayBlock[] {
  const rows = rowsOf(table, inTable(table, place));
  const caption = childrenOf(table, "caption").flatMap((each) =>
    blocksOf([each], { ...place, tables: place.tables + 1 }).map(asHeading),
  );
  const extents = columnExtents(rows);
  const columns = extents.length;
  if (columns === 0) return caption;
  const padding = Math.min(CELL_PADDING, place.width / columns / 12);
  const room = place.width - columns * 2 * padding;
  const { widths, scale } = fitColumns(extents, room, wantedWidths(rows[0], columns, room));
  const heights: number[] = [];
  const body = rows.map(({ cells }) => {
    const row: TableCell[] = Array(columns).fill("");
    let height = FONT_SIZE;
    for (const { content, place: inner, column, span } of cells) {
      const width = sum(widths.slice(column, column + span)) + (span - 1) * 2 * padding;
      const blocks = blocksOf(content, { ...inner, width, scale: place.scale * scale });
      row[column] = { stack: contentOf(blocks), colSpan: span, fillColor: inner.fill };
      height = Math.max(height, heightOf(blocks));
    }
    heights.push(height + ROW_PADDING);
    return row;
  });
  const firstOfBody = rows.findIndex(({ isHeader }) => !isHeader);
  const headers = Math.max(0, firstOfBody);
  const headerHeight = sum(heights.slice(0, headers));
  const dontBreakRows = heights.every((height) => height <= TALLEST_KEPT);
  const content: Content = {
    table: {
      widths,
      body,
      dontBreakRows,
      headerRows: headerHeight <= TALLEST_HEADER ? headers : 0,
      keepWithHeaderRows: dontBreakRows ? 1 : 0,
    },
    layout: ruled(() => 0.4, padding),
    margin: [0, 2, 0, 4],
  };
  const lead = headerHeight + (dontBreakRows ? (heights[headers] ?? 0) : 3 * FONT_SIZE);
  return [...caption, { content, height: sum(heights) + 6, lead }];
}

function inTable({ declared }: StyledElement, place: Surround): Surround {
  const fill = fillOf(declared.background, place.behind);
  return { ...place, tables: place.tables + 1, fill, behind: fill ?? place.behind };
}

/** In a cell, a row or a group of rows. */
function inPart({ declared }: StyledElement, place: Surround): Surround {
  const fill = fillOf(declared.background, place.behind) ?? place.fill;
  return { ...place, style: textStyle(declared, place.style), fill, behind: fill ?? place.behind };
}

function rowsOf(parent: StyledElement, place: Surround): DisplayRow[] {
  return childrenOf(parent, "thead", "tbody", "tfoot", "tr").flatMap((child) => {
    if (child.tagName !== "tr") return rowsOf(child, inPart(child, place));
    const cells = childrenOf(child, "td", "th");
    const isHeader =
      parent.tagName === "thead" ||
      (cells.some(({ tagName }) => tagName === "th") &&
        cells.every(({ tagName, children }) => tagName === "th" || children.length === 0));
    return [{ cells: cellsOf(cells, inPart(child, place)), isHeader }];
  });
}

function cellsOf(elements: readonly StyledElement[], row: Surround): DisplayCell[] {
  const cells: DisplayCell[] = [];
  let column = 0;
  for (const [index, element] of elements.entries()) {
    if (column === MOST_COLUMNS) break;
    const asked = Math.max(1, Math.floor(Number(element.properties.colSpan)) || 1);
    const span = Math.min(asked, MOST_COLUMNS - column);
    // Cells past the last column are kept, in that column.
    const held = column + span === MOST_COLUMNS ? elements.slice(index) : [element];
    const content = held.flatMap(({ children }, at) => (at > 0 ? [" ", ...children] : children));
    cells.push({ content, wantedWidth: element.declared.width, place: inPart(element, row), column, span });
    column += span;
  }
  return cells;
}

/** A column would be as wide as its first cell says, or as the picture that fills that. */
function wantedWidths(first: DisplayRow | undefined, columns: number, room: number): (number | undefined)[] {
  if (first?.cells.length !== columns) return [];
  return first.cells.map(({ content: [only, ...others], wantedWidth }) => {
    const isPicture = typeof only === "object" && only.tagName === "img" && others.length === 0;
    return lengthOf(wantedWidth, room) ?? (isPicture ? pictureSide(only, room) : undefined);
  });
}

function columnExtents(rows: readonly DisplayRow[]): Extent[] {
  const columns: Ruler[] = [];
  for (const { content, place, column, span } of rows.flatMap(({ cells }) => cells)) {
    const { least, most } = measure(content, place);
    for (let index = column; index < column + span; index++) {
      columns[index] ??= new Ruler();
      columns[index]?.block({ least: least / span, most: most / span });
    }
  }
  return columns;
}

function measure(nodes: readonly StyledNode[], place: Surround, ruler = new Ruler()): Extent {
  for (const node of nodes) {
    if (typeof node === "string") ruler.text(collapsed(node), scaled(place.style, place));
    if (!isShown(node)) continue;
    const inner = { ...place, style: textStyle(node.declared, place.style) };
    if (isInline(node)) measure(node.children, inner, ruler);
    else ruler.block(extentOf(node, inner));
  }
  return ruler;
}

function extentOf(element: StyledElement, place: Surround): Extent {
  const { tagName, declared, children } = element;
  if (tagName === "img") {
    // A picture can shrink, as a word cannot.
    const side = pictureSide(element, place.width);
    return { least: Math.min(side, 20), most: side };
  }
  if (tagName === "table" && place.tables < MOST_TABLE_DEPTH) {
    const columns = columnExtents(rowsOf(element, inTable(element, place)));
    return sideBySide(columns, columns.length * 2 * CELL_PADDING);
  }
  const padding = fillOf(declared.background, place.behind) ? 2 * CELL_PADDING : 0;
  return sideBySide([measure(children, place)], tagName === "ul" || tagName === "ol" ? LIST_INDENT : padding);
}

function sideBySide(parts: readonly Extent[], edge: number): Extent {
  return {
    least: edge + sum(parts.map(({ least }) => least)),
    most: edge + sum(parts.map(({ most }) => most)),
  };
}

function collapsed(text: string): string {
  return text.replace(/[ \t\n]+/g, " ");
}

function scaled(style: Style, { scale }: Surround): Style {
  return { ...style, fontSize: (style.fontSize ?? FONT_SIZE) * scale };
}

function paragraph(runs: Run[], { style, width }: Surround): DisplayBlock {
  const line = LINE_HEIGHT * runs.reduce((most, { fontSize = FONT_SIZE }) => Math.max(most, fontSize), 0);
  const length = sum(runs.map((run) => (run.text === "\n" ? width : textWidth(run.text, run))));
  const height = Math.ceil(length / width) * line;
  return { content: { text: runs, alignment: style.alignment }, height, lead: Math.min(height, 2 * line) };
}

/** `content`, which holds `blocks` and adds `space` to their height. Nothing if there are none. */
function around(blocks: readonly DisplayBlock[], content: Content, space: number): DisplayBlock[] {
  const [first] = blocks;
  if (!first) return [];
  const isHeading = blocks.every((block) => block.isHeading);
  return [{ content, height: heightOf(blocks) + space, lead: first.lead + space, isHeading }];
}

function asHeading(block: DisplayBlock): DisplayBlock {
  return { ...block, isHeading: true };
}
