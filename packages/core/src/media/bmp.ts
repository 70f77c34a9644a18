import { decode } from "bmp-ts";
import type { Pixels } from "./pixels.ts";

const OS2_HEADER_SIZES: readonly number[] = [12, 16, 64];

function headerOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The decoder reads only Windows' kinds. */
export function isOs2Bmp(bytes: Uint8Array): boolean {
  return OS2_HEADER_SIZES.includes(headerOf(bytes).getUint32(14, true));
}

export function bmpSize(bytes: Uint8Array): { width: number; height: number } {
  const header = headerOf(bytes);
  return { width: Math.abs(header.getInt32(18, true)), height: Math.abs(header.getInt32(22, true)) };
}

export function decodeBmp(bytes: Uint8Array): Pixels {
  const { data, width, height } = decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
    toRGBA: true,
  });
  // A BMP without transparency leaves every alpha at 0, and browsers draw it opaque.
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 0) return { data, width, height };
  for (let at = 3; at < data.length; at += 4) data[at] = 255;
  return { data, width, height };
}
