import type { Element, ElementContent } from "hast";
import type { Content, CustomTableLayout, Style, TableCell } from "pdfmake/interfaces.js";
import type { Sanitised } from "../display/sanitise.ts";
import { fillOf, PAPER } from "./display-colours.ts";
import { type CssDeclarations, cascade, lengthOf, textStyle } from "./display-styles.ts";
import { type Block, contentOf, heightOf, keepWithHeadings, TALLEST_KEPT } from "./flow.ts";
import { COLOURS, FONT_SIZE, LINE_HEIGHT } from "./page.ts";
import type { Run } from "./paragraphs.ts";
import { type Extent, fitColumns, Ruler, sum, textWidth } from "./widths.ts";

const heading = (size: number): CssDeclarations => ({ "font-size": `${size}pt`, "font-weight": "bold" });
const BOLD: CssDeclarations = { "font-weight": "bold" };
const ITALIC: CssDeclarations = { "font-style": "italic" };

const TAG_STYLES: ReadonlyMap<string, CssDeclarations> = new Map(
  Object.entries({
    h1: heading(18),
    h2: heading(14),
    h3: heading(11.5),
    h4: heading(10),
    h5: heading(9),
    h6: heading(9),
    b: BOLD,
    strong: BOLD,
    th: BOLD,
    dt: BOLD,
    caption: BOLD,
    i: ITALIC,
    em: ITALIC,
    u: { "text-decoration": "underline" },
    s: { "text-decoration": "line-through" },
    del: { "text-decoration": "line-through" },
    small: { "font-size": "85%" },
    center: { "text-align": "center" },
  }),
);

const INLINE: ReadonlySet<string> = new Set(
  "a abbr b big code del em font i ins mark s small span strong sub sup u".split(" "),
);
const BLOCK_DISPLAY: RegExp = /^(block|flex|grid|list-item|table)$/;
const SPACE: ElementContent = { type: "text", value: " " };
const CELL_PADDING: number = 4;
const LIST_INDENT: number = 15;
/** A row's height beside its content's: pdfmake's padding, and a rule. */
const ROW_PADDING: number = 4.4;
/** In points. Taller header rows are not repeated, since they would leave little of each page. */
const TALLEST_HEADER: number = 100;

const MOST_COLUMNS: number = 24;
/** pdfmake measures a nested table again at each level, so its time doubles with each. */
const MOST_TABLE_DEPTH: number = 4;
const TABLE_LAYOUT: CustomTableLayout = {
  hLineWidth: () => 0.4,
  vLineWidth: () => 0,
  hLineColor: () => COLOURS.rule,
};

/** Where an element stands: the text style that it inherits, and the width that it has. */
interface Surround {
  readonly style: Style;
  readonly width: number;
  readonly tables: number;
  /** The colour that it is drawn on. */
  readonly behind: string;
  /** How much the tables around it have shrunk their text. */
  readonly scale: number;
}

/** A cell, at the columns that it covers. */
interface DisplayCell {
  readonly content: readonly ElementContent[];
  readonly declared: CssDeclarations;
  readonly style: Style;
  readonly background: string | undefined;
  readonly column: number;
  readonly span: number;
}

interface DisplayRow {
  readonly cells: readonly DisplayCell[];
  readonly isHeader: boolean;
}

/** Converts a display script's markup to pdfmake's content. docs/lua.md lists what carries over. */
export function displayContent(sanitised: Sanitised, width: number): Content[] {
  const { scope, styles } = cascade(sanitised);
  const place = { style: { fontSize: FONT_SIZE }, width, tables: 0, behind: PAPER, scale: 1 };
  return contentOf(new Converter(styles, sanitised).blocks([scope], place));
}

class Converter {
  readonly #styles: ReadonlyMap<Element, CssDeclarations>;
  readonly #pictures: Sanitised["pictures"];

  constructor(styles: ReadonlyMap<Element, CssDeclarations>, { pictures }: Sanitised) {
    this.#styles = styles;
    this.#pictures = pictures;
  }

