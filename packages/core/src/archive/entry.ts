import { Halt } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";
import { reasonOf } from "../text/wording.ts";

/** One entry of an archive or a folder, under the name that it was stored with. */
export type Entry =
  | {
      readonly name: string;
      readonly type: "file";
      readonly bytes: Uint8Array;
      /** Whether the name is stored in some other encoding than UTF-8, and so may be misread. */
      readonly hasLegacyName?: boolean;
    }
  | { readonly name: string; readonly type: "link" };

export type Container = "tar.gz" | "tar" | "zip" | "folder";

/** Throws once the entries seen so far are past a limit. */
export function assertWithinLimits(entries: number, bytes: number): void {
  if (entries > LIMITS.archiveEntries) throw new Halt("archive.too-many-entries", { cause: "archive" });
  if (bytes > LIMITS.unpackedBytes) throw new Halt("archive.too-large", { cause: "unpacked" });
}

export function isOverOutputCap(error: unknown): boolean {
  return codeOf(error) === "ERR_BUFFER_TOO_LARGE";
}

/** Whether zlib found fault with its input. */
export function isBadDeflate(error: unknown): boolean {
  return ["Z_DATA_ERROR", "Z_BUF_ERROR", "Z_NEED_DICT"].includes(String(codeOf(error)));
}

function codeOf(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}

/** For a call into a library that gives its errors no type. Only what that call throws is blamed on the archive. */
export async function parsing<T>(call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if (error instanceof Halt) throw error;
    throw new Halt("archive.damaged", { cause: "archive", reason: reasonOf(error) });
  }
}
