import type { Excerpt } from "../findings/finding.ts";

const EXCERPT_LENGTH: number = 160;

/** A stretch of a source file, by offsets into its text. */
export interface Spot {
  readonly source: Source;
  readonly offset: number;
  readonly length: number;
}

/** A text file with its line ends normalised, which can turn offsets into lines and columns. */
export class Source {
  readonly path: string;
  readonly text: string;
  #lineStarts: number[] | undefined;

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  }

  spot(offset: number, length = 1): Spot {
    return { source: this, offset, length };
  }

  /** A whole line, less its indentation. Lines count from 1. */
  lineSpot(line: number): Spot {
    const start = this.#starts()[line - 1] ?? this.text.length;
    const text = this.text.slice(start, this.#endOfLine(start));
    return this.spot(start + text.length - text.trimStart().length, text.trim().length);
  }

  position(offset: number): { line: number; column: number } {
    const starts = this.#starts();
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  }

  /** The line around a spot; a window on it, if the line is long. */
  excerpt(offset: number, length: number): Excerpt {
    const lineStart = offset - this.position(offset).column + 1;
    const start = offset - lineStart < EXCERPT_LENGTH - 40 ? lineStart : offset - 40;
    const window = this.text.slice(start, start + EXCERPT_LENGTH).split("\n", 1)[0] ?? "";
    const text = window.replace(/[\p{Cc}\p{Cs}]/gu, " ");
    return {
      text,
      start: offset - start,
      length: Math.max(1, Math.min(length, text.length - (offset - start))),
    };
  }

  #endOfLine(offset: number): number {
    const end = this.text.indexOf("\n", offset);
    return end === -1 ? this.text.length : end;
  }

  #starts(): number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      for (let at = this.text.indexOf("\n"); at !== -1; at = this.text.indexOf("\n", at + 1)) {
        this.#lineStarts.push(at + 1);
      }
    }
    return this.#lineStarts;
  }
}

/** "units.xml:40", for a message that names a second place. */
export function whereIs(spot: Spot): string {
  return `${spot.source.path}:${spot.source.position(spot.offset).line}`;
}
