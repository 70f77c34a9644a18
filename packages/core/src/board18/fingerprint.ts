import { crc32 } from "node:zlib";
import { type Pixels, type Rectangle, rowsOf } from "../media/pixels.ts";
import { joined } from "../text/bytes.ts";
import type { PieceManifest } from "./manifest.ts";

export type Fingerprints = Pick<PieceManifest, "fingerprint" | "visibleFingerprint">;

/** Blackens transparent pixels, which are little-endian words. False if all were black already. */
function blacken(pixels: Int32Array): boolean {
  let hasChanged = false;
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at] ?? 0;
    if (pixel <= 0 || pixel > 0xffffff) continue;
    pixels[at] = 0;
    hasChanged = true;
  }
  return hasChanged;
}

/** Editors and optimisers change the colour under transparent pixels, so there is a checksum without it too. */
export function fingerprintsOf(sheet: Pixels, area: Rectangle): Fingerprints {
  const pixels = new Int32Array(area.width);
  const bytes = new Uint8Array(pixels.buffer);
  let [whole, visible] = [0, 0];
  for (const row of rowsOf(sheet, area)) {
    bytes.set(row);
    const differs = blacken(pixels) || visible !== whole;
    whole = crc32(row, whole);
    visible = differs ? crc32(bytes, visible) : whole;
  }
  return {
    fingerprint: whole.toString(16),
    ...(visible !== whole && { visibleFingerprint: visible.toString(16) }),
  };
}

/** Of what is visible in an area, which is all that is kept of a further rotation or a flipped side. */
export function sideFingerprintOf(sheet: Pixels, area: Rectangle | undefined): string {
  if (!area) return "";
  const bytes = joined([...rowsOf(sheet, area)]);
  blacken(new Int32Array(bytes.buffer));
  return crc32(bytes).toString(16);
}

export function lookOf({ fingerprint, visibleFingerprint }: Fingerprints): string | undefined {
  return visibleFingerprint ?? fingerprint;
}

/** A stored manifest may lack the checksum of what is visible, so the whole one counts too. */
export function lookAlike(one: Fingerprints, other: Fingerprints): boolean {
  return one.fingerprint === other.fingerprint || lookOf(one) === lookOf(other);
}
