import { decode } from "bmp-ts";
import type { Pixels } from "./pixels.ts";

export function bmpSize(bytes: Uint8Array): { width: number; height: number } {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isOs2 = header.getUint32(14, true) === 12;
  if (isOs2) return { width: header.getUint16(18, true), height: header.getUint16(20, true) };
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
