/** A picture's brightness. The pixel at (x, y) is `data[x * right + y * down]`. */
export interface Grey {
  readonly data: Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly right: number;
  readonly down: number;
}

/** With its axes swapped, so that what is written for upright lines serves for level ones. */
export function turned({ data, width, height, right, down }: Grey): Grey {
  return { data, width: height, height: width, right: down, down: right };
}

/** How much brighter it is to the right of a pixel than to its left. */
export function slopeAt({ data, right, down }: Grey, x: number, y: number): number {
  const at = x * right + y * down;
  return (data[at + right] ?? 0) - (data[at - right] ?? 0);
}
