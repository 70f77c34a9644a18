import { createHash } from "node:crypto";

export function sha256(data: Uint8Array | string): string {
  return createHash("sha256").update(data).digest("hex");
}

/** Armies name their ruleset file by its MD5. Nothing relies on it for security. */
export function md5(data: Uint8Array): string {
  return createHash("md5").update(data).digest("hex");
}
