import { cleanPath } from "../archive/clean-path.ts";
import type { FileTree } from "../archive/file-tree.ts";
import type { Archive } from "../archive/open.ts";
import { baseName, folderOf } from "../archive/paths.ts";
import type { Findings } from "../findings/findings.ts";
import { ownIdOf } from "./ids.ts";
import { type Box, picturedParts } from "./model.ts";

export interface BoxLayout {
  /** The ID that its files have, and the one that they are packed and hosted under. */
  readonly id: string;
  readonly ownId: string;
  /** The files beside and below the control file, which is not among them. */
  readonly tree: FileTree;
}

/**
 * Works out a box's ID from its content, and checks its files' places against those that the loader needs.
 * The ID is the control file's name, unless only the folder of pictures agrees with imgLoc.
 */
export function readLayout(archive: Archive, controlPath: string, box: Box, findings: Findings): BoxLayout {
  const [root, controlName] = [folderOf(controlPath), baseName(controlPath)];
  const tree = archive.tree.with(
    [...archive.tree.under(root).files].filter(([path]) => path !== controlName),
  );
  const stem = controlName.slice(0, -".json".length);
  const folders = new Set(
    tree.paths.filter((path) => path.includes("/")).map((path) => path.split("/")[0] ?? ""),
  );
  const byLowerCase = new Map([...folders].reverse().map((folder) => [folder.toLowerCase(), folder]));
  const folderLike = (name = ""): string | undefined => byLowerCase.get(name.toLowerCase());
  const named = picturedParts(box).map(({ imgLoc }) => folderLike(cleanPath(imgLoc ?? "")?.split("/")[1]));
  const id = folders.has(stem) ? stem : (folderLike(stem) ?? named.find(Boolean) ?? stem);

  const wanted = `board18-${id}/${id}.json`;
  const { container } = archive;
  if (container !== "zip" && container !== "folder")
    findings.add("box.layout", { cause: "container", container });
  if (container === "folder" ? controlName !== baseName(wanted) : controlPath !== wanted)
    findings.add("box.layout", { cause: "path", path: controlPath, wanted }, { file: controlName });
  const ownId = ownIdOf(box, id);
  if (ownId !== id)
    findings.add(
      "box.id-mismatch",
      { id, ownId },
      box.at(id.startsWith(ownId.slice(0, ownId.lastIndexOf("-") + 1)) ? "version" : "bname"),
    );
  return { id, ownId, tree };
}
