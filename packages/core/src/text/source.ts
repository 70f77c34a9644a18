import { disarmed } from "./wording.ts";

const EXCERPT_LENGTH: number = 160;
/** Lines are noted only this far apart, since a file within the limits can have tens of millions. */
const MILESTONE: number = 1024;

/** A line's number, and the offset at which it starts. */
type SourceLine = readonly [line: number, start: number];

/** A line of source, and the stretch of it that a finding is about. */
export interface SourceExcerpt {
  readonly text: string;
  readonly start: number;
  readonly length: number;
}

/** In a spreadsheet, the line is the row. */
export interface Position {
  readonly line: number;
  readonly column: number;
  readonly sheet?: string;
  readonly cell?: string;
}

/** A stretch of a source file, by offsets into its text. */
export interface Spot {
  readonly source: Source;
  readonly offset: number;
  readonly length: number;
  /** In a JSON file, the JSON Pointer of the value there. */
  readonly pointer?: string;
}

/** A text file with its line ends normalised, which can turn offsets into lines and columns. */
export class Source {
  /** Empty for text that never was a file, whose lines mean nothing to anyone. */
  readonly path: string;
  readonly text: string;
  readonly #milestones: SourceLine[] = [[1, 0]];

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text.includes("\r") ? withLineFeeds(text) : text;
  }

  spot(offset: number, length = 1): Spot {
    return { source: this, offset, length };
  }

  /** A whole line, less its indentation. Lines count from 1. */
  lineSpot(line: number): Spot {
    let start = 0;
    for (let passed = 1; passed < line && start < this.text.length; passed++)
      start = Math.min(this.#endOfLine(start) + 1, this.text.length);
    const text = this.text.slice(start, this.#endOfLine(start));
    return this.spot(start + text.length - text.trimStart().length, text.trim().length);
  }

  position(offset: number): Position {
    const milestones = this.#milestones;
    const last = Math.floor(Math.max(0, offset) / MILESTONE);
    while (milestones.length <= last)
      milestones.push(this.#lineAt(milestones.length - 1, milestones.length * MILESTONE));
    const [line, start] = this.#lineAt(last, offset);
    return { line, column: offset - start + 1 };
  }

  /** The line around a spot; a window on it, if the line is long. */
  excerpt(offset: number, length: number): SourceExcerpt {
    const lineStart = offset - this.position(offset).column + 1;
    const start = offset - lineStart < EXCERPT_LENGTH - 40 ? lineStart : offset - 40;
    const window = this.text.slice(start, start + EXCERPT_LENGTH).split("\n", 1)[0] ?? "";
    const text = disarmed(window).replace(/[\t\p{Cs}]/gu, " ");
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

  #lineAt(milestone: number, offset: number): SourceLine {
    let [line, start] = this.#milestones[milestone] ?? [1, 0];
    const from = milestone * MILESTONE;
    const stretch = this.text.slice(from, Math.max(from, offset));
    for (let at = stretch.indexOf("\n"); at !== -1; at = stretch.indexOf("\n", at + 1)) {
      line += 1;
      start = from + at + 1;
    }
    return [line, start];
  }
}

/** In pieces, since one replacement of millions of matches takes gigabytes. */
function withLineFeeds(text: string): string {
  const pieces = text.match(/[\s\S]{1,65536}\n?/g) ?? [];
  return pieces.map((piece) => piece.split(/\r\n?/).join("\n")).join("");
}

/** "units.xml:40" or "game.xlsx:Units!D7", for a message that names a second place. */
export function whereIs(spot: Spot): string {
  const { line, sheet, cell } = spot.source.position(spot.offset);
  return cell ? `${spot.source.path}:${sheet}!${cell}` : `${spot.source.path}:${line}`;
}
