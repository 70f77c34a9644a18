import { mkdir, writeFile } from "node:fs/promises";
import sharp from "sharp";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Picture {
  readonly file: string;
  readonly width: number;
  readonly height: number;
  /** SVG elements, without the root element. */
  readonly shapes: readonly string[];
}

interface Lettering {
  readonly size: number;
  readonly colour: string;
  readonly serif?: boolean;
}

/** Bold text centred on a point. */
export function label(text: string | number, at: Point, { size, colour, serif }: Lettering): string {
  const family = serif ? "DejaVu Serif, serif" : "DejaVu Sans, sans-serif";
  // Renderers disagree on dominant-baseline, so drop the baseline by half a capital instead.
  const baseline = at.y + size * 0.36;
  return `<text x="${at.x}" y="${baseline}" text-anchor="middle" font-family="${family}"
    font-weight="bold" font-size="${size}" fill="${colour}">${text}</text>`;
}

export function place(at: Point, shapes: readonly string[]): string {
  return `<g transform="translate(${at.x} ${at.y})">${shapes.join("")}</g>`;
}

export async function savePictures(folder: URL, pictures: readonly Picture[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const { file, width, height, shapes } of pictures) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
      ${shapes.join("")}</svg>`;
    // Flat art loses nothing to a palette, and the files ship in the npm package.
    const png = await sharp(Buffer.from(svg)).png({ palette: true, dither: 0 }).toBuffer();
    await writeFile(new URL(file, folder), png);
  }
}
