// Of the files that an author hands over, those that anyone may download.

import ignore from "ignore";
import type { FileTree } from "../archive/file-tree.ts";
import { DeadlineExceeded, withDeadline } from "../deadline.ts";
import type { Findings } from "../findings/findings.ts";
import type { JsonValue } from "../json/value.ts";

export const PROJECT_FILE: string = "muster.json";

const DOCUMENT: RegExp = /^(licen[cs]e|copying|readme)(\.(txt|md|markdown|rst|html?))?$/i;
/** A pattern becomes a regular expression, whose work grows as a power of its wildcards. */
const MATCHING_MS: number = 5000;

/** For a list in muster.json, of patterns as in .gitignore. Those that are `anchored` all begin at the root. */
export function matcherOf(list: JsonValue | undefined, anchored = false): (path: string) => boolean {
  const texts = list?.type === "array" ? list.items().filter(({ type }) => type === "string") : [];
  if (texts.length === 0) return () => false;
  const matcher = ignore({ allowRelativePaths: true }).add(
    texts.map(({ scalar }) => String(scalar).replace(anchored ? /^(!?)(\.?\/)?/ : /^(!?)\.\//, "$1/")),
  );
  return (path) => matcher.ignores(path);
}

/** The paths that such a list matches. None, and a finding, if that takes too long. */
export function matching(
  tree: FileTree,
  list: JsonValue | undefined,
  code: "ruleset.bad-project" | "box.bad-project",
  findings: Findings,
  anchored: boolean,
): Set<string> {
  const matches = matcherOf(list, anchored);
  try {
    return new Set(list && withDeadline(MATCHING_MS, () => tree.paths.filter(matches)));
  } catch (error) {
    if (!(error instanceof DeadlineExceeded)) throw error;
    findings.add(code, { cause: "patterns" }, list);
    return new Set();
  }
}

/** A README or a licence in plain text. A PDF or a Word file of that name may well be a contract. */
export function isDocument(path: string): boolean {
  return DOCUMENT.test(path);
}

/** For what an archive holds beside the game's folder, `root`. */
export function reportOutside(
  tree: FileTree,
  root: string,
  code: "ruleset.file-unused" | "box.unused-file",
  findings: Findings,
): void {
  for (const file of tree.paths)
    if (!file.startsWith(root)) findings.add(code, { cause: "outside", path: file, root }, { file });
}
