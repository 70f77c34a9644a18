import type { Medium } from "../findings/words/phrases.ts";
import type { Media } from "../media/picture.ts";

export type FileDigests = readonly (readonly [path: string, digest: string])[];

/** What every kind gives of a file that it has read, valid or not. */
export interface Unpacked {
  /** The thumbnails and sheets that the manifest names. */
  readonly media: Media;
  /** The files as `pack` writes them: only those that are published, and every path as other programs expect it. */
  readonly files: readonly (readonly [string, Uint8Array])[];
  /** Those and the unused ones, under their own names. A stored digest may be of these. */
  readonly allFiles: Unpacked["files"];
  /** The archive that the manifest's hashes are of, if it has any: what was given, less its wrappings, if all in it is published, or else its packing. */
  readonly original?: Uint8Array;
  /** Whether the file itself asks that a warning should count as an error. */
  readonly isStrict?: boolean;
  /** What its author wrote, whose terms findings and changes use. */
  readonly medium?: Medium;
  /** What the packed file should be called. */
  readonly fileName: string;
  /** Of its files, as they would be without their revision or version. */
  readonly digests: () => FileDigests;
}
