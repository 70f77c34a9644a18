/** What the server writes at the top of /sw.js, as `RELEASE`. */
export interface AppRelease {
  /** It changes with the builder's page, and with any file that pages load. */
  readonly id: string;
  /** The paths of the files that the builder's pages may load. */
  readonly assets: readonly string[];
  /** What stands in for the server's pages while it cannot be reached. */
  readonly pages: Readonly<Record<"builder" | "other", string>>;
  readonly pageHeaders: Readonly<Record<string, string>>;
  /** How many releases' files are kept, for pages that are still open. */
  readonly mostKept: number;
}
