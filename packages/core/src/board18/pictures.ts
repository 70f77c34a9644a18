import { cleanPath } from "../archive/clean-path.ts";
import type { TreeFile } from "../archive/file-tree.ts";
import { baseName } from "../archive/paths.ts";
import { followReference } from "../archive/reference.ts";
import type { Findings } from "../findings/findings.ts";
import { mendedBy } from "../findings/place.ts";
import type { PictureUse } from "../media/darkroom.ts";
import { pictureFormat } from "../media/sniff.ts";
import { nearest } from "../text/nearest.ts";
import type { BoxLayout } from "./layout.ts";
import { type Box, type Pictured, picturedParts } from "./model.ts";

export const BOX_PICTURES: PictureUse = { damaged: "box.picture-damaged", unsupported: "box.picture-format" };

/** Finds the file that each imgLoc names, and reports files that none does. */
export function findPictures(
  box: Box,
  { id, tree }: BoxLayout,
  included: ReadonlySet<string>,
  findings: Findings,
): Map<Pictured, TreeFile> {
  const files = new Map<Pictured, TreeFile>();
  const absent: Pictured[] = [];
  for (const part of picturedParts(box)) {
    const { imgLoc } = part;
    if (imgLoc === undefined) continue;
    const at = part.at("imgLoc");
    const path = cleanPath(imgLoc) ?? "";
    if (path.toLowerCase().startsWith(`images/${id.toLowerCase()}/`)) {
      const file = followReference(tree, imgLoc, at, findings, "images/");
      if (file === "absent") absent.push(part);
      else if (file !== "refused") files.set(part, file);
      continue;
    }
    // If the picture is here after all, it is examined, so that its faults show in this same pass.
    const here = tree.find(`${id}/${baseName(imgLoc.replaceAll("\\", "/"))}`);
    if (here) files.set(part, here);
    const meant = here && `images/${here.path}`;
    findings.add(
      "box.picture-elsewhere",
      { path: imgLoc, id, isInOtherBox: /^images\/[^/]+\//.test(path), meant },
      mendedBy(at, meant),
    );
  }

  const used = new Set([...files.values()].map(({ path }) => path));
  const unused = tree.paths.filter(
    (path) => !used.has(path) && !included.has(path) && !(tree.mayMisread(path) && findings.hasErrors),
  );
  const spare = unused.filter((path) => pictureFormat(tree.files.get(path) ?? new Uint8Array()));
  for (const { imgLoc = "", at } of absent) {
    const likely = (): string | undefined => nearest(imgLoc.slice("images/".length), spare);
    findings.add(
      "box.picture-missing",
      (meant = likely()) => ({
        path: imgLoc,
        unused: (meant ? [meant] : spare).map((path) => `images/${path}`),
      }),
      (meant = likely()) => mendedBy(at("imgLoc"), meant && `images/${meant}`),
    );
  }
  // A part that could not be read may be what uses a picture.
  const inDoubt = new Set(box.lacksTrays || !box.board || !box.market ? spare : []);
  for (const path of unused.filter((each) => !inDoubt.has(each)))
    findings.add("box.unused-file", { cause: "unused", path }, { file: path });
  return files;
}
