// Content once it is set: strips, which are never split, one under another.

import type { Picture } from "../../media/picture.ts";
import type { Span } from "../blocks.ts";

/** With the slice of a CJK font, if it needs one. */
export interface LetteredSpan extends Span {
  readonly font?: string;
}

/** From the top left of its strip. A text's `y` is its baseline. */
export type PageMark = { readonly x: number; readonly y: number; readonly width: number } & (
  | { readonly kind: "text"; readonly text: string; readonly span: LetteredSpan; readonly size: number }
  | { readonly kind: "box"; readonly height: number; readonly color: string }
  | { readonly kind: "picture"; readonly height: number; readonly picture: Picture }
);

export interface Strip {
  readonly height: number;
  readonly marks: readonly PageMark[];
  /** Whether it must not be the last in a column. */
  readonly leads?: boolean;
}

export function heightOfAll(strips: readonly Strip[]): number {
  return strips.reduce((sum, { height }) => sum + height, 0);
}

export function moved(strip: Strip, right: number, down = 0): Strip {
  const marks = strip.marks.map((mark) => ({ ...mark, x: mark.x + right, y: mark.y + down }));
  return { ...strip, height: strip.height + down, marks };
}

export function box(x: number, y: number, width: number, height: number, color: string): PageMark {
  return { kind: "box", x, y, width, height, color };
}

/** One under another, as one. */
export function stacked(strips: readonly Strip[]): Strip {
  let height = 0;
  const marks = strips.flatMap((strip) => {
    height += strip.height;
    return moved(strip, 0, height - strip.height).marks;
  });
  return { height, marks, leads: strips.at(-1)?.leads };
}

/** All from the same top, as one. */
export function overlaid(strips: readonly Strip[]): Strip {
  return {
    height: strips.reduce((most, { height }) => Math.max(most, height), 0),
    marks: strips.flatMap(({ marks }) => marks),
  };
}

/** Each block that is no taller than `tallest` as one strip, and what leads as one with what follows it. */
export function keptTogether(blocks: readonly (readonly Strip[])[], tallest: number): Strip[] {
  const kept: Strip[] = [];
  for (const strip of blocks.flatMap((block) => (heightOfAll(block) <= tallest ? stacked(block) : block))) {
    const last = kept.at(-1);
    if (last?.leads && last.height + strip.height <= tallest) kept[kept.length - 1] = stacked([last, strip]);
    else kept.push(strip);
  }
  return kept;
}

/** Fills one column after another. `heightOf` gives the room in each. */
export function inColumns<Each extends Strip>(
  strips: readonly Each[],
  heightOf: (column: number) => number,
): Each[][] {
  const columns: Each[][] = [];
  let left = 0;
  for (const strip of strips) {
    if (columns.length === 0 || strip.height > left) {
      left = heightOf(columns.length);
      columns.push([]);
    }
    columns.at(-1)?.push(strip);
    left -= strip.height;
  }
  return columns;
}
