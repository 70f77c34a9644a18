/** A playtest is filed under its game's uid, with a number of 16 digits. An author's own have at most 15. */
export const PLAYTESTS: { readonly least: number; readonly most: number } = {
  least: 1_000_000_000_000_000,
  most: 8_999_999_999_999_999,
};

export function isPlaytest(revision: number): boolean {
  return revision >= PLAYTESTS.least && revision <= PLAYTESTS.most;
}

/** "revision 3", or "playtest", after the `article` that a sentence needs. */
export function revisionText(revision: number, article?: "a" | "the" | "another"): string {
  if (!isPlaytest(revision)) return `revision ${revision}`;
  return article ? `${article} playtest` : "playtest";
}

/** The same, where it is already called a revision, as in a column: "3", or "playtest". */
export function revisionLabel(revision: number): string {
  return isPlaytest(revision) ? revisionText(revision) : String(revision);
}
