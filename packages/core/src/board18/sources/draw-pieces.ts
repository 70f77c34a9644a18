// From a piece's picture to its cells: a tile's rotations, or a token's sides.

import type { Sharp } from "sharp";
import { openWithSharp } from "../../media/darkroom.ts";
import { blankPixels, copyPixels, type Pixels } from "../../media/pixels.ts";
import type { Cell } from "../../sheet/table.ts";
import { symmetryOf } from "../symmetry.ts";
import type { PieceRow, PieceSize } from "./read-pieces.ts";
import type { Studio } from "./studio.ts";

/** A tile is turned at this many times its size, and so stays sharp. */
const FINER: number = 2;
/** Drawing a cell is about as much work as decoding so many of its size. */
const WORK: number = 16;
/** Of 255. JPEG leaves a haze around a shape. */
const NOISE: number = 40;
const CLEAR = { r: 0, g: 0, b: 0, alpha: 0 } as const;

/** Most boxes have tokens of 30 pixels on hexes of 100. */
export function tokenSize(hex: PieceSize): PieceSize {
  const side = Math.max(1, Math.round(0.3 * Math.min(...hex)));
  return [side, side];
}

async function pixelsOf(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

async function opened(
  cell: Cell,
  [width, height]: PieceSize,
  cells: number,
  studio: Studio,
): Promise<Pixels | undefined> {
  if (!studio.darkroom.spend(width * height * cells * WORK, cell)) return undefined;
  const negative = await studio.open(cell.text, cell, 2 * FINER * Math.max(width, height));
  return negative && studio.darkroom.pixels(negative);
}

/** Without a margin that is clear, or all of the colour of its corner. */
async function trimmed(source: Pixels): Promise<Pixels> {
  const isTiny = Math.min(source.width, source.height) < 3;
  return isTiny ? source : pixelsOf((await openWithSharp(source)).trim({ lineArt: true, threshold: NOISE }));
}

/** Keeps only what lies in a shape, which is given in a square of 4 units. */
function cutTo(image: Sharp, [width, height]: PieceSize, shape: string): Promise<Pixels> {
  const mask = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 4 4" preserveAspectRatio="none">${shape}</svg>`;
  return pixelsOf(image.composite([{ input: Buffer.from(mask), blend: "dest-in" }]));
}

/** A round token on paper: its corners are one colour, and the middles of its sides another. */
function isOpaqueDisc({ data, width, height }: Pixels): boolean {
  const isPaper = (x: number, y: number): boolean => {
    const at = (Math.round(y * (height - 1)) * width + Math.round(x * (width - 1))) * 4;
    return [0, 1, 2, 3].every(
      (channel) => Math.abs((data[at + channel] ?? 0) - (data[channel] ?? 0)) <= NOISE,
    );
  };
  const corners = [0.08, 0.92].flatMap((x) => [isPaper(x, 0.08), isPaper(x, 0.92)]);
  return (
    data[3] === 255 &&
    Math.abs(width / height - 1) < 0.1 &&
    corners.every(Boolean) &&
    !isPaper(0.01, 0.5) &&
    !isPaper(0.5, 0.01)
  );
}

/** Gives the function that draws a rotation, clockwise. A tile that points the other way than the map's hexes is turned to suit. */
async function turnerOf(source: Pixels, size: PieceSize): Promise<(rotation: number) => Promise<Pixels>> {
  const hex = await trimmed(source);
  const [isFlat, wantsFlat] = [hex.width > hex.height, size[0] > size[1]];
  const short = 2 * Math.round((FINER * Math.min(...size)) / 2);
  const long = 2 * Math.round(short / Math.sqrt(3));
  const shaped = (flat: boolean): PieceSize => (flat ? [long, short] : [short, long]);
  // The map's hexes need not be regular, but only a regular one can be turned.
  const regular = await pixelsOf((await openWithSharp(hex)).resize(...shaped(isFlat), { fit: "fill" }));
  const [width, height] = shaped(wantsFlat);
  return async (rotation) => {
    const degrees = 60 * rotation + (isFlat === wantsFlat ? 0 : 30);
    const turned = await pixelsOf((await openWithSharp(regular)).rotate(degrees, { background: CLEAR }));
    const [left, top] = [(turned.width - width) >> 1, (turned.height - height) >> 1];
    const middle = blankPixels(width, height);
    copyPixels(turned, { x: left, y: top, width, height }, middle, 0, 0);
    const image = (await openWithSharp(middle)).resize(...size, { fit: "fill" });
    return cutTo(
      image,
      size,
      `<polygon points="${wantsFlat ? "0,2 1,0 3,0 4,2 3,4 1,4" : "2,0 4,1 4,3 2,4 0,3 0,1"}"/>`,
    );
  };
}

/** A picture that is the size of its cells already is not touched. */
async function cutUp(strip: Pixels, [width, height]: PieceSize, count: number): Promise<Pixels[]> {
  const isRight = strip.width === width && strip.height === height * count;
  const whole = isRight
    ? strip
    : await pixelsOf((await openWithSharp(strip)).resize(width, height * count, { fit: "fill" }));
  const bytes = width * height * 4;
  return Array.from({ length: count }, (_, at) => ({
    data: whole.data.subarray(at * bytes, (at + 1) * bytes),
    width,
    height,
  }));
}

export async function drawTile(
  piece: PieceRow,
  hex: PieceSize,
  studio: Studio,
): Promise<Pixels[] | undefined> {
  const { picture, rotations, isDrawn, size = hex } = piece;
  const source = await opened(picture, size, rotations ?? 6, studio);
  if (!source) return undefined;
  if (isDrawn) {
    const count = rotations ?? 1;
    const stretch = (source.height / source.width) * (size[0] / size[1] / count);
    return Math.abs(stretch - 1) < 0.2
      ? cutUp(source, size, count)
      : studio.findings.refuse(
          "box.bad-row",
          { cause: "undrawn", path: picture.text, count },
          piece.at("rotations"),
        );
  }
  const turn = await turnerOf(source, size);
  const front = await turn(0);
  const count =
    rotations ?? symmetryOf(front, { x: 0, y: 0, width: front.width, height: front.height }).enough;
  return [front, ...(await Promise.all(Array.from({ length: count - 1 }, (_, at) => turn(at + 1))))];
}

export async function drawToken(
  piece: PieceRow,
  hex: PieceSize,
  studio: Studio,
): Promise<Pixels[] | undefined> {
  const { picture, flip, size = tokenSize(hex) } = piece;
  const sides: (Pixels | undefined)[] = [];
  for (const cell of flip ? [picture, flip] : [picture]) {
    const source = await opened(cell, size, 1, studio);
    if (!source || (source.width === size[0] && source.height === size[1])) sides.push(source);
    else {
      // Unless the token is round, an opaque corner may be its own colour.
      const inner = await trimmed(source);
      const isDisc = isOpaqueDisc(inner);
      const image = await openWithSharp(isDisc || source.data[3] === 0 ? inner : source);
      const face = image.resize(...size, { fit: isDisc ? "fill" : "contain", background: CLEAR });
      sides.push(await (isDisc ? cutTo(face, size, '<circle cx="2" cy="2" r="2"/>') : pixelsOf(face)));
    }
  }
  return sides.every((side) => side !== undefined) ? sides : undefined;
}
