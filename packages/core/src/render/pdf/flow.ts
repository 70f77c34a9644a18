import type { Content } from "pdfmake/interfaces.js";
import { sum } from "./widths.ts";

/** In points. Nothing taller is moved whole to the next page, so that no page is left mostly empty. */
export const TALLEST_KEPT: number = 450;
/** Allows for the heights being estimates. */
const SAFETY: number = 1.3;

/** A part of a display script's layout, with its estimated height. */
export interface DisplayBlock {
  readonly content: Content;
  readonly height: number;
  /** The height of its beginning that cannot be split. */
  readonly lead: number;
  readonly isHeading?: boolean;
}

export function heightOf(blocks: readonly DisplayBlock[]): number {
  return sum(blocks.map(({ height }) => height));
}

export function contentOf(blocks: readonly DisplayBlock[]): Content[] {
  return blocks.map(({ content }) => content);
}

/** Keeps a heading with as much as is sensible of what stands under it, which is often one unit's card. */
export function keepWithHeadings(blocks: readonly DisplayBlock[]): DisplayBlock[] {
  const sections: DisplayBlock[][] = [];
  for (const [index, block] of blocks.entries()) {
    if (index === 0 || (block.isHeading && !blocks[index - 1]?.isHeading)) sections.push([]);
    sections.at(-1)?.push(block);
  }
  return sections.flatMap((section) => {
    const headings = section.findIndex(({ isHeading }) => !isHeading);
    if (headings <= 0) return section;
    let height = 0;
    const kept = section.filter((block) => {
      height += block.height;
      return height <= TALLEST_KEPT;
    });
    if (kept.length > headings) return [together(kept), ...section.slice(kept.length)];
    return [begunTogether(section.slice(0, headings + 1)), ...section.slice(headings + 1)];
  });
}

function together(blocks: readonly DisplayBlock[]): DisplayBlock {
  const height = heightOf(blocks);
  return { content: { stack: contentOf(blocks), unbreakable: true }, height, lead: height };
}

/** Headings and a long block, which begin where there is room for the headings and the block's beginning. */
function begunTogether(blocks: readonly DisplayBlock[]): DisplayBlock {
  const lead = heightOf(blocks.slice(0, -1)) + (blocks.at(-1)?.lead ?? 0);
  const content = { stack: contentOf(blocks), roomNeeded: Math.min(TALLEST_KEPT, lead * SAFETY) };
  return { content, height: heightOf(blocks), lead };
}
