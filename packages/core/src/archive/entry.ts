import type { Code } from "../findings/catalogue.ts";
import { LIMITS } from "../limits.ts";
import { grouped, mebibytes, reasonOf } from "../text/wording.ts";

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

/** Ends the reading of an archive; `openArchive` turns it into a finding. */
export class ArchiveFault extends Error {
  readonly code: Code;

  constructor(code: Code, message: string) {
    super(message);
    this.code = code;
  }
}

export function tooLargeUnpacked(): ArchiveFault {
  return new ArchiveFault(
    "archive.too-large",
    `The archive unpacks to more than the limit of ${mebibytes(LIMITS.unpackedBytes)}.`,
  );
}

/** Throws once the entries seen so far are past a limit. */
export function assertWithinLimits(entries: number, bytes: number): void {
  if (entries > LIMITS.archiveEntries) {
    const limit = grouped(LIMITS.archiveEntries);
    throw new ArchiveFault(
      "archive.too-many-entries",
      `The archive has more than the limit of ${limit} entries.`,
    );
  }
  if (bytes > LIMITS.unpackedBytes) throw tooLargeUnpacked();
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
    if (error instanceof ArchiveFault) throw error;
    throw new ArchiveFault("archive.damaged", `The archive is truncated or corrupt (${reasonOf(error)}).`);
  }
}
