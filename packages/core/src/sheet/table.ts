import { type Position, Source, type SourceExcerpt, type Spot } from "../text/source.ts";
import { clip, oneLine } from "../text/wording.ts";

export const COLUMNS: number = 16_384;
const SHOWN_BESIDE: number = 3;

export interface Content {
  /** As the spreadsheet shows it, trimmed. */
  readonly text: string;
  /** For a number of a workbook, its value in plain digits. */
  readonly digits?: string;
  /** In place of those for a percentage: 25 for the value 0.25. */
  readonly share?: string;
  /** Whether its format shows nothing of its number. The text is then its digits. */
  readonly isBlank?: boolean;
  /** Why what was typed there cannot be had. */
  readonly loss?: "date" | "failed" | "unsaved" | "picture";
}

/** A cell that holds something. As a spot, its offset counts cells row by row. */
export interface Cell extends Spot, Content {
  /** Whether it is merged with cells to its right. */
  readonly isWide?: boolean;
}

export interface Row {
  /** From 0, as are columns. */
  readonly index: number;
  /** By column. A merged cell also stands in each row that it covers. */
  readonly cells: Map<number, Cell>;
  /** In a CSV, how many cells its line has, empty ones included. */
  readonly width?: number;
  /** By column, the text that is struck out. What is left of such a cell, if anything, is among `cells`. */
  struck?: Map<number, Cell>;
  /** Whether it is hidden by hand, and not by a filter or a folded outline. */
  isHidden?: boolean;
}

export function rowOf({ offset }: Spot): number {
  return Math.floor(offset / COLUMNS);
}

export function columnName(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnName(Math.floor(column / 26) - 1) + letter;
}

/** A sheet of a workbook, or a CSV. It holds only the rows that have something in them. */
export class Table extends Source {
  readonly name: string;
  readonly hiddenColumns: Set<number> = new Set();
  readonly #rows: Map<number, Row> = new Map();

  constructor(path: string, name: string) {
    super(path, "");
    this.name = name;
  }

  get rows(): Row[] {
    return [...this.#rows.values()].sort((a, b) => a.index - b.index);
  }

  row(index: number): Row | undefined {
    return this.#rows.get(index);
  }

  at(row: number, column: number): Spot {
    return this.spot(row * COLUMNS + column);
  }

  put(index: number, column: number, content: Content, width?: number): void {
    const cell = this.#cellOf(index, column, content);
    if (cell) this.#rowAt(index, width).cells.set(column, cell);
  }

  strike(index: number, column: number, text: string): void {
    const cell = this.#cellOf(index, column, { text });
    if (!cell) return;
    const row = this.#rowAt(index);
    row.struck = (row.struck ?? new Map()).set(column, cell);
  }

  #cellOf(index: number, column: number, { text, digits, share, isBlank, loss }: Content): Cell | undefined {
    const plain = plainText(text);
    if (!plain && !loss) return undefined;
    const offset = index * COLUMNS + column;
    return { source: this, offset, length: 1, text: plain, digits, share, isBlank, loss };
  }

  #rowAt(index: number, width?: number): Row {
    const row = this.#rows.get(index) ?? { index, cells: new Map(), width };
    this.#rows.set(index, row);
    return row;
  }

  override position(offset: number): Position {
    const [line, column] = [Math.floor(offset / COLUMNS) + 1, offset % COLUMNS];
    return { line, column: column + 1, sheet: clip(this.name, 100), cell: columnName(column) + line };
  }

  /** The cell, between the nearest that hold something. */
  override excerpt(offset: number): SourceExcerpt {
    const own = offset % COLUMNS;
    const row = this.#rows.get(Math.floor(offset / COLUMNS));
    const cells = [...new Map([...(row?.struck ?? []), ...(row?.cells ?? [])])]
      .filter(([column]) => column === own || !this.hiddenColumns.has(column))
      .sort(([a], [b]) => a - b);
    const shown = (isWanted: (column: number) => boolean): string[] =>
      cells.flatMap(([column, { text }]) => (isWanted(column) ? oneLine(clip(text, 24)) : []));
    const before = shown((column) => column < own)
      .slice(-SHOWN_BESIDE)
      .map((text) => `${text} | `)
      .join("");
    const marked = shown((column) => column === own)[0] || " ";
    const after = shown((column) => column > own).slice(0, SHOWN_BESIDE);
    return { text: before + [marked, ...after].join(" | "), start: before.length, length: marked.length };
  }
}

/** Without what XML cannot hold, and the invisible marks that come along when text is pasted. */
function plainText(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim();
  return text
    .replace(/\r\n?|[\v\f]/g, "\n")
    .replace(/[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF]/gu, "")
    .replace(/^[\s\u200B]+/, "")
    .replace(/(?<![\s\u200B])[\s\u200B]+$/, "");
}