  /** Gathers runs of text into paragraphs, between the blocks that interrupt them. */
  blocks(nodes: readonly ElementContent[], place: Surround): Block[] {
    const blocks: Block[] = [];
    let runs: Run[] = [];
    const endParagraph = (): void => {
      if (runs.some(({ text }) => text.trim())) blocks.push(paragraph(runs, place));
      runs = [];
    };
    const visit = (node: ElementContent, style: Style): void => {
      if (node.type === "text") runs.push({ text: collapsed(node.value), ...scaled(style, place) });
      if (!this.#isShown(node)) return;
      const own = textStyle(this.#declared(node), style);
      if (node.tagName === "br") runs.push({ text: "\n", ...scaled(style, place) });
      else if (this.#isInline(node)) {
        const background = fillOf(this.#declared(node).background, String(style.background ?? place.behind));
        for (const child of node.children) visit(child, background ? { ...own, background } : own);
      } else {
        endParagraph();
        blocks.push(...this.#block(node, { ...place, style: own }));
      }
    };
    for (const node of nodes) visit(node, place.style);
    endParagraph();
    return keepWithHeadings(blocks);
  }

  #declared(element: Element): CssDeclarations {
    return { ...TAG_STYLES.get(element.tagName), ...this.#styles.get(element) };
  }

  #isShown(node: ElementContent): node is Element {
    return node.type === "element" && this.#declared(node).display !== "none";
  }

  #isInline(element: Element): boolean {
    return INLINE.has(element.tagName) && !BLOCK_DISPLAY.test(this.#declared(element).display ?? "");
  }

  #childrenOf(parent: Element, ...tagNames: string[]): Element[] {
    return parent.children
      .filter((child) => this.#isShown(child))
      .filter(({ tagName }) => tagNames.includes(tagName));
  }

  #block(element: Element, place: Surround): Block[] {
    const { tagName, children } = element;
    if (tagName === "img") return this.#picture(element, place);
    if (tagName === "hr") {
      const content: Content = {
        canvas: [{ type: "line", x1: 0, y1: 0, x2: place.width, y2: 0, lineWidth: 0.5 }],
        margin: [0, 4, 0, 4],
      };
      return [{ content, height: 8, lead: 8 }];
    }
    if (tagName === "table" && place.tables < MOST_TABLE_DEPTH)
      return this.#table(element, { ...place, tables: place.tables + 1 });
    const fillColor =
      place.tables < MOST_TABLE_DEPTH ? fillOf(this.#declared(element).background, place.behind) : undefined;
    const width = Math.max(1, place.width - 2 * CELL_PADDING);
    const inner = fillColor ? { ...place, width, tables: place.tables + 1, behind: fillColor } : place;
    const blocks =
      tagName === "ul" || tagName === "ol" ? this.#list(element, inner) : this.blocks(children, inner);
    const isHeading = /^h\d$/.test(tagName);
    const [top, bottom] = isHeading ? [8, 3] : [0, tagName === "p" ? 4 : 0];
    const margin: [number, number, number, number] = [0, top, 0, bottom];
    const stack = contentOf(blocks);
    // Only a table cell can have a background.
    const layout = { hLineWidth: (): number => 0, vLineWidth: (): number => 0 };
    const content = fillColor
      ? { table: { widths: [width], body: [[{ stack, fillColor }]] }, layout, margin }
      : { stack, margin };
    return around(blocks, content, top + bottom + (fillColor ? ROW_PADDING : 0)).map((block) =>
      isHeading ? asHeading(block) : block,
    );
  }

  #list({ tagName, children, properties }: Element, place: Surround): Block[] {
    const inner = { ...place, width: Math.max(20, place.width - LIST_INDENT) };
    const items = children.flatMap((child) => {
      const blocks = this.blocks([child], inner);
      // An empty item still takes its number.
      const isEmpty = blocks.length === 0 && this.#isShown(child) && child.tagName === "li";
      return isEmpty ? [paragraph([{ text: " " }], inner)] : blocks;
    });
    const start = Number.parseInt(String(properties.start), 10);
    const list =
      tagName === "ul"
        ? { ul: contentOf(items) }
        : { ol: contentOf(items), start: Number.isSafeInteger(start) ? start : 1 };
    return around(items, { ...list, margin: [0, 1, 0, 2] }, 3);
  }

  #picture(image: Element, place: Surround): Block[] {
    const picture = this.#pictures.get(image);
    if (!picture) return [];
    const side = this.#pictureSide(image, place.width);
    const content: Content = { image: picture.path, fit: [side, side], alignment: place.style.alignment };
    const height = side * Math.min(1, picture.height / picture.width);
    return [{ content, height, lead: height }];
  }

  #pictureSide(image: Element, room: number): number {
    const { width, height } = this.#declared(image);
    const natural = (this.#pictures.get(image)?.width ?? 0) * 0.75;
    return Math.max(1, Math.min(lengthOf(width, room) ?? lengthOf(height, room) ?? natural, room, 400));
  }

  #table(table: Element, place: Surround): Block[] {
    const rows = this.#rows(
      table,
      place.style,
      fillOf(this.#declared(table).background, place.behind),
      place,
    );
    const caption = this.#childrenOf(table, "caption").flatMap((each) =>
      this.blocks([each], place).map(asHeading),
    );
    const extents = this.#columnExtents(rows, place);
    const columns = extents.length;
    if (columns === 0) return caption;
    const padding = Math.min(CELL_PADDING, place.width / columns / 12);
    const room = place.width - columns * 2 * padding;
    const { widths, scale } = fitColumns(extents, room, this.#wantedWidths(rows[0], columns, room));
    const heights: number[] = [];
    const body = rows.map(({ cells }) => {
      const row: TableCell[] = Array(columns).fill("");
      let height = FONT_SIZE;
      for (const { content, style, background, column, span } of cells) {
        const width = sum(widths.slice(column, column + span)) + (span - 1) * 2 * padding;
        const blocks = this.blocks(content, {
          ...place,
          width,
          style,
          behind: background ?? place.behind,
          scale: place.scale * scale,
        });
        row[column] = { stack: contentOf(blocks), colSpan: span, fillColor: background };
        height = Math.max(height, heightOf(blocks));
      }
      heights.push(height + ROW_PADDING);
      return row;
    });
    const headers = Math.max(
      0,
      rows.findIndex(({ isHeader }) => !isHeader),
    );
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
      layout: { ...TABLE_LAYOUT, paddingLeft: () => padding, paddingRight: () => padding },
      margin: [0, 2, 0, 4],
    };
    const lead = headerHeight + (dontBreakRows ? (heights[headers] ?? 0) : 3 * FONT_SIZE);
    return [...caption, { content, height: sum(heights) + 6, lead }];
  }

  #rows(parent: Element, inherited: Style, fill: string | undefined, place: Surround): DisplayRow[] {
    return this.#childrenOf(parent, "thead", "tbody", "tfoot", "tr").flatMap((child) => {
      const declared = this.#declared(child);
      const style = textStyle(declared, inherited);
      const background = fillOf(declared.background, fill ?? place.behind) ?? fill;
      if (child.tagName !== "tr") return this.#rows(child, style, background, place);
      const cells = this.#childrenOf(child, "td", "th");
      const isHeader =
        parent.tagName === "thead" ||
        (cells.some(({ tagName }) => tagName === "th") &&
          cells.every(({ tagName, children }) => tagName === "th" || children.length === 0));
      return [{ cells: this.#cells(cells, style, background, place), isHeader }];
    });
  }

  #cells(
    elements: readonly Element[],
    style: Style,
    fill: string | undefined,
    place: Surround,
  ): DisplayCell[] {
    const cells: DisplayCell[] = [];
    let column = 0;
    for (const [index, element] of elements.entries()) {
      if (column === MOST_COLUMNS) break;
      const span = Math.min(spanOf(element), MOST_COLUMNS - column);
      const declared = this.#declared(element);
      // Cells past the last column are kept, in that column.
      const held = column + span === MOST_COLUMNS ? elements.slice(index) : [element];
      cells.push({
        content: held.flatMap(({ children }, at) => (at > 0 ? [SPACE, ...children] : children)),
        declared,
        style: textStyle(declared, style),
        background: fillOf(declared.background, fill ?? place.behind) ?? fill,
        column,
        span,
      });
      column += span;
    }
    return cells;
  }

  /** A column would be as wide as its first cell says, or as the picture that fills that. */
  #wantedWidths(first: DisplayRow | undefined, columns: number, room: number): (number | undefined)[] {
    if (first?.cells.length !== columns) return [];
    return first.cells.map(({ content: [only, ...others], declared }) => {
      const isPicture = only?.type === "element" && only.tagName === "img" && others.length === 0;
      return lengthOf(declared.width, room) ?? (isPicture ? this.#pictureSide(only, room) : undefined);
    });
  }

  #columnExtents(rows: readonly DisplayRow[], place: Surround): Extent[] {
    const columns: Ruler[] = [];
    for (const { content, style, column, span } of rows.flatMap(({ cells }) => cells)) {
      const cell = new Ruler();
      this.#measure(content, { ...place, style }, cell);
      for (let index = column; index < column + span; index++) {
        columns[index] ??= new Ruler();
        columns[index]?.block({ least: cell.least / span, most: cell.most / span });
      }
    }
    return columns;
  }

  #measure(nodes: readonly ElementContent[], place: Surround, ruler: Ruler): void {
    for (const node of nodes) {
      if (node.type === "text") ruler.text(collapsed(node.value), scaled(place.style, place));
      if (!this.#isShown(node)) continue;
      const inner = { ...place, style: textStyle(this.#declared(node), place.style) };
      if (this.#isInline(node)) this.#measure(node.children, inner, ruler);
      else ruler.block(this.#extent(node, inner));
    }
  }

  #extent(element: Element, place: Surround): Extent {
    const { tagName, children } = element;
    if (tagName === "img") {
      // A picture can shrink, as a word cannot.
      const side = this.#pictureSide(element, place.width);
      return { least: Math.min(side, 20), most: side };
    }
    const parts: Extent[] = [];
    let edge = fillOf(this.#declared(element).background, place.behind) ? 2 * CELL_PADDING : 0;
    if (tagName === "table" && place.tables < MOST_TABLE_DEPTH) {
      const rows = this.#rows(element, place.style, undefined, place);
      parts.push(...this.#columnExtents(rows, { ...place, tables: place.tables + 1 }));
      edge = parts.length * 2 * CELL_PADDING;
    } else {
      const ruler = new Ruler();
      this.#measure(children, place, ruler);
      parts.push(ruler);
      if (tagName === "ul" || tagName === "ol") edge = LIST_INDENT;
    }
    return {
      least: edge + sum(parts.map(({ least }) => least)),
      most: edge + sum(parts.map(({ most }) => most)),
    };
  }
}

function collapsed(text: string): string {
  return text.replace(/[ \t\n]+/g, " ");
}

function scaled(style: Style, { scale }: Surround): Style {
  return { ...style, fontSize: (style.fontSize ?? FONT_SIZE) * scale };
}

function paragraph(runs: Run[], { style, width }: Surround): Block {
  const line = LINE_HEIGHT * runs.reduce((most, { fontSize = FONT_SIZE }) => Math.max(most, fontSize), 0);
  const length = sum(runs.map((run) => (run.text === "\n" ? width : textWidth(run.text, run))));
  const height = Math.ceil(length / width) * line;
  return { content: { text: runs, alignment: style.alignment }, height, lead: Math.min(height, 2 * line) };
}

/** `content`, which holds `blocks` and adds `space` to their height. Nothing if there are none. */
function around(blocks: readonly Block[], content: Content, space: number): Block[] {
  const [first] = blocks;
  if (!first) return [];
  const isHeading = blocks.every((block) => block.isHeading);
  return [{ content, height: heightOf(blocks) + space, lead: first.lead + space, isHeading }];
}

function asHeading(block: Block): Block {
  return { ...block, isHeading: true };
}

function spanOf({ properties }: Element): number {
  return Math.min(MOST_COLUMNS, Math.max(1, Math.floor(Number(properties.colSpan)) || 1));
}
