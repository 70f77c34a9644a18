import { crc32 } from "node:zlib";
import sharp from "sharp";

export const svgAsPng = (width, height, shapes) =>
  sharp(
    Buffer.from(
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${shapes}</svg>`,
    ),
  )
    .png()
    .toBuffer();

export const PICTURE = await svgAsPng(40, 20, '<circle cx="10" cy="10" r="9" fill="teal"/>');

/** A PNG whose header claims a size, with no pixels to match. */
export function pngClaiming(width, height) {
  const png = Buffer.from(PICTURE);
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}
