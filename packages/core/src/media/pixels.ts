/** A decoded picture: rows of red, green, blue and alpha bytes. */
export interface Pixels {
  readonly data: Uint8Array;
  readonly width: number;
  readonly height: number;
}

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The part of a rectangle that lies on a picture, if any does. */
export function within(area: Rectangle, picture: { width: number; height: number }): Rectangle | undefined {
  const x = Math.max(0, area.x);
  const y = Math.max(0, area.y);
  const width = Math.min(picture.width, area.x + area.width) - x;
  const height = Math.min(picture.height, area.y + area.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** How many pixels of an area have an alpha above `alpha`. Counting ends early once it reaches `enough`. */
export function countInk(
  pixels: Pixels,
  area: Rectangle,
  alpha: number,
  enough = Number.POSITIVE_INFINITY,
): number {
  const part = within(area, pixels);
  if (!part) return 0;
  const { data } = pixels;
  let count = 0;
  for (let y = part.y; y < part.y + part.height && count < enough; y++) {
    const start = (y * pixels.width + part.x) * 4 + 3;
    for (let at = start, end = start + part.width * 4; at < end; at += 4)
      if ((data[at] ?? 0) > alpha) count++;
  }
  return count;
}

/** Whether an area that lies on the picture is all one colour, give or take compression noise. */
export function isFlat({ data, width }: Pixels, area: Rectangle): boolean {
  const first = (area.y * width + area.x) * 4;
  for (let y = area.y; y < area.y + area.height; y++) {
    const start = (y * width + area.x) * 4;
    for (let at = start, end = start + area.width * 4; at < end; at++) {
      if (Math.abs((data[at] ?? 0) - (data[first + (at & 3)] ?? 0)) > 3) return false;
    }
  }
  return true;
}

/** The rows of an area that lies on the picture, as views of it. */
export function* rowsOf({ data, width }: Pixels, area: Rectangle): Generator<Uint8Array> {
  for (let y = area.y; y < area.y + area.height; y++) {
    const start = (y * width + area.x) * 4;
    yield data.subarray(start, start + area.width * 4);
  }
}

export function blankPixels(width: number, height: number): Pixels {
  return { data: new Uint8Array(width * height * 4), width, height };
}

/** Copies the bytes themselves, with no blending. The part of `area` that is off `from` is passed over. */
export function copyPixels(from: Pixels, area: Rectangle, to: Pixels, x: number, y: number): void {
  const part = within(area, from);
  if (!part) return;
  let row = y + part.y - area.y;
  for (const bytes of rowsOf(from, part)) to.data.set(bytes, (row++ * to.width + x + part.x - area.x) * 4);
}
