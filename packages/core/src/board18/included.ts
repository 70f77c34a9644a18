import type { FileTree } from "../archive/file-tree.ts";
import type { Findings } from "../findings/findings.ts";
import { readText } from "../findings/read-text.ts";
import { readJson } from "../json/read.ts";
import { LIMITS } from "../limits.ts";
import { isDocument, matching, PROJECT_FILE } from "../report/published.ts";

/** What a box publishes though its control file does not use it: its documents, and what muster.json includes. */
export function includedIn(tree: FileTree, findings: Findings): Set<string> {
  const documents = tree.paths.filter(isDocument);
  const file = tree.find(PROJECT_FILE);
  if (!file) return new Set(documents);
  const source = file.bytes.length <= LIMITS.armyBytes && readText(file.path, file.bytes, findings);
  const root = source ? readJson(source, findings) : undefined;
  const list = root?.type === "object" ? root.members(findings).get("include")?.value : undefined;
  if (root?.type === "object" && !list) return new Set(documents);
  if (list?.type !== "array")
    findings.add("box.bad-project", { cause: "shape" }, list ?? root ?? { file: file.path });
  return new Set([...documents, file.path, ...matching(tree, list, "box.bad-project", findings, true)]);
}
