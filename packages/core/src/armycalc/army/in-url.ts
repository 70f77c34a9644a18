import { deflateSync, Inflate } from "fflate";
import { faultOf } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import { joined, latin1 } from "../../text/bytes.ts";
import { readArmy } from "./read.ts";
import type { ArmyReading } from "./selection.ts";
import { unreadArmy } from "./within-limits.ts";

/** Deflate shrinks by at most 1,032 to 1, so no piece gives much more than a megabyte. */
const PIECE: number = 1024;

/** An army as it goes in a URL: base64url of raw deflate. */
export function encodeArmy(bytes: Uint8Array): string {
  const binary = piecesOf(deflateSync(bytes, { level: 6 }))
    .map(latin1)
    .join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function decodeArmy(source: string, encoded: string): ArmyReading {
  const bytes = bytesInUrl(encoded);
  return bytes ? readArmy(source, bytes) : unreadArmy(source, faultOf("army.unreadable", { cause: "link" }));
}

/** Nothing if it is not whole. */
export function bytesInUrl(encoded: string): Uint8Array | undefined {
  return inflated(fromBase64(encoded));
}

/** Plain base64 is taken too, whose plus signs a URL turns into spaces. */
function fromBase64(encoded: string): Uint8Array {
  const digits = encoded
    .replace(/[- ]/g, "+")
    .replaceAll("_", "/")
    .replace(/[^A-Za-z\d+/]/g, "");
  const binary = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

/** Stops once it has more than an army may. Nothing if the bytes are not whole deflate. */
function inflated(bytes: Uint8Array): Uint8Array | undefined {
  const parts: Uint8Array[] = [];
  let length = 0;
  const inflate = new Inflate((part) => {
    parts.push(part);
    length += part.length;
  });
  const pieces = piecesOf(bytes);
  try {
    for (const [index, piece] of pieces.entries())
      if (length <= LIMITS.armyBytes) inflate.push(piece, index === pieces.length - 1);
  } catch (error) {
    // fflate numbers the faults that it finds in its input.
    if (typeof (error as { code?: unknown }).code === "number") return undefined;
    throw error;
  }
  return pieces.length > 0 ? joined(parts) : undefined;
}

function piecesOf(bytes: Uint8Array): Uint8Array[] {
  return Array.from({ length: Math.ceil(bytes.length / PIECE) }, (_, index) =>
    bytes.subarray(index * PIECE, (index + 1) * PIECE),
  );
}
