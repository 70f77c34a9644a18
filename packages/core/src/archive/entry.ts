import type { Code } from "../findings/catalogue.ts";
import { LIMITS } from "../limits.ts";
import { grouped, mebibytes } from "../text/wording.ts";

/** One entry of an archive or a folder, under the name that it was stored with. */
export type Entry =
  | { readonly name: string; readonly type: "file"; readonly bytes: Uint8Array }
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
  return error instanceof Error && "code" in error && error.code === "ERR_BUFFER_TOO_LARGE";
}
