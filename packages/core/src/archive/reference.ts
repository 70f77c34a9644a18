import type { Findings } from "../findings/findings.ts";
import type { Place } from "../findings/place.ts";
import { quote } from "../text/wording.ts";
import { cleanPath } from "./clean-path.ts";
import type { FileTree, TreeFile } from "./file-tree.ts";

export interface Referenced extends TreeFile {
  /** The path as the reference spells it. */
  readonly wanted: string;
}

/**
 * Follows a path written in a file, forgiving backslashes and letter case with a warning.
 * `mount` is the folder under which such paths see the tree. What is "refused" has been reported.
 */
export function followReference(
  tree: FileTree,
  written: string,
  at: Place,
  findings: Findings,
  mount = "",
): Referenced | "absent" | "refused" {
  const wanted = cleanPath(written);
  if (wanted === undefined) {
    findings.add("archive.unsafe-path", `The path ${quote(written)} leaves the archive.`, at);
    return "refused";
  }
  const inside = wanted.slice(mount.length);
  const file = tree.find(inside);
  if (!file) {
    if (!tree.mayMisread(inside) || !tree.paths.some((path) => tree.mayMisread(path))) return "absent";
    findings.add(
      "archive.name-encoding",
      `${quote(written)} cannot be found, since the archive's names are not UTF-8, and it does not say what they are.`,
      at,
    );
    return "refused";
  }
  if (written.includes("\\")) {
    findings.add(
      "archive.backslash",
      `The path ${quote(written)} has backslashes.`,
      at,
      'Write the path with "/".',
    );
  }
  if (file.path !== inside) {
    findings.add(
      "archive.letter-case",
      `${quote(wanted)} differs in letter case from the file ${quote(mount + file.path)}.`,
      at,
    );
  }
  return { ...file, wanted };
}
