import type { FileTree } from "../archive/file-tree.ts";
import type { Findings } from "../findings/findings.ts";
import {
  PROJECT_FILE,
  PROJECT_KEYS,
  type Project,
  ProjectReader,
  withoutIgnored,
} from "../report/project-file.ts";
import { isDocument } from "../report/published.ts";

/** `included` has the box's documents too, and `tree` has muster.json as it is published. */
export function readBoxProject(given: FileTree, findings: Findings): Project {
  const [file, reader] = [given.find(PROJECT_FILE), new ProjectReader("box.bad-project", findings)];
  const project = reader.projectIn(given, reader.settingsIn(file, PROJECT_KEYS), file ? [file.path] : []);
  const { tree, paths, included } = project;
  return {
    ...project,
    included: new Set([...tree.paths.filter(isDocument), ...paths, ...included]),
    tree: file ? tree.with(new Map(tree.files).set(file.path, withoutIgnored(file.bytes))) : tree,
  };
}
