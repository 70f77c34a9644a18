import { crc32 } from "node:zlib";
import { type Pixels, type Rectangle, rowsOf } from "../media/pixels.ts";
import type { PieceManifest } from "./manifest.ts";

export type Fingerprints = Pick<PieceManifest, "fingerprint" | "visibleFingerprint">;

/** The least pixel that has any alpha, as a little-endian word. */
const FAINTEST: number = 0x01000000;

/** Editors and optimisers change the colour under transparent pixels, so there is a checksum without it too. */
export function fingerprintsOf(sheet: Pixels, area: Rectangle): Fingerprints {
  const words = new Uint32Array(area.width);
  const bytes = new Uint8Array(words.buffer);
  let [whole, visible] = [0, 0];
  for (const row of rowsOf(sheet, area)) {
    bytes.set(row);
    for (let at = 0; at < words.length; at++) if ((words[at] ?? 0) < FAINTEST) words[at] = 0;
    whole = crc32(row, whole);
    visible = crc32(bytes, visible);
  }
  return {
    fingerprint: whole.toString(16),
    ...(visible !== whole && { visibleFingerprint: visible.toString(16) }),
  };
}

export function lookOf({ fingerprint, visibleFingerprint }: Fingerprints): string | undefined {
  return visibleFingerprint ?? fingerprint;
}

/** A stored manifest may lack the checksum of what is visible, so the whole one counts too. */
export function lookAlike(one: Fingerprints, other: Fingerprints): boolean {
  return one.fingerprint === other.fingerprint || lookOf(one) === lookOf(other);
}
