import type { Findings, Place } from "../findings/findings.ts";
import { quote } from "../text/wording.ts";
import type { FileTree, TreeFile } from "./file-tree.ts";
import { cleanPath } from "./paths.ts";

export interface Referenced extends TreeFile {
  /** The path as the reference spells it. */
  readonly wanted: string;
}

/**
 * Follows a path written in a file, forgiving backslashes and letter case with a warning.
 * `mount` is the folder under which such paths see the tree.
 */
export function followReference(
  tree: FileTree,
  written: string,
  at: Place,
  findings: Findings,
  mount = "",
): Referenced | "absent" | "unsafe" {
  const wanted = cleanPath(written);
  if (wanted === undefined) {
    findings.add("archive.unsafe-path", `The path ${quote(written)} leaves the archive.`, at);
    return "unsafe";
  }
  const file = tree.find(wanted.slice(mount.length));
  if (!file) return "absent";
  if (written.includes("\\")) {
    findings.add(
      "archive.backslash",
      `The path ${quote(written)} has backslashes.`,
      at,
      'Write the path with "/".',
    );
  }
  if (mount + file.path !== wanted) {
    findings.add(
      "archive.letter-case",
      `${quote(wanted)} differs in letter case from the file ${quote(mount + file.path)}.`,
      at,
    );
  }
  return { ...file, wanted };
}
