import type { Findings } from "../findings/findings.ts";
import type { Place } from "../findings/place.ts";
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
    findings.add("archive.unsafe-path", { path: written }, at);
    return "refused";
  }
  const inside = wanted.slice(mount.length);
  const file = tree.find(inside);
  if (!file) {
    if (!tree.mayMisread(inside) || !tree.paths.some((path) => tree.mayMisread(path))) return "absent";
    findings.add("archive.name-encoding", { path: written }, at);
    return "refused";
  }
  if (written.includes("\\")) findings.add("archive.backslash", { cause: "reference", path: written }, at);
  if (file.path !== inside)
    findings.add("archive.letter-case", { path: wanted, file: mount + file.path }, at);
  return { ...file, wanted };
}
