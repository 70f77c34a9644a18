// Of the files that an author hands over, those that anyone may download.

import type { FileTree } from "../archive/file-tree.ts";
import type { Findings } from "../findings/findings.ts";

const DOCUMENT: RegExp = /^(licen[cs]e|copying|readme)(\.(txt|md|markdown|rst|html?))?$/i;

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
